// Package lesson makes the short tutorial that teaches each variant in a few moves. The scripts
// (scripts.go) are played through the engine here, so a page needs no rules to show a lesson.
package lesson

import (
	"errors"
	"fmt"
	"slices"

	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// A Lesson is the tutorial for one variant: the steps, called beats, that a learner goes through in
// order.
type Lesson struct {
	Type  protocol.FrameType `json:"type"`
	Beats []Beat             `json:"beats"`
}

// Frame is the Type of every [Lesson].
const Frame protocol.FrameType = "lesson"

// A Beat is one step of a lesson. It shows a board with a message, and may ask for a move.
type Beat struct {
	// Say is the last part of the message's key in the locales: lesson.VARIANT.SAY.
	Say   string `json:"say"`
	Board Board  `json:"board"`
	// Answers has the board after each right move, if the beat asks for a move. The next beat goes
	// on from the first of these boards.
	Answers []Board `json:"answers,omitempty"`
	// Marked is set if the page should point out the first right move.
	Marked bool `json:"marked,omitempty"`
}

// A Board has the fields of [protocol.State] that a page needs to draw a position.
type Board struct {
	protocol.Position
	Width  int              `json:"width"`
	Height int              `json:"height"`
	Legal  []int            `json:"legal"`
	Sends  string           `json:"sends,omitempty"`
	Turn   protocol.Mark    `json:"turn"`
	Result *protocol.Result `json:"result"`
}

// For returns a variant's lesson. It fails if the variant is unknown, or if its script breaks the
// rules or names the wrong winner.
func For(variant protocol.Variant) (Lesson, error) {
	lesson := Lesson{Type: Frame}
	// The size counts only in a variant whose size can be chosen.
	rules := engine.Rules{Variant: engine.Variant(variant), Width: 7, Height: 7, K: 4}
	p, err := engine.New(rules)
	if err != nil {
		return Lesson{}, err
	}
	for _, cue := range scripts[rules.Variant] {
		beat, next, err := cue.play(p)
		if err != nil {
			return Lesson{}, err
		}
		lesson.Beats, p = append(lesson.Beats, beat), next
	}
	return lesson, nil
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
	beat, next := Beat{Say: c.say, Board: boardOf(p), Marked: c.marked}, p
	for _, cell := range slices.Backward(asked) {
		if next, err = p.Play(engine.O, cell); err != nil {
			return Beat{}, p, fmt.Errorf("%s: %w", c.say, err)
		}
		beat.Answers = slices.Insert(beat.Answers, 0, boardOf(next))
	}
	return beat, next, nil
}

func boardOf(p engine.Position) Board {
	board := Board{Position: room.PositionView(p, p.Moves()), Width: p.Rules().Width, Height: p.Rules().Height, Legal: p.Legal(), Sends: p.Sends()}
	if outcome, over := p.Outcome(); over {
		board.Result = &protocol.Result{Winner: protocol.Mark(outcome.Winner.String()), Reason: protocol.ReasonLine, Line: outcome.Line}
	} else {
		board.Turn = protocol.Mark(p.Turn().String())
	}
	return board
}
