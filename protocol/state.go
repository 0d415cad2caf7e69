package protocol

import (
	"time"

	fastjson "github.com/goccy/go-json"
)

// A Status says whether moves can be made.
type Status string

// The statuses of a room.
const (
	// StatusWaiting means that a seat is empty or is held for somebody who has not come, or that a
	// tournament has paused the game before its start.
	StatusWaiting  Status = "waiting"
	StatusPlaying  Status = "playing"
	StatusFinished Status = "finished"
)

// State is the frame that describes a whole room: its game, seats, clocks and score. Each state
// replaces the one before, and everyone in the room gets the same bytes.
type State struct {
	Type FrameType `json:"type"`
	Room string    `json:"room"`
	// Seq counts the room's stored changes, and never goes down. A state in which only presence or
	// a name has changed may repeat the last Seq.
	Seq int64 `json:"seq"`
	// Game is the number of the current game in this room, from 1.
	Game    int     `json:"game"`
	GameID  string  `json:"game_id"`
	Variant Variant `json:"variant"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	// K is the number of marks in a row that make a line.
	K int `json:"k"`
	// First is the mark that made, or will make, the first of Moves.
	First Mark `json:"first" wire:"required"`
	// Moves has the cells that were played, in order, beginning with any set-up moves. With the
	// rules and First, they give the position.
	Moves []int `json:"moves"`
	Position
	// Legal has the cells that the side to move may take. It is empty unless the game is in play.
	Legal []int `json:"legal"`
	// Sends, in ultimate, has one character for each cell of Legal: the small board in which the
	// opponent must then answer ('0' to '8'), '*' for any open board, or '-' if the game ends.
	Sends string `json:"sends,omitempty"`
	// Actions has what this room allows its players besides moving. A listed action may still be
	// refused at the moment: nobody can resign a game that is over.
	Actions []Action `json:"actions"`
	Status  Status   `json:"status"`
	// Turn is the side to move. It is null unless the game is in play.
	Turn Mark `json:"turn"`
	// Result says how the game ended. It is null until the game has finished.
	Result *Result `json:"result"`
	// Previous describes the game before the current one. It is null in the room's first game.
	Previous *Previous `json:"previous"`
	// Offer is the offer that waits for an answer, or null.
	Offer *Offer `json:"offer"`
	// Clock has each side's time left. It is null if the game has no clock.
	Clock *Clock `json:"clock"`
	// Seats has the player of each mark, or null for an empty seat.
	Seats Sides[*Seat] `json:"seats"`
	Score Score        `json:"score"`
	// Spectators counts the connections that are watching. It may lag by a second.
	Spectators int  `json:"spectators"`
	Rated      bool `json:"rated,omitempty"`
	// Tournament is the code of the tournament whose match this room holds.
	Tournament string `json:"tournament,omitempty"`
	// Quick is set in a room that quick match made, by pairing two strangers.
	Quick bool `json:"quick,omitempty"`
	// Challenge is set in a challenge's room, until the invited rival has come.
	Challenge bool `json:"challenge,omitempty"`
	// MovedAt is when the last move was made. It is set only in a game with no clock, while a
	// player is offline.
	MovedAt *time.Time `json:"moved_at,omitempty"`
	// StartPly counts the set-up moves: those that were on the board when the game began.
	StartPly int `json:"start_ply,omitempty"`
	// Takebacks counts the takebacks that were granted in this game.
	Takebacks int `json:"takebacks,omitempty"`
	// Opening is "balanced" if the moves on the board at the game's start were drawn from the
	// server's book of openings.
	Opening Opening `json:"opening,omitempty"`
	// DueMS is the milliseconds until the room acts by itself, apart from the clocks: it ends a
	// game in which nobody moves, frees the seat of a player who has not come or, where the winner
	// stays on, starts the next game.
	DueMS int64 `json:"due_ms,omitempty"`

	// Rotation is set in a room where the winner stays on. Only such a room has Queue, Queued, Run
	// and BestRun.
	Rotation Rotation `json:"rotation,omitempty"`
	// Queue has the first ten people who wait for a seat.
	Queue []Player `json:"queue,omitzero"`
	// Queued counts all the people who wait for a seat.
	Queued *int `json:"queued,omitempty"`
	// Run is a seated player's current streak of wins, if there is one.
	Run *Run `json:"run,omitempty"`
	// BestRun is the room's longest streak of wins so far.
	BestRun *Run `json:"best_run,omitempty"`
}

// Encode returns the state's JSON, with a faster encoder than that of the function [Encode], which
// costs a server 7% more CPU a move. A test checks that both give the same bytes.
func (s *State) Encode() []byte {
	frame, _ := fastjson.Marshal(s) // JSON can hold every field
	return frame
}

// A Position is what the board shows after Ply moves.
type Position struct {
	Ply int `json:"ply"`
	// Board has 'O', 'X' or '.' for each cell, row by row.
	Board string `json:"board"`
	// Last is the cell of the last move, or null before the first move.
	Last *int `json:"last"`
	// Fading, in the vanishing variant, is the cell whose mark the next move removes.
	Fading *int `json:"fading,omitempty"`
	// SmallBoards, in ultimate, has one character for each small board, row by row: 'O' or 'X' if
	// it is won, '-' if it is full and '.' if it is open.
	SmallBoards string `json:"small_boards,omitempty"`
}

// A Seat is the player of one mark in a room, and whether they are there.
type Seat struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	// Online is set while the player has a connection that plays this seat. A built-in bot and the
	// crowd are always online.
	Online bool `json:"online"`
	// Away is set once the player has been offline for a minute. Only time in which absence matters
	// is counted: in a rated game, for example, their own turn. If the room allows it, the opponent
	// may then free the seat or claim the win.
	Away bool `json:"away,omitempty"`
	// Unseen is set if the game began or ended while this player was not looking, until they look.
	// Their clock does not run meanwhile.
	Unseen bool `json:"unseen,omitempty"`
	// Bot is the level of the built-in bot in this seat, if there is one.
	Bot Level `json:"bot,omitempty"`
	// Newcomer is set if the game on the board is over, and this player took the seat afterwards.
	Newcomer bool `json:"newcomer,omitempty"`
	// Crowd is set if the spectators share this seat, and vote on its moves.
	Crowd bool `json:"crowd,omitempty"`
	// Program is set if the player has declared itself to be somebody's own bot.
	Program bool `json:"program,omitempty"`
}

// Score counts the wins and draws of the two seated players against each other in this room.
type Score struct {
	O     int `json:"O"`
	X     int `json:"X"`
	Draws int `json:"draws"`
}

// A Reason says how a game ended.
type Reason string

// The ways in which a game can end.
const (
	ReasonLine      Reason = "line"
	ReasonDraw      Reason = "draw"
	ReasonResigned  Reason = "resigned"
	ReasonTimeout   Reason = "timeout"
	ReasonAgreed    Reason = "agreed"
	ReasonAbandoned Reason = "abandoned"
	// ReasonAborted means that the game does not count: it has no winner, and is not a draw.
	ReasonAborted Reason = "aborted"
	// ReasonSettled means that a tournament's organiser decided the game. No rating changes.
	ReasonSettled Reason = "settled"
	// ReasonRemoved means that the loser was removed or erased. No rating changes.
	ReasonRemoved Reason = "removed"
)

// A Result says how a game ended.
type Result struct {
	// Winner is the side that won. It is null after a draw or an aborted game.
	Winner Mark   `json:"winner"`
	Reason Reason `json:"reason"`
	// Line has the cells of the line that ended the game, and is empty if no line did. In ultimate
	// they are the centres of three small boards.
	Line []int `json:"line"`
	// Missed says which deadline passed, if the game ended by a deadline other than the clock.
	Missed Deadline `json:"missed,omitempty"`
	// Fault is set if the loser resigned because their program went wrong.
	Fault Fault `json:"fault,omitempty"`
}

// A Fault is the way in which a player's program went wrong, and so resigned.
type Fault string

// The ways in which a player's program can go wrong.
const (
	FaultIllegalMove Fault = "illegal_move" // any answer that is not one legal cell
	FaultCrash       Fault = "crash"
	FaultNoAnswer    Fault = "no_answer"
)

// Error returns the fault's name, so that a Fault can be used as an error.
func (f Fault) Error() string { return string(f) }

// A Deadline is something that a player has a limited time for.
type Deadline string

// The things that a player has a limited time for.
const (
	DeadlineToStart Deadline = "start" // to come to a match
	DeadlineToMove  Deadline = "move"
)

// Previous describes the room's game before the current one, for a client that skipped the state in
// which that game ended.
type Previous struct {
	GameID string `json:"game_id"`
	// Result says how the previous game ended. It is null if that game was cut short.
	Result *Result `json:"result"`
	// ResetBy is the side that asked for the next game, or null if the server started it.
	ResetBy Mark `json:"reset_by"`
	// Changed is set if the request that started the current game changed its options, or which
	// side moves first.
	Changed bool `json:"changed,omitempty"`
}

// An OfferKind says what one player proposes to the other: a draw, a takeback or a new game.
type OfferKind string

// The kinds of offer. A reset is offered by the reset command, in a rated room.
const (
	OfferDraw     OfferKind = "draw"
	OfferTakeback OfferKind = "takeback"
	OfferReset    OfferKind = "reset"
)

// An Offer is one player's proposal, which waits for the other player's answer.
type Offer struct {
	Kind OfferKind `json:"kind"`
	By   Mark      `json:"by" wire:"required"`
	// Options describes the next game in full, if the offer is of a new game that would differ from
	// the current one.
	Options *GameChange `json:"options,omitempty"`
}

// A Clock has the milliseconds that each side had left when the frame was made.
type Clock struct {
	O int64 `json:"O"`
	X int64 `json:"X"`
	// Running is the side whose time is going down, or null while the clock stands still.
	Running Mark `json:"running"`
}
