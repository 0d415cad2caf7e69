package protocol

import (
	"cmp"
	"time"

	"tttd/engine"
)

// An Opponent says who takes the second seat: a person, the same device, a bot or the crowd.
type Opponent string

// The kinds of opponent that can take a room's second seat.
const (
	OpponentHuman Opponent = "human"
	OpponentLocal Opponent = "local" // one device holds both seats
	OpponentBot   Opponent = "bot"
	OpponentCrowd Opponent = "crowd" // the spectators, who vote
)

const (
	minInitial, maxInitial = 100 * time.Millisecond, 24 * time.Hour
	maxIncrement           = time.Hour

	defaultVote, minVote, maxVote = 10 * time.Second, 100 * time.Millisecond, time.Hour
)

// Options choose what a room plays. The zero value is a private classic game between two people.
type Options struct {
	Variant Variant `json:"variant,omitempty"`
	// Width is the number of columns, from 3 to 20. It goes only with the custom variant.
	Width int `json:"width,omitempty"`
	// Height is the number of rows, from 3 to 20. It goes only with the custom variant.
	Height int `json:"height,omitempty"`
	// K is the number of marks in a row that win, from 3 to the board's longer side. It goes only
	// with the custom variant.
	K int `json:"k,omitempty"`
	// First is the mark that opens game 1.
	First    Mark     `json:"first,omitempty"`
	Opponent Opponent `json:"opponent,omitempty"`
	// Level is the strength of a bot opponent. The default is medium.
	Level Level `json:"level,omitempty"`
	// Clock is the time control. By default there is no clock.
	Clock *TimeControl `json:"clock,omitempty"`
	// Listed shows the room in the lobby and in public lists.
	Listed bool `json:"listed,omitempty"`
	// Invite is the player id of a rival to challenge. It goes only with a new room, and is not
	// kept in the room's options.
	Invite string `json:"invite,omitempty"`
	// Rated makes the games count towards ratings. It needs a human opponent.
	Rated bool `json:"rated,omitempty"`
	// OpponentOpens gives the first move of game 1 to the bot, or to whoever sits down second.
	OpponentOpens bool `json:"opponent_opens,omitempty"`
	// Moves are the set-up moves: cells that are on the board when each game begins. They need an
	// unrated room. In Go the field is a pointer, which keeps Options comparable.
	Moves   *[]int  `json:"moves,omitempty"`
	Opening Opening `json:"opening,omitempty"`
	// Rotation says who plays the next game. It needs a human opponent.
	Rotation Rotation `json:"rotation,omitempty"`
	// VoteMS is the crowd's time to vote on each move, in milliseconds. The default is 10,000.
	VoteMS int64 `json:"vote_ms,omitempty"`
}

// A TimeControl gives each side InitialMS milliseconds, and adds IncrementMS after each move that
// the side makes on a running clock. The clock starts after the game's first move.
type TimeControl struct {
	InitialMS   int64 `json:"initial_ms"`
	IncrementMS int64 `json:"increment_ms"`
}

// Normalize returns the options with defaults filled in and values in their
// usual spelling, or a bad_options error that names the key at fault.
func (o Options) Normalize() (Options, error) {
	if o.Invite != "" {
		return Options{}, Errorf(CodeBadOptions, `"invite" goes only with a new room`)
	}
	if err := o.chooseWords(); err != nil {
		return Options{}, err
	}
	if o.Rotation == RotationNone {
		o.Rotation = ""
	}
	if o.Opening == OpeningNone {
		o.Opening = ""
	}
	if o.Moves != nil && len(*o.Moves) == 0 {
		o.Moves = nil
	}
	switch o.Opponent {
	case OpponentBot:
		if err := choose(CodeBadOptions, "level", &o.Level, levels...); err != nil {
			return Options{}, err
		}
	case OpponentCrowd:
		o.VoteMS = cmp.Or(o.VoteMS, defaultVote.Milliseconds())
		if err := checkMS("vote_ms", o.VoteMS, minVote, maxVote); err != nil {
			return Options{}, err
		}
	}
	return o, o.check()
}

// chooseWords gives each enumerated option its usual spelling, or its default.
func (o *Options) chooseWords() error {
	if err := choose(CodeBadOptions, "variant", (*engine.Variant)(&o.Variant), engine.Variants()...); err != nil {
		return err
	}
	if err := choose(CodeBadOptions, "first", &o.First, O, X); err != nil {
		return err
	}
	if err := choose(CodeBadOptions, "opponent", &o.Opponent, OpponentHuman, OpponentLocal, OpponentBot, OpponentCrowd); err != nil {
		return err
	}
	if err := choose(CodeBadOptions, "rotation", &o.Rotation, RotationNone, WinnerStays); err != nil {
		return err
	}
	return choose(CodeBadOptions, "opening", &o.Opening, OpeningNone, OpeningBalanced)
}

// ModeOption returns the name of the option that asks for a mode, which adds rules to a room:
// "opponent" for a game against the crowd, "rotation" for winner stays on, or "" if neither is
// asked for. A challenge, a quick match and a tournament refuse such an option, as their rooms have
// a mode already.
func (o Options) ModeOption() string {
	switch {
	case o.Opponent == OpponentCrowd:
		return "opponent"
	case o.Rotation != "":
		return "rotation"
	}
	return ""
}

// check refuses options that do not go together.
func (o Options) check() error {
	err := firstBroken(
		rule{o.Level != "" && o.Opponent != OpponentBot, `"level" needs "opponent":"bot"`},
		rule{o.Rated && o.Opponent != OpponentHuman, `"rated" needs "opponent":"human": only a game between two people can be rated`},
		rule{o.Rotation != "" && o.Opponent != OpponentHuman, `"rotation" needs "opponent":"human"`},
		rule{o.VoteMS != 0 && o.Opponent != OpponentCrowd, `"vote_ms" needs "opponent":"crowd"`},
		rule{o.Clock != nil && o.Opponent == OpponentCrowd, `"clock" has no place against the crowd, whose time is "vote_ms"`},
	)
	if err != nil {
		return err
	}
	if err := o.checkBoard(); err != nil {
		return err
	}
	if err := o.Clock.check(); err != nil {
		return err
	}
	return o.checkMoves()
}

func (c *TimeControl) check() error {
	if c == nil {
		return nil
	}
	if err := checkMS("initial_ms", c.InitialMS, minInitial, maxInitial); err != nil {
		return err
	}
	return checkMS("increment_ms", c.IncrementMS, 0, maxIncrement)
}

func checkMS(key string, ms int64, least, most time.Duration) error {
	if ms < least.Milliseconds() || ms > most.Milliseconds() {
		return Errorf(CodeBadOptions, "%q must be from %d to %d", key, least.Milliseconds(), most.Milliseconds())
	}
	return nil
}
