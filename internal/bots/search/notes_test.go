//go:build !race

// These tests use one goroutine, and the race detector makes them ten times as slow. make test runs
// them without it.

package search

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tttd/engine"
	"tttd/protocol"
)

// judgeInNoTime hardly searches, so it has only what the tactics prove. It takes the move's number.
func judgeInNoTime(variant protocol.Variant, moves []int, move int) protocol.MoveAnalysis {
	return Judge(position(engine.Rules{Variant: engine.Variant(variant)}, moves[:move-1]...), moves[move-1], leastEffort)
}

const leastEffort = 256

func TestNoMoveThatIgnoresAnOpenThreeIsPraised(t *testing.T) {
	blocks, _ := position(gomoku).Cells("j6 j10")
	// In the second game, even a block loses.
	for _, names := range []string{"j8 a1 j7 o15 j9", "j8 a1 j7 o15 h8 b2 h7 c3 j9"} {
		moves, _ := position(gomoku).Cells(names)
		p := position(gomoku, moves...)
		for index, cell := range p.Legal() {
			if index%55 != 0 && !slices.Contains(blocks, cell) {
				continue
			}
			if got := Judge(p, cell, Effort(9)); wentWrong(got) == slices.Contains(blocks, cell) || !slices.Contains(blocks, got.Best) {
				t.Errorf("after %s: got %+v, want all but %v to be mistakes", names, got, blocks)
			}
		}
	}
}

func TestTheAdviceForAFirstMoveIsTheCentre(t *testing.T) {
	const corner, centre = 0, 112
	if got := Judge(position(gomoku), corner, Effort(9)); got.Verdict != protocol.VerdictMistake || got.Best != centre {
		t.Errorf("got %+v, want a mistake, and the centre as the best move", got)
	}
}

func TestAVerdictRepeats(t *testing.T) {
	for _, rules := range []engine.Rules{gomoku, ultimate} {
		p := RandomOpening(position(rules), seeded())
		for _, cell := range p.Legal()[:4] {
			if first, again := Judge(p, cell, Effort(100)), Judge(p, cell, Effort(100)); !reflect.DeepEqual(first, again) {
				t.Errorf("got %+v, and then %+v", first, again)
			}
		}
	}
}

func TestAMistakeIsShownOnTheBoard(t *testing.T) {
	for _, c := range []struct {
		variant      protocol.Variant
		moves, marks string
		cause        protocol.Cause
		lineWins     bool
	}{
		{protocol.Classic, "b2 a1 b1 c3", "b1 b2", protocol.CauseThreat, true},
		{protocol.Classic, "a1 b2 c3 c1", "a1 c3", protocol.CauseForcedWin, true},
		{protocol.Gomoku, "h8 h7 i8 i9 g8 a1", "g8 h8 i8", protocol.CauseOpenRow, true},
		{protocol.Gomoku, "h8 g8 i8 a1 j8 a3 k8 a5", "h8 i8 j8 k8", protocol.CauseThreat, true},
	} {
		start := position(engine.Rules{Variant: engine.Variant(c.variant)})
		moves, _ := start.Cells(c.moves)
		marks, _ := start.Cells(c.marks)
		got := judgeInNoTime(c.variant, moves, len(moves))
		end, _ := position(start.Rules(), append(moves, got.Line...)...).Outcome()
		if got.Cause != c.cause || got.Marks != nil && !slices.Equal(got.Marks, marks) || (end.Winner == engine.O) != c.lineWins {
			t.Errorf("%s: got %+v, want the cause %s at %v", c.moves, got, c.cause, marks)
		}
	}
}

func TestEveryLineCanBePlayedAndEveryCauseIsTrue(t *testing.T) {
	random, seen := seeded(), map[protocol.Cause]bool{}
	for _, rules := range []engine.Rules{{}, {Variant: engine.Misere}, {Variant: engine.Vanishing}, ultimate, {Variant: engine.Custom, Width: 7, Height: 7, K: 4}} {
		for range 4 {
			for p := position(rules); p.Turn() != engine.None; {
				cell := pick(p.Legal(), random)
				got, next := Judge(p, cell, leastEffort), after(p, cell)
				punished, passedOver := position(rules, append(next.Moves(), got.Line...)...), position(rules, append(p.Moves(), got.BestLine...)...)
				lost, _ := punished.Outcome()
				won, _ := passedOver.Outcome()
				boards := func(p engine.Position) int { return strings.Count(p.SmallBoards(), next.Turn().String()) }
				if got.BestLine != nil && (won.Winner != p.Turn() || got.BestLine[0] != got.Best) ||
					got.Cause == protocol.CauseForcedWin && lost.Winner != next.Turn() ||
					got.Cause == protocol.CauseGaveBoard && (boards(punished) != boards(next)+1 || next.At(got.Marks[1]) != next.Turn()) {
					t.Fatalf("%s after %s: got %+v", rules.Variant, p.Names(), got)
				}
				seen[got.Cause], p = true, next
			}
		}
	}
	if !seen[protocol.CauseGaveBoard] || !seen[protocol.CauseForcedWin] {
		t.Errorf("only these were checked: %v", seen)
	}
}

