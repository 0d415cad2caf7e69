// Package lesson makes the short tutorial that teaches each variant in a few moves. The scripts
// (scripts.go) are played through the engine here, so a page needs no rules to show a lesson.
package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// A Lesson is the tutorial for one variant: the steps, called beats, that a learner goes through in
// order.
type Lesson struct {
	Type  protocol.FrameType `json:"type"`
	Beats []Beat             `json:"beats"`
	// OtherBeats, if set, is the same lesson for a learner who plays the second answer at its fork.
	OtherBeats []Beat `json:"other_beats,omitempty"`
}

// Frame is the Type of every [Lesson].
const Frame protocol.FrameType = "lesson"

// A Beat is one step of a lesson. It shows a board with a message, and may ask for a move.
type Beat struct {
	// Say is the last part of the message's key in the locales: lesson.VARIANT.SAY.
	Say   string           `json:"say"`
	Board protocol.Diagram `json:"board"`
	// Answers has the board after each right move, if the beat asks for a move. The next beat goes
	// on from the first of these boards.
	Answers []protocol.Diagram `json:"answers,omitempty"`
	// Marked is set if the page should point out the first right move.
	Marked bool `json:"marked,omitempty"`
	// IsFork is set if the second answer leads on to [Lesson.OtherBeats].
	IsFork bool `json:"is_fork,omitempty"`
}

// For returns a variant's lesson. It fails if the variant is unknown, or if its script breaks the
// rules or names the wrong winner.
func For(variant protocol.Variant) (Lesson, error) {
	lesson, script := Lesson{Type: Frame}, scripts[engine.Variant(variant)]
	var err error
	if lesson.Beats, err = playThrough(variant, script); err != nil {
		return Lesson{}, err
	}
	if fork := slices.IndexFunc(script, func(c cue) bool { return c.afterSecond != nil }); fork >= 0 {
		other := slices.Clone(script)
		first, second, _ := strings.Cut(script[fork].ask, " ")
		other[fork].ask, other[fork+1] = second+" "+first, *script[fork].afterSecond
		lesson.OtherBeats, err = playThrough(variant, other)
	}
	return lesson, err
}

func playThrough(variant protocol.Variant, script []cue) (beats []Beat, err error) {
	// The size counts only in a variant whose size can be chosen.
	p, err := engine.New(engine.Rules{Variant: engine.Variant(variant), Width: 7, Height: 7, K: 4})
	if err != nil {
		return nil, err
	}
	for _, cue := range script {
		beat, next, err := cue.play(p)
		if err != nil {
			return nil, err
		}
		beats, p = append(beats, beat), next
	}
	return beats, nil
}

// play turns the script for one step of a lesson into its [Beat], going on from the position p. It
// also returns the position from which the next step goes on.
func (c cue) play(p engine.Position) (Beat, engine.Position, error) {
	setUp, setUpErr := p.Cells(c.setUp)
	reply, replyErr := p.Cells(c.reply)
	asked, askErr := p.Cells(c.ask)
	rules, moves := p.Rules(), append(p.Moves(), reply...)
	if len(setUp) > 0 {
		rules.First, moves = []engine.Mark{engine.O, engine.X}[len(setUp)%2], setUp
	}
	p, err := engine.New(rules, moves...)
	if err = errors.Join(setUpErr, replyErr, askErr, err); err != nil {
		return Beat{}, p, fmt.Errorf("%s: %w", c.say, err)
	}
	if outcome, _ := p.Outcome(); outcome.Winner != c.winner {
		return Beat{}, p, fmt.Errorf("%s: the winner is %v", c.say, outcome.Winner)
	}
	beat, next := Beat{Say: c.say, Board: room.DiagramOf(p), Marked: c.marked, IsFork: c.afterSecond != nil}, p
	for _, cell := range slices.Backward(asked) {
		if next, err = p.Play(engine.O, cell); err != nil {
			return Beat{}, p, fmt.Errorf("%s: %w", c.say, err)
		}
		beat.Answers = slices.Insert(beat.Answers, 0, room.DiagramOf(next))
	}
	return beat, next, nil
}
