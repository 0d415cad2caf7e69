package protocol

// Lobby is what can be joined or watched now, and the frame that the lobby's websocket sends.
type Lobby struct {
	Type FrameType `json:"type"`
	// Rooms has the listed rooms that somebody is in.
	Rooms       []RoomSummary       `json:"rooms"`
	Tournaments []TournamentSummary `json:"tournaments"`
}

// Wall is the frame for a projector.
type Wall struct {
	Type FrameType `json:"type"`
	// Rooms has the tournament's rooms while it runs, and the lobby's otherwise.
	Rooms      []RoomSummary `json:"rooms"`
	Tournament *Tournament   `json:"tournament"`
	// Leaderboard is that of the variant with the newest rated game.
	Leaderboard Leaderboard `json:"leaderboard"`
}

// A RoomList is a page of listed rooms, newest first.
type RoomList struct {
	Rooms []RoomSummary `json:"rooms"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// A RoomSummary is a room as last stored, so without who is online.
type RoomSummary struct {
	Room    string  `json:"room"`
	Game    int     `json:"game"`
	Variant Variant `json:"variant"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	K       int     `json:"k"`
	Position
	Status     Status         `json:"status"`
	Turn       Mark           `json:"turn"`
	Result     *Result        `json:"result"`
	Players    Sides[*Player] `json:"players"`
	Score      Score          `json:"score"`
	Clock      *TimeControl   `json:"clock"`
	Rated      bool           `json:"rated,omitempty"`
	Tournament string         `json:"tournament,omitempty"`
	Rotation   Rotation       `json:"rotation,omitempty"`
}
