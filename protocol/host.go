package protocol

// A PlayerChange is the host's request to change a player. A field that is left out stays as it is.
type PlayerChange struct {
	// Name is shown in place of the player's own name. Setting it to "" gives their own name back.
	Name *string `json:"name,omitempty"`
	// Removed bars the player from the server if true, and lets them back if false.
	Removed *bool `json:"removed,omitempty"`
}

// A KnownPlayer is a player as the host sees them.
type KnownPlayer struct {
	Player string `json:"player"`
	// Name is the name that the player chose.
	Name string `json:"name"`
	// GivenName, if set, is a name that the host has given, which is shown in place of Name.
	GivenName string `json:"given_name,omitempty"`
	// GeneratedName is a made-up name. It is set only while it is shown in place of Name.
	GeneratedName string `json:"generated_name,omitempty"`
	Removed       bool   `json:"removed,omitempty"`
	Visits
}

// KnownPlayers lists the players whom the host's search has found, the most recently changed first.
type KnownPlayers struct {
	Players []KnownPlayer `json:"players"`
}

// HostSettings are what the host can switch while the server runs. A field that is left out stays
// as it is.
type HostSettings struct {
	// Chat turns chat on or off in every room.
	Chat *bool `json:"chat,omitempty"`
	// Wall is the code of the tournament to show on the wall, the projector's page, or "" to let
	// the wall choose.
	Wall *string `json:"wall,omitempty"`
	// GuestsListTournaments lets guests' tournaments be listed, and not only the host's.
	GuestsListTournaments *bool `json:"guests_list_tournaments,omitempty"`
	// GeneratedNames shows players under made-up names, and keeps their own names for later.
	GeneratedNames *bool `json:"generated_names,omitempty"`
	// ApproveNames shows a player to others under a made-up name, until the host has given or
	// approved a name for them.
	ApproveNames *bool `json:"approve_names,omitempty"`
}

// A HostView is what only the host may see: the current [HostSettings], and the rooms, tournaments
// and removed players that the host can act on.
type HostView struct {
	ApproveNames          bool   `json:"approve_names"`
	Chat                  bool   `json:"chat"`
	Wall                  string `json:"wall"`
	GuestsListTournaments bool   `json:"guests_list_tournaments"`
	GeneratedNames        bool   `json:"generated_names"`
	// Rooms has every room that somebody is in, listed or not.
	Rooms       []RoomSummary       `json:"rooms"`
	Tournaments []TournamentSummary `json:"tournaments"`
	Removed     []Player            `json:"removed"`
}
