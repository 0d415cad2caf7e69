package protocol

// An Identity is who a token belongs to.
type Identity struct {
	Player string `json:"player"`
	Name   string `json:"name,omitempty"`
	Appearance
}

// Me is the frame of the personal websocket, which tells a player what waits for them.
type Me struct {
	Type   FrameType `json:"type"`
	Player string    `json:"player"`
	Name   string    `json:"name"`
	// Call is the one room in which the player should be now, or null.
	Call *Call `json:"call"`
	// Calls has the first 20 things that wait for the player, as in their [CallList].
	Calls []ListedCall `json:"calls"`
	// Entered has the codes of the unfinished tournaments that the player has entered and not left.
	Entered []string `json:"entered,omitempty"`
}

// A Call names a room in which a player is expected: for a tournament's match, a quick match, a
// challenge, or another seat that is held for them.
type Call struct {
	Room string `json:"room"`
	// Tournament is the code of the tournament whose match the room holds, if any.
	Tournament string `json:"tournament,omitempty"`
	// From is the challenger's player id, if the call is a challenge. A challenge can be declined.
	From string `json:"from,omitempty"`
}

// A Rival is somebody with whom the caller has finished a game. Wins, Draws and Losses are the
// caller's results against that rival, over all rooms.
type Rival struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Room is the code of the room of an unfinished game or an open challenge between the two.
	Room string `json:"room,omitempty"`
	// Status is the status of Room, which holds the unfinished game or open challenge with this
	// rival.
	Status Status `json:"status,omitempty"`
	// YourTurn is set if a game or a challenge with this rival waits for the caller.
	YourTurn bool `json:"your_turn,omitempty"`
	// Hidden is set if the caller has hidden this rival.
	Hidden bool `json:"hidden,omitempty"`
	// Unreachable is set if the rival has no device left, and so could not answer a challenge.
	Unreachable bool `json:"unreachable,omitempty"`
}

// A RivalList is a page of the caller's rivals, the most recent opponent first.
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

// An OwnRoomList is a page of the caller's rooms. Rooms in which it is the caller's turn come
// first.
type OwnRoomList struct {
	Rooms []OwnRoom `json:"rooms"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// A DeviceCode is a link code or a recovery code, with which another device becomes the same
// player.
type DeviceCode struct {
	Code string `json:"code"`
	// URL comes with a link code, and is a link that uses the code.
	URL string `json:"url,omitempty"`
	// QR comes with a link code, and is a QR code of URL: a PNG as a data URL.
	QR string `json:"qr,omitempty"`
}
