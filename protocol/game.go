package protocol

import "time"

// An Invite is a room's code, with the link that opens the room.
type Invite struct {
	Room string `json:"room"`
	URL  string `json:"url"`
}

// A Player is a person, a bot or the crowd, as games and lists show them.
type Player struct {
	// Player is the public player id.
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	// Bot is the level of a built-in bot, and is left out for any other player.
	Bot Level `json:"bot,omitempty"`
	// Crowd is set if the player is a room's spectators, who vote on each move.
	Crowd bool `json:"crowd,omitempty"`
	// Program is set if the player has declared itself to be somebody's own bot. Its games are
	// never rated.
	Program bool `json:"program,omitempty"`
}

// IsServers reports whether the server itself makes this player's moves, as it does for a built-in
// bot and for the crowd.
func (p Player) IsServers() bool { return p.Bot != "" || p.Crowd }

// InSeat returns the player as a [Seat] of a state frame, with the fields about presence unset.
func (p Player) InSeat() Seat {
	return Seat{Player: p.Player, Name: p.Name, Appearance: p.Appearance, Bot: p.Bot, Crowd: p.Crowd, Program: p.Program}
}

// A Game is the record of a game: in play, finished, or cut short by a reset.
type Game struct {
	GameID string `json:"game_id"`
	// Room is the code of the game's room. Only the game's players and the host are given it, and
	// others get "", unless the room or its tournament is listed.
	Room string `json:"room"`
	// Game is the game's number in its room, from 1.
	Game    int     `json:"game"`
	Variant Variant `json:"variant"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	// K is the number of marks in a row that make a line.
	K int `json:"k"`
	// First is the mark that made the first move.
	First   Mark           `json:"first" wire:"required"`
	Clock   *TimeControl   `json:"clock"`
	Rated   bool           `json:"rated"`
	Players Sides[*Player] `json:"players"`
	// Moves has the cells that were played, in order, beginning with any set-up moves.
	Moves []int `json:"moves"`
	// TimeLeft has the milliseconds on each side's clock after the last stored change. It is null
	// if the game has no clock.
	TimeLeft *Sides[int64] `json:"time_left_ms"`
	// Result says how the game ended. It is null for a game that is in play or was cut short.
	Result    *Result   `json:"result"`
	StartedAt time.Time `json:"started_at"`
	// EndedAt is when the game ended. It is null while the game is in play.
	EndedAt *time.Time `json:"ended_at"`
	// StartPly counts the set-up moves: those that were on the board when the game began.
	StartPly int `json:"start_ply,omitempty"`
	// Handovers lists, in order, the players who moved and then left their seat during the game.
	// Players has only the last holder of each seat.
	Handovers []Handover `json:"handovers,omitempty"`
}

// A Handover records that a player left a seat during a game. The player From made Mark's moves
// before Ply, back to that mark's previous handover or the start of the game.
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
	// Legal has the cells that could be played in each position. It is set only in ultimate, as in
	// the other variants every empty cell can be played.
	Legal [][]int `json:"legal,omitempty"`
}
