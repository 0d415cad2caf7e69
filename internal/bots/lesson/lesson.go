// Package lesson teaches each variant in a few moves. The engine plays the scripts, so a page needs no rules to show one.
package lesson

import (
	"errors"
	"fmt"
	"slices"

	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// A Lesson is beats to go through in order.
type Lesson struct {
	Type  protocol.FrameType `json:"type"`
	Beats []Beat             `json:"beats"`
}

// Frame is a lesson's "type".
const Frame protocol.FrameType = "lesson"

// A Beat says something about a board, and may ask for a move.
type Beat struct {
	Say   string `json:"say"`
	Board Board  `json:"board"`
	// Answers has the moves that are right, as the boards after them. The next beat goes on from the first.
	Answers []Board `json:"answers,omitempty"`
	Marked  bool    `json:"marked,omitempty"`
}

// A Board has the fields of [protocol.State] that a page draws one from.
type Board struct {
	protocol.Position
	Width  int              `json:"width"`
	Height int              `json:"height"`
	Legal  []int            `json:"legal"`
	Sends  string           `json:"sends,omitempty"`
	Turn   protocol.Mark    `json:"turn"`
	Result *protocol.Result `json:"result"`
}

// For fails if a script breaks its variant's rules, or does not end as it says.
func For(variant protocol.Variant) (Lesson, error) {
	lesson := Lesson{Type: Frame}
	rules := engine.Rules{Variant: engine.Variant(variant), Width: 7, Height: 7, K: 4} // the size counts only where it can be chosen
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

// play returns a beat, and the position from which the next goes on.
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
