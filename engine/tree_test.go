package engine_test

import (
	"slices"
	"testing"

	"tttd/engine"
)

func position(t testing.TB, rules engine.Rules, moves ...int) engine.Position {
	t.Helper()
	p, err := engine.New(rules, moves...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func after(p engine.Position, cell int) engine.Position {
	next, err := p.Play(p.Turn(), cell)
	if err != nil {
		panic(err)
	}
	return next
}

// countMoves adds the size of each level of the move tree to counts.
func countMoves(p engine.Position, counts []int) {
	legal := p.Legal()
	counts[0] += len(legal)
	if len(counts) > 1 {
		for _, cell := range legal {
			countMoves(after(p, cell), counts[1:])
		}
	}
}

func TestMoveTreeCounts(t *testing.T) {
	threeByThree := []int{9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872}
	for variant, want := range map[engine.Variant][]int{
		engine.Classic:  threeByThree,
		engine.Misere:   threeByThree,
		engine.Ultimate: ultimateCounts,
		engine.Gomoku:   {225, 225 * 224},
	} {
		t.Run(string(variant), func(t *testing.T) {
			got := make([]int, len(want))
			countMoves(position(t, engine.Rules{Variant: variant}), got)
			if !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestWholeClassicTree(t *testing.T) {
	for _, first := range []engine.Mark{engine.O, engine.X} {
		wins := map[engine.Mark]int{}
		boards, finals := map[string]bool{}, map[string]bool{}
		var walk func(engine.Position)
		walk = func(p engine.Position) {
			boards[p.Board()] = true
			if outcome, over := p.Outcome(); over {
				finals[p.Board()] = true
				wins[outcome.Winner]++
			}
			for _, cell := range p.Legal() {
				walk(after(p, cell))
			}
		}
		walk(position(t, engine.Rules{First: first}))

		got := []int{wins[first], wins[first.Other()], wins[engine.None], len(boards), len(finals)}
		if want := []int{131184, 77904, 46080, 5478, 958}; !slices.Equal(got, want) {
			t.Errorf("%v opens: wins, losses, draws, positions and finals are %v, want %v", first, got, want)
		}
	}
}

// solve returns 1, 0 or -1 for the side to move, in a game whose board is its whole state.
func solve(p engine.Position) int {
	switch {
	case forcesWin(p, p.Turn(), map[string]bool{}):
		return 1
	case forcesWin(p, p.Turn().Other(), map[string]bool{}):
		return -1
	}
	return 0
}

func forcesWin(p engine.Position, mark engine.Mark, known map[string]bool) bool {
	if outcome, over := p.Outcome(); over {
		return outcome.Winner == mark
	}
	wins, ok := known[p.Board()]
	if !ok {
		attacking := p.Turn() == mark
		wins = attacking == slices.ContainsFunc(p.Legal(), func(cell int) bool {
			return forcesWin(after(p, cell), mark, known) == attacking
		})
		known[p.Board()] = wins
	}
	return wins
}

func TestSolvedOpenings(t *testing.T) {
	for variant, want := range map[engine.Variant][]int{
		engine.Classic: {0, 0, 0, 0, 0, 0, 0, 0, 0},
		engine.Misere:  {-1, -1, -1, -1, 0, -1, -1, -1, -1},
	} {
		var got []int
		for cell := range 9 {
			got = append(got, -solve(position(t, engine.Rules{Variant: variant}, cell)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: openings are worth %v, want %v", variant, got, want)
		}
	}
}

func TestSolvedCustomBoards(t *testing.T) {
	for _, c := range solvedBoards {
		rules := engine.Rules{Variant: engine.Custom, Width: c.width, Height: c.height, K: c.k}
		if got := solve(position(t, rules)); got != c.value {
			t.Errorf("%+v: got %d, want %d", rules, got, c.value)
		}
	}
}

type solvedBoard struct{ width, height, k, value int }
