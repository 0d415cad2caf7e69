package protocol

// Lobby lists what can be joined or watched now. It is also the frame of the lobby's websocket.
type Lobby struct {
	Type FrameType `json:"type"`
	// Rooms has the listed rooms that somebody is in.
	Rooms       []RoomSummary       `json:"rooms"`
	Tournaments []TournamentSummary `json:"tournaments"`
}

// Wall is the frame of the wall's websocket, which has what to show on a projector.
type Wall struct {
	Type FrameType `json:"type"`
	// Rooms has the rooms of Tournament while that runs, and otherwise the lobby's rooms.
	Rooms []RoomSummary `json:"rooms"`
	// Tournament is the tournament on show, or null.
	Tournament *Tournament `json:"tournament"`
	// Leaderboard ranks the players of the variant in which the latest rated game was played.
	Leaderboard Leaderboard `json:"leaderboard"`
}

// A RoomList is a page of listed rooms, newest first.
type RoomList struct {
	Rooms []RoomSummary `json:"rooms"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// A RoomSummary is a room as lists show it. It is made from what was last stored, so it does not
// say who is online. [State] describes most of its fields.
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
