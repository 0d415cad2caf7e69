package protocol

import (
	"time"

	fastjson "github.com/goccy/go-json"
)

// A Status says whether moves can be made.
type Status string

// The statuses of a room.
const (
	StatusWaiting  Status = "waiting" // a seat is empty, or held for somebody who has not come
	StatusPlaying  Status = "playing"
	StatusFinished Status = "finished"
)

// State is the whole of a room. Everyone in it gets the same bytes.
type State struct {
	Type FrameType `json:"type"`
	Room string    `json:"room"`
	// Seq counts stored changes and never goes down. A change of presence repeats it.
	Seq int64 `json:"seq"`
	// Game counts the room's games from 1.
	Game    int     `json:"game"`
	GameID  string  `json:"game_id"`
	Variant Variant `json:"variant"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	K       int     `json:"k"`
	// First opened this game, and Moves has the cells played since. With the rules, they give the position.
	First Mark  `json:"first" wire:"required"`
	Moves []int `json:"moves"`
	Position
	// Legal has the cells that Turn may take. Outside play it is empty and Turn is nobody.
	Legal []int `json:"legal"`
	// Sends, in ultimate, has for each of Legal the small board to which it sends the opponent: '0' to '8', '*' for any, or '-' if it ends the game.
	Sends string `json:"sends,omitempty"`
	// Actions has what this room allows its players besides moving. The position may still rule one
	// out for now, as nobody can resign a game that is over.
	Actions    []Action     `json:"actions"`
	Status     Status       `json:"status"`
	Turn       Mark         `json:"turn"`
	Result     *Result      `json:"result"`
	Previous   *Previous    `json:"previous"`
	Offer      *Offer       `json:"offer"`
	Clock      *Clock       `json:"clock"`
	Seats      Sides[*Seat] `json:"seats"`
	Score      Score        `json:"score"`
	Spectators int          `json:"spectators"`
	Rated      bool         `json:"rated,omitempty"`
	// Tournament is the code of the tournament whose match this room holds.
	Tournament string `json:"tournament,omitempty"`
	// Quick is set in a room that quick match made.
	Quick bool `json:"quick,omitempty"`
	// Challenge is set until the invited rival has come.
	Challenge bool `json:"challenge,omitempty"`
	// MovedAt is when the last move was made. It is set with no clock, while a player is offline.
	MovedAt *time.Time `json:"moved_at,omitempty"`
	// StartPly counts the moves that were on the board when the game began.
	StartPly int `json:"start_ply,omitempty"`
	// Takebacks counts those that were granted in this game.
	Takebacks int `json:"takebacks,omitempty"`
	// Opening is set if those were drawn from the server's own.
	Opening Opening `json:"opening,omitempty"`
	// DueMS is the time until the room ends a game in which nobody moves or, where the winner stays on, starts
	// the next game or passes over somebody who was called.
	DueMS int64 `json:"due_ms,omitempty"`

	// The rest is set where the winner stays on. Queue has the first ten who wait, and Queued counts them all.
	Rotation Rotation `json:"rotation,omitempty"`
	Queue    []Player `json:"queue,omitzero"`
	Queued   *int     `json:"queued,omitempty"`
	Run      *Run     `json:"run,omitempty"`
	BestRun  *Run     `json:"best_run,omitempty"`
}

// Encode returns what [Encode] would, which costs a server 7% more CPU a move. A test holds the two together.
func (s *State) Encode() []byte {
	frame, _ := fastjson.Marshal(s) // JSON can hold every field
	return frame
}

// A Position is what the board shows after Ply moves.
type Position struct {
	Ply int `json:"ply"`
	// Board has 'O', 'X' or '.' for each cell, row by row.
	Board string `json:"board"`
	Last  *int   `json:"last"`
	// Fading, in vanishing, is the cell that the next move empties.
	Fading *int `json:"fading,omitempty"`
	// SmallBoards, in ultimate, has 'O', 'X', '-' (full) or '.' (open) for each small board.
	SmallBoards string `json:"small_boards,omitempty"`
}

// A Seat is who plays a mark.
type Seat struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Online bool `json:"online"`
	// Away is set after a minute offline, when the opponent may free the seat or claim the win.
	Away bool `json:"away,omitempty"`
	// Unseen is set while this player has not yet seen the game begin, or end. Their clock does not run meanwhile.
	Unseen bool `json:"unseen,omitempty"`
	// Bot is set when the server plays this seat.
	Bot Level `json:"bot,omitempty"`
	// Newcomer is set if the game on the board is over, and was somebody else's.
	Newcomer bool `json:"newcomer,omitempty"`
	// Crowd is set on the spectators' seat.
	Crowd bool `json:"crowd,omitempty"`
	// Program is as in [Player].
	Program bool `json:"program,omitempty"`
}

// Score counts the games that the two who are seated have finished with each other in this room.
type Score struct {
	O     int `json:"O"`
	X     int `json:"X"`
	Draws int `json:"draws"`
}

// A Reason says how a game ended.
type Reason string

// The reasons.
const (
	ReasonLine      Reason = "line"
	ReasonDraw      Reason = "draw"
	ReasonResigned  Reason = "resigned"
	ReasonTimeout   Reason = "timeout"
	ReasonAgreed    Reason = "agreed"
	ReasonAbandoned Reason = "abandoned"
	ReasonAborted   Reason = "aborted" // it has no winner, and is no draw
	// The last two are not the players' doing, and change no rating.
	ReasonSettled Reason = "settled" // by a tournament's organiser
	ReasonRemoved Reason = "removed" // the loser was taken out, or erased
)

// A Result is the end of a game. Winner is nobody in a draw.
type Result struct {
	Winner Mark   `json:"winner"`
	Reason Reason `json:"reason"`
	Line   []int  `json:"line"`
	// Missed says which deadline passed, if one ended the game and it was no clock's.
	Missed Deadline `json:"missed,omitempty"`
	// Fault is set if the loser resigned because their program went wrong.
	Fault Fault `json:"fault,omitempty"`
}

// A Fault is how a program has gone wrong.
type Fault string

// The faults.
const (
	FaultIllegalMove Fault = "illegal_move" // any answer that is not one legal cell
	FaultCrash       Fault = "crash"
	FaultNoAnswer    Fault = "no_answer"
)

func (f Fault) Error() string { return "the program's fault: " + string(f) }

// A Deadline is something that a player has a limited time for.
type Deadline string

// The deadlines.
const (
	DeadlineToStart Deadline = "start" // to come to a match
	DeadlineToMove  Deadline = "move"
)

// Previous is the game before this one, for a reader that skipped its end.
type Previous struct {
	GameID string `json:"game_id"`
	// Result is nil if the game was cut short.
	Result *Result `json:"result"`
	// ResetBy is nobody if the server started the next game.
	ResetBy Mark `json:"reset_by"`
	// Changed is set if the reset chose another game than a plain one would have.
	Changed bool `json:"changed,omitempty"`
}

// An OfferKind is something that needs both players' consent.
type OfferKind string

// The kinds of offer. A reset is offered by the reset command, in a rated room.
const (
	OfferDraw     OfferKind = "draw"
	OfferTakeback OfferKind = "takeback"
	OfferReset    OfferKind = "reset"
)

// An Offer waits for the other player's answer.
type Offer struct {
	Kind OfferKind `json:"kind"`
	By   Mark      `json:"by" wire:"required"`
	// Options describes the next game in full, if a reset would change it.
	Options *GameChange `json:"options,omitempty"`
}

// A Clock has each side's milliseconds at the moment that the frame was made.
type Clock struct {
	O       int64 `json:"O"`
	X       int64 `json:"X"`
	Running Mark  `json:"running"`
}
