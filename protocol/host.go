package protocol

// A PlayerChange is what the host does to a player. A nil field stays as it is.
type PlayerChange struct {
	// Name replaces the player's own until it is set to "".
	Name    *string `json:"name,omitempty"`
	Removed *bool   `json:"removed,omitempty"`
}

// A KnownPlayer is a player as the host sees them.
type KnownPlayer struct {
	Player string `json:"player"`
	// Name is their own. GivenName, if set, is the host's, which is shown instead.
	Name      string `json:"name"`
	GivenName string `json:"given_name,omitempty"`
	// GeneratedName is set if it is shown in place of both.
	GeneratedName string `json:"generated_name,omitempty"`
	Removed       bool   `json:"removed,omitempty"`
}

// KnownPlayers are those whom a search has found, the last to change first.
type KnownPlayers struct {
	Players []KnownPlayer `json:"players"`
}

// HostSettings are what the host can switch while the server runs. A nil field stays as it is.
type HostSettings struct {
	Chat *bool `json:"chat,omitempty"`
	// Wall is the code of the tournament to show, or "" to let the wall choose.
	Wall                  *string `json:"wall,omitempty"`
	GuestsListTournaments *bool   `json:"guests_list_tournaments,omitempty"`
	// GeneratedNames shows everyone under a made-up name, and keeps their own for later.
	GeneratedNames *bool `json:"generated_names,omitempty"`
	// ApproveNames shows others a made-up name for everyone to whom the host has not given one.
	ApproveNames *bool `json:"approve_names,omitempty"`
}

// A HostView is what only the host may see.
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
