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

// A Leaderboard has a variant's best players first.
type Leaderboard struct {
	Variant Variant  `json:"variant"`
	Players []Rating `json:"players"`
}

// A Rating is a player's Glicko-2 rating in one variant.
type Rating struct {
	Player  string  `json:"player"`
	Name    string  `json:"name"`
	Variant Variant `json:"variant"`
	Rating  float64 `json:"rating"`
	// Deviation says how unsure the rating is.
	Deviation float64 `json:"deviation"`
	Wins      int     `json:"wins"`
	Draws     int     `json:"draws"`
	Losses    int     `json:"losses"`
}

// A Profile is what is public about a player.
type Profile struct {
	Player  string   `json:"player"`
	Name    string   `json:"name"`
	Ratings []Rating `json:"ratings"`
}

// A PlayerChange is what the host does to a player. A nil field stays as it is.
type PlayerChange struct {
	// Name replaces the player's own until it is set to "".
	Name    *string `json:"name,omitempty"`
	Removed *bool   `json:"removed,omitempty"`
}

// HostSettings are what the host can switch while the server runs. A nil field stays as it is.
type HostSettings struct {
	Chat *bool `json:"chat,omitempty"`
}

// A HostView is what only the host may see.
type HostView struct {
	Chat bool `json:"chat"`
	// Rooms has every room that somebody is in, listed or not.
	Rooms       []RoomSummary       `json:"rooms"`
	Tournaments []TournamentSummary `json:"tournaments"`
	Removed     []Player            `json:"removed"`
}
