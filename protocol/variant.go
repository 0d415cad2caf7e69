package protocol

import "tttd/engine"

// A Variant names the rules of a room's games. It may be any of [engine.Variants].
type Variant string

// The variants of the game that a room can play.
const (
	Classic   Variant = "classic"
	Misere    Variant = "misere"
	Vanishing Variant = "vanishing"
	Ultimate  Variant = "ultimate"
	Gomoku    Variant = "gomoku"
	Custom    Variant = "custom"
)

// ParseVariant reads a variant in any letter case. It fails with bad_options.
func ParseVariant(typed string) (Variant, error) {
	err := choose(CodeBadOptions, "variant", (*engine.Variant)(&typed), engine.Variants()...)
	return Variant(typed), err
}

// checkBoard checks the board's size against the engine's limits. Unlike the engine's own error,
// its error names the key at fault.
func (o Options) checkBoard() error {
	least, most, resizable := engine.Variant(o.Variant).SideLimits()
	for _, size := range []struct {
		key         string
		value, most int
	}{{"width", o.Width, most}, {"height", o.Height, most}, {"k", o.K, max(o.Width, o.Height)}} {
		if !resizable && size.value != 0 {
			return Errorf(CodeBadOptions, `%q needs "variant":%q`, size.key, Custom)
		}
		if resizable && (size.value < least || size.value > size.most) {
			return Errorf(CodeBadOptions, "%q must be from %d to %d", size.key, least, size.most)
		}
	}
	return nil
}

// Rules returns the options as the engine's rules, with the opener of game 1.
func (o Options) Rules() engine.Rules {
	return engine.Rules{Variant: engine.Variant(o.Variant), Width: o.Width, Height: o.Height, K: o.K, First: engine.MarkOf(string(o.First))}
}

// Board returns the engine's rules with no opener. Two games with an equal Board can be played with
// the same moves.
func (o Options) Board() engine.Rules {
	o.First = ""
	return o.Rules()
}