// This counts how many of a random player's moves the analysis flags. A move is losing if Hard's
// full search puts it 10 points behind Hard's own move. The analysis gets the effort that it has
// for a move in a game of 50.
func BenchmarkAnalysisOfARandomPlayer(b *testing.B) {
	for _, rules := range []engine.Rules{ultimate, gomoku} {
		b.Run(string(rules.Variant), func(b *testing.B) {
			random, p := seeded(), position(rules)
			// Index 0 counts the moves that lose under 2 points, and index 1 the losing moves.
			var moves, flagged [2]float64
			for b.Loop() {
				if p.Turn() == engine.None {
					p = position(rules)
				}
				cell := pick(p.Legal(), random)
				best, next := after(p, Choose(p, protocol.Hard, never, random)), after(p, cell)
				ev := evaluator{methodOf(rules).ladder[7].steps, random}
				possible := 1 - ev.evaluate(best).chance
				if loss := ev.evaluate(next).chance - (1 - possible); possible > 0.1 && (loss >= 0.1 || loss < 0.02) {
					kind := map[bool]int{true: 1}[loss >= 0.1]
					moves[kind]++
					if wentWrong(Judge(p, cell, Effort(50))) {
						flagged[kind]++
					}
				}
				if p = next; p.Turn() != engine.None {
					p = after(p, Choose(p, "2", never, random))
				}
			}
			b.ReportMetric(moves[1], "losing")
			b.ReportMetric(flagged[1], "losing-flagged")
			b.ReportMetric(moves[0], "sound")
			b.ReportMetric(flagged[0], "sound-flagged")
		})
	}
}

func TestWhatAMoveOverlooksIsNoted(t *testing.T) {
	classic := []int{4, 1, 0, 2, 5, 6, 8}
	openFour := []int{110, 0, 111, 2, 112, 4, 113, 6, 224, 8, 114}
	ultimate := []int{40, 32, 16, 50, 70, 41, 43, 60, 10, 78, 64, 69, 37, 2, 17, 35, 15, 45, 65, 44, 51, 73, 67, 1, 13, 0}
	for name, c := range map[string]struct {
		variant protocol.Variant
		moves   []int
		move    int
		note    protocol.Note
		verdict protocol.Verdict
		best    []int
	}{
		"a win in one":              {protocol.Classic, classic, 5, protocol.NoteMissedWin, protocol.VerdictBest, []int{8}},
		"an ignored threat":         {protocol.Classic, classic, 4, protocol.NoteMissedBlock, protocol.VerdictBest, []int{8}},
		"two threats have no block": {protocol.Classic, classic, 6, "", protocol.VerdictBest, []int{6}},
		"a fork passed over":        {protocol.Classic, []int{0, 1, 4, 8, 2}, 5, protocol.NoteMissedWin, protocol.VerdictBlunder, []int{3, 6}},
		"an open four":              {protocol.Gomoku, openFour, 9, protocol.NoteMissedWin, protocol.VerdictGood, []int{109, 114}},
		"the win itself":            {protocol.Gomoku, openFour, 11, "", protocol.VerdictBest, []int{114}},
		"a slower way":              {protocol.Gomoku, []int{110, 0, 111, 14, 112, 210, 50, 224, 51, 7, 52}, 11, protocol.NoteSlowerWin, protocol.VerdictGood, []int{109, 113}},
		"a win at once allowed":     {protocol.Ultimate, ultimate, 25, protocol.NoteMissedBlock, protocol.VerdictMistake, nil},
	} {
		got := judgeInNoTime(c.variant, c.moves, c.move)
		if got.Note != c.note || got.Verdict != c.verdict || c.best != nil && !slices.Contains(c.best, got.Best) {
			t.Errorf("%s: got %+v, want the note %q, the verdict %s, and one of %v", name, got, c.note, c.verdict, c.best)
		}
	}
}

// forcedWin is the prover's question, put to the engine with nothing left out.
func forcedWin(p engine.Position, plies int) bool {
	return slices.ContainsFunc(p.Legal(), func(cell int) bool {
		next := after(p, cell)
		if outcome, over := next.Outcome(); over {
			return outcome.Winner == p.Turn()
		}
		return plies > 1 && !slices.ContainsFunc(next.Legal(), func(reply int) bool { return !forcedWin(after(next, reply), plies-2) })
	})
}

func TestShortWinsAreThoseThatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, rules := range []engine.Rules{
		{Variant: engine.Ultimate}, {Variant: engine.Custom, Width: 4, Height: 4, K: 3}, {Variant: engine.Custom, Width: 5, Height: 4, K: 4},
	} {
		found := 0
		for range 6 {
			for p, _ := engine.New(rules); len(p.Legal()) > 0; p = after(p, pick(p.Legal(), random)) {
				if rules.Variant == engine.Ultimate && p.Ply() < 40 {
					continue // nothing is decided yet, and brute force is slow
				}
				win := quickestWin(methodOf(rules).tactics(p), shortPlies)
				if want := forcedWin(p, shortPlies); (win.plies > 0) != want || win.plies > 1 && forcedWin(p, win.plies-2) {
					t.Fatalf("%s after %v: got %+v, want a win: %v, and the quickest", rules.Variant, p.Moves(), win, want)
				}
				if win.plies > 1 {
					found++
				}
			}
		}
		if found == 0 {
			t.Errorf("%+v: no game had a forced win to check", rules)
		}
	}
}
