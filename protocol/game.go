package protocol

import "time"

// An Invite is a room, with the link that opens it.
type Invite struct {
	Room string `json:"room"`
	URL  string `json:"url"`
}

// A Player is somebody, a bot or the crowd, as a game's record names them.
type Player struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Bot   Level `json:"bot,omitempty"`
	Crowd bool  `json:"crowd,omitempty"`
	// Program is set for somebody's own bot, which has said that it is one. Its games are never rated.
	Program bool `json:"program,omitempty"`
}

// IsServers reports whether the server itself makes this player's moves.
func (p Player) IsServers() bool { return p.Bot != "" || p.Crowd }

// InSeat returns the player as a state frame has them, with no presence.
func (p Player) InSeat() Seat {
	return Seat{Player: p.Player, Name: p.Name, Appearance: p.Appearance, Bot: p.Bot, Crowd: p.Crowd, Program: p.Program}
}

// A Game is the record of a game: in play, finished, or cut short by a reset.
type Game struct {
	GameID string `json:"game_id"`
	// Room is "" for a stranger, unless it is listed.
	Room string `json:"room"`
	// Game is its number in the room.
	Game    int     `json:"game"`
	Variant Variant `json:"variant"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	K       int     `json:"k"`
	// First is the mark that opened.
	First   Mark           `json:"first" wire:"required"`
	Clock   *TimeControl   `json:"clock"`
	Rated   bool           `json:"rated"`
	Players Sides[*Player] `json:"players"`
	Moves   []int          `json:"moves"`
	// TimeLeft has each side's milliseconds after the last stored change, if there is a clock.
	TimeLeft *Sides[int64] `json:"time_left_ms"`
	// Result is nil for a game in play or cut short.
	Result    *Result   `json:"result"`
	StartedAt time.Time `json:"started_at"`
	// EndedAt is nil while the game is in play.
	EndedAt *time.Time `json:"ended_at"`
	// StartPly counts the moves that were on the board when the game began.
	StartPly int `json:"start_ply,omitempty"`
	// Handovers has those who left a seat during the game, in order. Players has who held the seats last.
	Handovers []Handover `json:"handovers,omitempty"`
}

// A Handover says who made a mark's moves before Ply, back to that mark's handover before.
type Handover struct {
	Mark Mark   `json:"mark" wire:"required"`
	Ply  int    `json:"ply"`
	From Player `json:"from"`
}

// A GameList is a page of games, newest first.
type GameList struct {
	Games []Game `json:"games"`
	// Next, if set, is the "after" parameter that gets the next page.
	Next string `json:"next,omitempty"`
}

// Positions has a game's board before the first move and after each one.
type Positions struct {
	Positions []Position `json:"positions"`
	// Legal has the cells that could be played in each, where that is not every empty one.
	Legal [][]int `json:"legal,omitempty"`
}
