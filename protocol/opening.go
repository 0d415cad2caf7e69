package protocol

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tttd/engine"
)

// An Opening says what is on the board when a game begins.
type Opening string

// The ways in which a game can begin: from an empty board, or from a balanced position.
const (
	OpeningNone Opening = "none"
	// OpeningBalanced begins from a random position in which neither side is ahead. The next game
	// repeats that position with sides swapped.
	OpeningBalanced Opening = "balanced"
)

// MaxOpenings is how many openings a tournament's own list may have.
const MaxOpenings = 200

// Moves is a sequence of moves in a request. On the wire it is either a list of cell numbers, such
// as [112, 128], or one string of cell names, such as "h8 i9".
type Moves struct {
	Cells []int
	Names string
}

// MarshalJSON implements [json.Marshaler].
func (m Moves) MarshalJSON() ([]byte, error) {
	if m.Names != "" {
		return json.Marshal(m.Names)
	}
	return json.Marshal(m.Cells)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Moves) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &m.Names) != nil && json.Unmarshal(text, &m.Cells) != nil {
		return fmt.Errorf(`"moves" must be a list of cells, or their names as text`)
	}
	return nil
}

// Play returns the position to which the moves lead. It fails if a move is illegal, or if the moves
// end the game.
func (m Moves) Play(rules engine.Rules) (p engine.Position, err error) {
	p, err = engine.New(rules)
	if err == nil && m.Names != "" {
		m.Cells, err = p.Cells(plainNames(m.Names))
	}
	if err != nil {
		return p, err
	}
	for ply, cell := range m.Cells {
		if p, err = p.Play(p.Turn(), cell); err != nil && cell >= 0 && cell < len(p.Board()) {
			return p, fmt.Errorf("move %d, %s: %w", ply+1, p.CellName(cell), err)
		} else if err != nil {
			return p, fmt.Errorf("move %d, cell %d: %w", ply+1, cell, err)
		}
	}
	if p.Turn() == engine.None {
		return p, fmt.Errorf("they must leave a game to play")
	}
	return p, nil
}

// plainNames prepares a typed list of cell names for splitting. It turns full-width characters into
// plain ones, and punctuation into spaces.
func plainNames(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.P, unicode.Cf) {
			return ' '
		}
		return r
	}, norm.NFKC.String(typed))
}

// NewRoom is the body of a request for a room. It is [Options], except that the set-up moves may
// also be given by name.
type NewRoom struct {
	Options
	// Moves are on the board when each game begins, in an unrated room. They must be legal, and
	// must not end the game.
	Moves *Moves `json:"moves,omitempty"`
}

// Normalize returns the room's options as [Options.Normalize] does, with the moves as cell numbers.
// It fails with bad_options.
func (r NewRoom) Normalize() (Options, error) {
	options, err := r.Options.Normalize()
	if err != nil || r.Moves == nil {
		return options, err
	}
	p, err := r.Moves.Play(options.Rules())
	if err != nil {
		return options, errBadMoves(err)
	}
	options.Moves = new(p.Moves())
	return options.Normalize()
}

func errBadMoves(cause error) error {
	return &Error{Code: CodeBadOptions, Reason: "bad_moves", Message: fmt.Sprintf(`"moves" cannot be played: %v`, cause)}
}

func (o Options) checkMoves() error {
	if o.Moves == nil {
		return nil
	}
	if _, err := (Moves{Cells: *o.Moves}).Play(o.Rules()); err != nil {
		return errBadMoves(err)
	}
	return firstBroken(
		rule{o.Rated, `"moves" has no place in a rated game`},
		rule{o.Opening != "", `"moves" and "opening" cannot both say how a game begins`},
	)
}

// Openings says how a tournament's games begin. On the wire it is either a kind of [Opening], or a
// list of [Moves]. If it is left out, a match in which no person plays has balanced openings, and
// other matches have none.
type Openings struct {
	Kind Opening
	List []Moves
}

// MarshalJSON implements [json.Marshaler].
func (o Openings) MarshalJSON() ([]byte, error) {
	if o.List != nil {
		return json.Marshal(o.List)
	}
	return json.Marshal(o.Kind)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (o *Openings) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &o.Kind) != nil && json.Unmarshal(text, &o.List) != nil {
		return fmt.Errorf(`"openings" must be none, balanced, or a list such as ["h8 i9", [112, 113]]`)
	}
	return nil
}

// normalize checks the openings against the game's options, and turns cell names into numbers.
func (o Openings) normalize(game Options) (Openings, error) {
	if o.List == nil {
		if o.Kind = cmp.Or(o.Kind, game.Opening); o.Kind == "" {
			return o, nil
		}
		err := choose(CodeBadOptions, "openings", &o.Kind, OpeningNone, OpeningBalanced)
		return o, err
	}
	if len(o.List) == 0 || len(o.List) > MaxOpenings {
		return o, Errorf(CodeBadOptions, `"openings" must list from 1 to %d`, MaxOpenings)
	}
	var list []Moves
	for i, moves := range o.List {
		p, err := moves.Play(game.Rules())
		if err != nil {
			return o, &Error{Code: CodeBadOptions, Reason: "bad_moves", Message: fmt.Sprintf(`number %d of "openings" cannot be played: %v`, i+1, err)}
		}
		list = append(list, Moves{Cells: p.Moves()})
	}
	return Openings{List: list}, nil
}
