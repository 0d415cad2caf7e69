package protocol

import (
	"cmp"
	"time"

	"tttd/engine"
)

// An Opponent says who takes the second seat.
type Opponent string

// The opponents.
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

// Options choose what a room plays. The zero value is a private classic game
// between two people.
type Options struct {
	Variant Variant `json:"variant,omitempty"`
	// Width, Height and K, the length of a line, go with the custom variant.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	K      int `json:"k,omitempty"`
	// First is the mark that opens game 1.
	First    Mark     `json:"first,omitempty"`
	Opponent Opponent `json:"opponent,omitempty"`
	// Level goes with a bot opponent.
	Level  Level        `json:"level,omitempty"`
	Clock  *TimeControl `json:"clock,omitempty"`
	Listed bool         `json:"listed,omitempty"`
	// Invite is the id of a rival to challenge. It goes only with a new room, and is not kept.
	Invite string `json:"invite,omitempty"`
	Rated  bool   `json:"rated,omitempty"`
	// OpponentOpens gives the first move of game 1 to the bot, or to whoever sits down second.
	OpponentOpens bool `json:"opponent_opens,omitempty"`
	// Moves are on the board when each game begins, in an unrated room. The pointer keeps Options comparable.
	Moves   *[]int  `json:"moves,omitempty"`
	Opening Opening `json:"opening,omitempty"`
	// Rotation goes with a human opponent, and VoteMS, the time for each move, with the crowd.
	Rotation Rotation `json:"rotation,omitempty"`
	VoteMS   int64    `json:"vote_ms,omitempty"`
}

// A TimeControl gives each side its time, and adds the increment after each
// move. The clock starts with the first move.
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

// chooseWords gives each option that is one of a few words its usual spelling, or its default.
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
