// Package puzzle has the puzzle of each day, and judges attempts at it. The book (book.txt, which
// scripts/puzzles makes) lists every solution, so judging needs no search.
package puzzle

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// The book has a line for each day, from a Monday on: "variant | moves | solution, solution". A
// solution has the solver's moves with the replies between them.
//
//go:embed book.txt
var book string

var bookLines = sync.OnceValue(func() []string { return strings.Split(strings.TrimSpace(book), "\n") })

// firstMonday has the book's first puzzle. The book repeats before and after it.
var firstMonday = time.Date(2026, time.December, 28, 0, 0, 0, 0, time.UTC)

// A Puzzle is a position in which the side to move can force a win in WinIn moves, and no sooner.
type Puzzle struct {
	Date      protocol.Date
	Start     engine.Position
	WinIn     int
	solutions [][]int
}

// On returns a day's puzzle.
func On(date protocol.Date) (Puzzle, error) {
	lines := bookLines()
	days := date.DaysSince(protocol.DateOf(firstMonday))
	fields := strings.Split(lines[(days%len(lines)+len(lines))%len(lines)], " | ")
	rules := engine.Rules{Variant: engine.Variant(fields[0])}
	empty, err := engine.New(rules)
	if err != nil {
		return Puzzle{}, err
	}
	moves, err := empty.Cells(fields[1])
	if err != nil {
		return Puzzle{}, err
	}
	puzzle := Puzzle{Date: date}
	for names := range strings.SplitSeq(fields[2], ", ") {
		solution, err := empty.Cells(names)
		if err != nil {
			return Puzzle{}, err
		}
		puzzle.solutions, puzzle.WinIn = append(puzzle.solutions, solution), (len(solution)+1)/2
	}
	puzzle.Start, err = engine.New(rules, moves...)
	return puzzle, err
}

// Public returns the puzzle as the API shows it, which gives nothing away.
func (p Puzzle) Public() protocol.Puzzle {
	rules := p.Start.Rules()
	return protocol.Puzzle{
		Puzzle: p.Date, Variant: protocol.Variant(rules.Variant), First: protocol.Mark(rules.First.String()),
		Moves: p.Start.Moves(), WinIn: p.WinIn, Start: room.DiagramOf(p.Start),
	}
}

func badMoves(why string, values ...any) error {
	return &protocol.Error{Code: protocol.CodeBadRequest, Reason: "bad_moves", Message: fmt.Sprintf(why, values...)}
}

// follow returns the position after some right moves and their replies, and what is left of the
// solutions that begin so. It fails with bad_request if a move is wrong, or solves the puzzle.
func (p Puzzle) follow(moves []int) (position engine.Position, rests [][]int, err error) {
	if len(moves) >= p.WinIn {
		return position, nil, badMoves("the puzzle is over after %d moves", p.WinIn)
	}
	played, rests := p.Start.Moves(), p.solutions
	for n, cell := range moves {
		var next [][]int
		var reply int
		for _, rest := range rests {
			if rest[0] == cell {
				reply, next = rest[1], append(next, rest[2:])
			}
		}
		if next == nil {
			return position, nil, badMoves("move %d is wrong, so no move follows it", n+1)
		}
		played, rests = append(played, cell, reply), next
	}
	position, err = engine.New(p.Start.Rules(), played...)
	return position, rests, err
}

// Judge gives the verdict on the last of the solver's moves. It fails with bad_request if that move
// is illegal, or an earlier one is wrong.
func (p Puzzle) Judge(moves []int) (protocol.PuzzleVerdict, error) {
	if len(moves) == 0 {
		return protocol.PuzzleVerdict{}, badMoves(`"moves" must list your moves so far`)
	}
	before, rests, err := p.follow(moves[:len(moves)-1])
	if err != nil {
		return protocol.PuzzleVerdict{}, err
	}
	cell := moves[len(moves)-1]
	after, err := before.Play(before.Turn(), cell)
	if err != nil {
		return protocol.PuzzleVerdict{}, badMoves("move %d: %v", len(moves), err)
	}
	verdict := protocol.PuzzleVerdict{Verdict: protocol.PuzzleWrong, AfterMove: room.DiagramOf(after)}
	index := slices.IndexFunc(rests, func(rest []int) bool { return rest[0] == cell })
	switch {
	case index < 0:
	case len(moves) == p.WinIn:
		verdict.Verdict = protocol.PuzzleSolved
	default:
		reply := rests[index][1]
		after, err = after.Play(after.Turn(), reply)
		verdict.Verdict, verdict.Reply, verdict.AfterReply = protocol.PuzzleRight, &reply, new(room.DiagramOf(after))
	}
	return verdict, err
}

// Hint returns a right move after the solver's moves so far. It fails with bad_request if one of
// those is wrong.
func (p Puzzle) Hint(moves []int) (cell int, err error) {
	_, rests, err := p.follow(moves)
	if err != nil {
		return 0, err
	}
	return rests[0][0], nil
}
