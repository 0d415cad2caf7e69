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
	// Calls has the first of the player's [CallList].
	Calls []ListedCall `json:"calls"`
	// Entered has the codes of the unfinished tournaments in which the player has a part.
	Entered []string `json:"entered,omitempty"`
}

// A Call is a room in which somebody waits for a player: a tournament's match, a quick match, or a seat that is held for them.
type Call struct {
	Room       string `json:"room"`
	Tournament string `json:"tournament,omitempty"`
	// From is the id of a rival whose challenge it is. That can be declined.
	From string `json:"from,omitempty"`
}

// A Rival is somebody with whom the caller has finished a game. The record is the caller's, over all rooms.
type Rival struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Room is that of an unfinished game or a challenge between the two. YourTurn is set if it waits for the caller.
	Room     string `json:"room,omitempty"`
	Status   Status `json:"status,omitempty"`
	YourTurn bool   `json:"your_turn,omitempty"`
	// Hidden is set if the caller has hidden this rival.
	Hidden bool `json:"hidden,omitempty"`
	// Unreachable is set if no device is this player any longer, so nobody could answer a challenge.
	Unreachable bool `json:"unreachable,omitempty"`
}

// A RivalList is a page of them, the latest first.
type RivalList struct {
	Rivals []Rival `json:"rivals"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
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
