package protocol

import (
	"cmp"
	"encoding/json"
)

// A GameChange says how a room's next game differs from the current game. A field that is left out
// stays as it is.
type GameChange struct {
	Variant Variant `json:"variant,omitempty"`
	Width   int     `json:"width,omitempty"`
	Height  int     `json:"height,omitempty"`
	K       int     `json:"k,omitempty"`
	// Clock replaces the time control. Null removes the clock, and so does a time control of zero.
	Clock *TimeControl `json:"clock,omitempty" wire:"nullable"`
	// Level changes the strength of the room's built-in bot.
	Level Level `json:"level,omitempty"`
	// Opening says how games begin from now on, and replaces any set-up moves.
	Opening Opening `json:"opening,omitempty"`
	// First is the mark that opens the next game.
	First Mark `json:"first,omitempty"`
}

func parseGameChange(text json.RawMessage) (*GameChange, error) {
	var keys map[string]json.RawMessage
	if json.Unmarshal(text, &keys) != nil {
		return nil, Errorf(CodeBadOptions, `"options" must be an object`)
	}
	change := &GameChange{}
	if err := DecodeBody(text, CodeBadOptions, change); err != nil {
		return nil, err
	}
	if string(keys["clock"]) == "null" {
		change.Clock = &TimeControl{}
	}
	return change, nil
}

// With returns the options with a change applied, and normalised by [Options.Normalize]. It fails
// with bad_options.
func (o Options) With(change GameChange) (Options, error) {
	variant, err := ParseVariant(string(cmp.Or(change.Variant, o.Variant)))
	if err != nil {
		return Options{}, err
	}
	board := o.Board()
	if variant != o.Variant {
		o.Variant, o.Width, o.Height, o.K = variant, 0, 0, 0
	}
	o.Width, o.Height, o.K = cmp.Or(change.Width, o.Width), cmp.Or(change.Height, o.Height), cmp.Or(change.K, o.K)
	o.Level, o.First = cmp.Or(change.Level, o.Level), cmp.Or(change.First, o.First)
	if o.Board() != board || change.Opening != "" {
		o.Moves = nil
	}
	o.Clock, o.Opening = cmp.Or(change.Clock, o.Clock), cmp.Or(change.Opening, o.Opening)
	if o.Clock != nil && *o.Clock == (TimeControl{}) {
		o.Clock = nil
	}
	return o.Normalize()
}
