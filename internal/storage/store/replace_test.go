package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tttd/room"
)

// killedServer returns a database as kill -9 leaves it, and its backup. The room "early" is in
// both, and "late" only in the log.
func killedServer(t *testing.T) (path, backup, early, late string) {
	live, dir := t.TempDir(), t.TempDir()
	s := must(OpenSQLite(t.Context(), filepath.Join(live, "tttd.db"), quiet))
	defer s.Close()
	rooms := room.NewRegistry(room.Config{Store: s})
	defer rooms.Close()
	path, backup = filepath.Join(dir, "tttd.db"), filepath.Join(dir, "backup.db")
	early = must(rooms.Create(t.Context(), room.Setup{}))
	is(t, Backup(t.Context(), filepath.Join(live, "tttd.db"), backup), nil)
	late = must(rooms.Create(t.Context(), room.Setup{}))
	is(t, os.CopyFS(dir, os.DirFS(live)), nil)
	return path, backup, early, late
}

func roomsIn(t *testing.T, path string) ([]string, error) {
	s, err := OpenSQLite(t.Context(), path, quiet)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return read(t.Context(), s.database, scanValue[string], `SELECT code FROM rooms`)
}

func TestARestoreThatIsKilledLeavesTheOldDatabaseOrTheNew(t *testing.T) {
	t.Parallel()
	for done := range len(replacementSteps(t.Context(), "", "", "")) + 1 {
		path, backup, early, late := killedServer(t)
		aside := filepath.Join(filepath.Dir(path), "aside")
		for _, step := range replacementSteps(t.Context(), path, backup, aside)[:done] {
			is(t, step(), nil)
		}
		_, notMoved := os.Stat(backup)
		isRestored := notMoved != nil
		if rooms := must(roomsIn(t, path)); !slices.Contains(rooms, early) || slices.Contains(rooms, late) == isRestored {
			t.Errorf("after %d steps the server has %v, where %s is early and %s late", done, rooms, early, late)
		}
		if _, err := os.Stat(aside); err == nil || isRestored {
			if rooms := must(roomsIn(t, filepath.Join(aside, "tttd.db"))); len(rooms) != 2 {
				t.Errorf("after %d steps the copy aside has %v, want both rooms", done, rooms)
			}
		}
	}
}

func TestARestoreOverAnEmptiedFileNeverLetsAServerStartEmpty(t *testing.T) {
	t.Parallel()
	steps := len(replacementSteps(t.Context(), "", "", ""))
	for done := range steps + 1 {
		path, backup, early, _ := killedServer(t)
		is(t, os.Truncate(path, 0), nil)
		for _, step := range replacementSteps(t.Context(), path, backup, filepath.Join(filepath.Dir(path), "aside"))[:done] {
			is(t, step(), nil)
		}
		if rooms, err := roomsIn(t, path); (err == nil || done == steps) && !slices.Equal(rooms, []string{early}) {
			t.Errorf("after %d steps the server has %v (%v), want the backup's room", done, rooms, err)
		}
	}
}
