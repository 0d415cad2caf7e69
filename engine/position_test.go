package engine_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tttd/engine"
)

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		name    string
		rules   engine.Rules
		moves   []int
		diagram string
		winner  engine.Mark
		line    []int
	}{
		{"row", engine.Rules{}, []int{0, 3, 2, 4, 1}, "OOO XX. ...", engine.O, []int{0, 1, 2}},
		{"column, X opens", engine.Rules{First: engine.X}, []int{1, 0, 4, 2, 7}, "OXO .X. .X.", engine.X, []int{1, 4, 7}},
		{"diagonal on the ninth move", engine.Rules{}, []int{0, 1, 2, 3, 4, 8, 7, 5, 6}, "OXO XOX OOX", engine.O, []int{2, 4, 6}},
		{"draw", engine.Rules{}, []int{0, 1, 2, 4, 3, 5, 7, 6, 8}, "OXO OXX XOO", engine.None, nil},
		{"misère line loses", engine.Rules{Variant: engine.Misere}, []int{0, 3, 2, 4, 1}, "OOO XX. ...", engine.X, []int{0, 1, 2}},
		{"vanishing", engine.Rules{Variant: engine.Vanishing}, []int{8, 3, 0, 4, 1, 6, 2}, "OOO XX. X..", engine.O, []int{0, 1, 2}},
		{
			"longer than k", engine.Rules{Variant: engine.Custom, Width: 5, Height: 3, K: 4},
			[]int{0, 5, 1, 6, 3, 8, 4, 9, 2}, "OOOOO XX.XX .....", engine.O, []int{0, 1, 2, 3, 4},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := position(t, c.rules, c.moves...)
			outcome, over := p.Outcome()
			if p.Board() != strings.ReplaceAll(c.diagram, " ", "") || !over || outcome.Winner != c.winner || !slices.Equal(outcome.Line, c.line) {
				t.Errorf("got %s, %+v, over %v, want %s, won by %v with %v", p.Board(), outcome, over, c.diagram, c.winner, c.line)
			}
			if p.Turn() != engine.None || len(p.Legal()) != 0 {
				t.Errorf("after the end %v may play %v", p.Turn(), p.Legal())
			}
		})
	}
}

func TestRefusalsComeInOrder(t *testing.T) {
	opened := position(t, engine.Rules{}, 4)
	for _, c := range []struct {
		p    engine.Position
		mark engine.Mark
		cell int
		want error
	}{
		{position(t, engine.Rules{}, 0, 3, 1, 4, 2), engine.O, 99, engine.ErrGameOver},
		{opened, engine.O, 99, engine.ErrNotYourTurn},
		{opened, engine.None, 0, engine.ErrNotYourTurn},
		{opened, engine.X, 9, engine.ErrBadCell},
		{opened, engine.X, -1, engine.ErrBadCell},
		{opened, engine.X, 4, engine.ErrCellTaken},
		{position(t, engine.Rules{Variant: engine.Ultimate}, 0), engine.X, 80, engine.ErrIllegalMove},
	} {
		if next, err := c.p.Play(c.mark, c.cell); !errors.Is(err, c.want) || next.Board() != c.p.Board() {
			t.Errorf("%v at %d on %s: got %v and %s, want %v", c.mark, c.cell, c.p.Board(), err, next.Board(), c.want)
		}
	}
}

func TestBadRules(t *testing.T) {
	for _, rules := range []engine.Rules{
		{Variant: "chess"},
		{First: 3},
		{Variant: engine.Custom},
		{Variant: engine.Custom, Width: 21, Height: 3, K: 3},
		{Variant: engine.Custom, Width: 4, Height: 3, K: 5},
	} {
		if _, err := engine.New(rules); !errors.Is(err, engine.ErrBadRules) {
			t.Errorf("%+v: got %v, want %v", rules, err, engine.ErrBadRules)
		}
	}
}

func TestBranchesShareNothing(t *testing.T) {
	root := position(t, engine.Rules{}, 0, 1, 2)
	left, right := after(root, 3), after(root, 4)
	root.Moves()[0] = 8
	if !slices.Equal(left.Moves(), []int{0, 1, 2, 3}) || !slices.Equal(right.Moves(), []int{0, 1, 2, 4}) || root.Moves()[0] != 0 {
		t.Errorf("got %v, %v and %v, want [0 1 2], and that with 3 and with 4", root.Moves(), left.Moves(), right.Moves())
	}
}

func TestLinesDoNotWrapAroundTheEdge(t *testing.T) {
	p := position(t, engine.Rules{Variant: engine.Gomoku}, 12, 100, 13, 102, 14, 104, 15, 106, 16)
	if outcome, over := p.Outcome(); over {
		t.Errorf("got %+v, want the game to go on", outcome)
	}
}

func TestVanishing(t *testing.T) {
	rules := engine.Rules{Variant: engine.Vanishing}
	p := position(t, rules, 0, 3, 1, 4, 8, 6)
	if cell, ok := p.Fading(); !ok || cell != 0 || slices.Contains(p.Legal(), 0) {
		t.Errorf("got fading %d %v, legal %v, want cell 0 fading and not legal", cell, ok, p.Legal())
	}
	// The oldest mark goes before lines are checked, so the top row does not count.
	p = after(p, 2)
	if _, over := p.Outcome(); over || p.Board() != ".OOXX.X.O" {
		t.Errorf("got %s, over %v, want .OOXX.X.O and not over", p.Board(), over)
	}

	p = position(t, rules)
	for ring := []int{0, 1, 2, 5, 8, 7, 6, 3}; p.Turn() != engine.None; {
		p = after(p, ring[p.Ply()%len(ring)])
	}
	if outcome, _ := p.Outcome(); p.Ply() != 60 || outcome.Winner != engine.None {
		t.Errorf("ended at ply %d with %+v, want a draw at 60", p.Ply(), outcome)
	}
}

func TestUltimateGamesEndByTheirSmallBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	winners := map[engine.Mark]int{}
	for range 300 {
		p := position(t, engine.Rules{Variant: engine.Ultimate})
		for p.Turn() != engine.None {
			legal := p.Legal()
			p = after(p, legal[random.IntN(len(legal))])
		}
		outcome, _ := p.Outcome()
		winners[outcome.Winner]++
		if outcome.Winner == engine.None && strings.Contains(p.SmallBoards(), ".") {
			t.Fatalf("drawn with an open board: %s", p.SmallBoards())
		}
		for _, centre := range outcome.Line {
			if board := centre/27*3 + centre%9/3; p.SmallBoards()[board:board+1] != outcome.Winner.String() {
				t.Fatalf("%+v is not a line of %s", outcome, p.SmallBoards())
			}
		}
	}
	if len(winners) != 3 {
		t.Errorf("not every ending was seen: %v", winners)
	}
}
