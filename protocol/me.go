package protocol

// An Identity is who a token belongs to.
type Identity struct {
	Player string `json:"player"`
	Name   string `json:"name,omitempty"`
	Appearance
}

// Me is the frame of the personal socket.
type Me struct {
	Type   FrameType `json:"type"`
	Player string    `json:"player"`
	Name   string    `json:"name"`
	Call   *Call     `json:"call"`
	// Entered has the codes of the unfinished tournaments in which the player has a part.
	Entered []string `json:"entered,omitempty"`
}

// A Call is a room in which somebody waits for a player: a tournament's match, a quick match, or a seat that is held for them.
type Call struct {
	Room       string `json:"room"`
	Tournament string `json:"tournament,omitempty"`
}

// An OwnRoom is a room in which the caller has a seat.
type OwnRoom struct {
	RoomSummary
	YourTurn bool `json:"your_turn"`
}

// An OwnRoomList is a page of the caller's rooms, those that wait for them first.
type OwnRoomList struct {
	Rooms []OwnRoom `json:"rooms"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// A DeviceCode makes another device the same player.
type DeviceCode struct {
	Code string `json:"code"`
	// URL and QR, a PNG as a data URL, come with a link code.
	URL string `json:"url,omitempty"`
	QR  string `json:"qr,omitempty"`
}
