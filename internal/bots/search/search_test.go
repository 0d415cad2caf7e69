package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

var (
	never    = time.Now().Add(24 * time.Hour)
	gomoku   = engine.Rules{Variant: engine.Gomoku}
	ultimate = engine.Rules{Variant: engine.Ultimate}
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(5, 6)) }

func position(rules engine.Rules, moves ...int) engine.Position {
	p, err := engine.New(rules, moves...)
	if err != nil {
		panic(err)
	}
	return p
}

func TestHardNeverLosesOnAnyLine(t *testing.T) {
	for _, variant := range []engine.Variant{engine.Classic, engine.Misere} {
		for _, hard := range []engine.Mark{engine.O, engine.X} {
			games, random := 0, seeded()
			var walk func(engine.Position)
			walk = func(p engine.Position) {
				if outcome, over := p.Outcome(); over {
					games++
					if outcome.Winner == hard.Other() {
						t.Fatalf("%s: hard lost as %v after %v", variant, hard, p.Moves())
					}
					return
				}
				moves := p.Legal()
				if p.Turn() == hard { // every move that it might pick
					moves = solutionOf(p.Rules()).bestMoves(p, math.MaxInt)
					if chosen := Choose(p, protocol.Hard, never, random); !slices.Contains(moves, chosen) {
						t.Fatalf("%s: it chose %d after %v", variant, chosen, p.Moves())
					}
				}
				for _, cell := range moves {
					walk(after(p, cell))
				}
			}
			walk(position(engine.Rules{Variant: variant}))
			t.Logf("%s as %v: %d games", variant, hard, games)
		}
	}
}

// outcomeByMinimax knows the game only through the engine, and so sees the limit on plies.
func outcomeByMinimax(p engine.Position, known map[[2]uint32]int) int {
	if _, over := p.Outcome(); over {
		return int(finalValue(p) / decided)
	}
	key := [2]uint32{keyByAge(p), uint32(p.Ply())}
	if _, ok := known[key]; !ok {
		best := -1
		for _, cell := range p.Legal() {
			best = max(best, -outcomeByMinimax(after(p, cell), known))
		}
		known[key] = best
	}
	return known[key]
}

func TestTheFastBoardsAgreeWithTheEngine(t *testing.T) {
	random := seeded()
	for range 30 {
		for p := position(ultimate); ; p = after(p, pick(p.Legal(), random)) {
			board := ultimateBoardOf(p)
			cells := []int{}
			for move := range board.moves {
				cells = append(cells, move.cell())
			}
			slices.Sort(cells)
			if !slices.Equal(cells, p.Legal()) || board.lastMoverWon() != (finalValue(p) < 0) || board.canWinNow() != canWin(p) {
				t.Fatalf("ultimate differs after %v", p.Moves())
			}
			if len(cells) == 0 {
				break
			}
		}
		rules := engine.Rules{Variant: engine.Custom, Width: 3 + random.IntN(6), Height: 5, K: 3 + random.IntN(3)}
		for p := position(rules); p.Turn() != engine.None; p = after(p, pick(p.Legal(), random)) {
			if rowsBoardOf(p).threats[p.Ply()%2] > 0 != canWin(p) {
				t.Fatalf("%+v differs after %v", rules, p.Moves())
			}
		}
	}
}

func canWin(p engine.Position) bool {
	return slices.ContainsFunc(p.Legal(), func(cell int) bool { return finalValue(after(p, cell)) < 0 })
}

func TestEveryLevelPlaysLegallyAndVariouslyEvenWithNoTime(t *testing.T) {
	random := seeded()
	for _, rules := range []engine.Rules{
		{}, {Variant: engine.Misere}, {Variant: engine.Vanishing}, ultimate, gomoku,
		{Variant: engine.Custom, Width: 20, Height: 3, K: 20}, {Variant: engine.Custom, Width: 3, Height: 4, K: 3},
	} {
		for _, level := range []protocol.Level{protocol.Easy, "3", protocol.Medium, protocol.Hard} {
			boards := map[string]bool{}
			for range 8 {
				p := position(rules)
				for p.Turn() != engine.None {
					p = after(p, Choose(p, level, time.Time{}, random))
				}
				boards[p.Board()] = true
			}
			if len(boards) == 1 {
				t.Errorf("%s always plays the same game of %+v", level, rules)
			}
		}
	}
}

func TestHardWinsTheBoardsThatAreKnownWins(t *testing.T) {
	random := seeded()
	for _, width := range []int{3, 4, 3, 4} {
		p := position(engine.Rules{Variant: engine.Custom, Width: width, Height: 4, K: 3})
		for p.Turn() != engine.None {
			p = after(p, Choose(p, protocol.Hard, never, random))
		}
		if outcome, _ := p.Outcome(); outcome.Winner != engine.O {
			t.Errorf("the opener did not win %v on %d×4", p.Moves(), width)
		}
	}
}

func TestHardFindsAWinThatIsSeveralThreatsDeep(t *testing.T) {
	at := func(row, column int) int { return row*15 + column }
	// O has two closed threes. The four at (7,8) is forced to be blocked, and lines up (8,8) for a
	// double four.
	p := position(gomoku,
		at(7, 5), at(7, 4), at(7, 6), at(4, 8), at(7, 7), at(12, 12), at(5, 8), at(0, 0), at(6, 8), at(0, 14),
		at(11, 11), at(14, 0), at(10, 10), at(14, 7), at(9, 9), at(6, 6))
	if chance := Chance(p, never, seeded()); chance < 0.999 {
		t.Errorf("got the chance %v, want a certain win", chance)
	}
	for random, start := seeded(), p.Ply(); p.Turn() != engine.None; p = after(p, Choose(p, protocol.Hard, never, random)) {
		if p.Ply() > start+9 {
			t.Fatalf("no win after %v", p.Moves()[start:])
		}
	}
	if outcome, _ := p.Outcome(); outcome.Winner != engine.O {
		t.Errorf("got %+v, want a win for O", outcome)
	}
}

func TestTheWeakestLevelHasAPlan(t *testing.T) {
	for _, rules := range []engine.Rules{ultimate, gomoku} {
		random, wins := seeded(), 0
		for range 40 {
			p := position(rules)
			for p.Turn() != engine.None {
				if p = after(p, pick(p.Legal(), random)); p.Turn() != engine.None {
					p = after(p, Choose(p, protocol.Easy, never, random))
				}
			}
			if outcome, _ := p.Outcome(); outcome.Winner == engine.X {
				wins++
			}
		}
		if wins < 28 {
			t.Errorf("%s: it beat a random player %d times of 40, want at least 28", rules.Variant, wins)
		}
	}
}

func TestEasyLetsAChildWin(t *testing.T) {
	random, wins := seeded(), 0
	for range 100 {
		p := position(engine.Rules{})
		for p.Turn() != engine.None {
			// The child never blocks, and knows only to finish a line.
			cell := pick(classicSolution().bestMoves(p, 1), random)
			if p.Turn() == engine.X {
				cell = Choose(p, protocol.Easy, never, random)
			}
			p = after(p, cell)
		}
		if outcome, _ := p.Outcome(); outcome.Winner == engine.O {
			wins++
		}
	}
	if wins < 60 {
		t.Errorf("the child won %d of 100, want at least 60", wins)
	}
}

func BenchmarkHard(b *testing.B) {
	for name, p := range map[string]engine.Position{
		"ultimate": position(ultimate, 40, 30, 10, 31),
		"gomoku":   position(gomoku, 112, 113, 97, 127, 98, 99, 126, 84),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Choose(p, protocol.Hard, never, seeded())
			}
		})
	}
}
