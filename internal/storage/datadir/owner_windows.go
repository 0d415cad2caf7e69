package datadir

// giveToOwnerOf has nothing to do, as a new file inherits its directory's permissions.
func giveToOwnerOf(string, ...string) error { return nil }
