package bot

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// analyseInNoTime is an analysis on a machine so busy that every deadline has passed.
func analyseInNoTime(t *testing.T, game protocol.Game) []protocol.MoveAnalysis {
	positions, _, err := room.Replay(game)
	if err != nil {
		t.Fatal(err)
	}
	if table := solutionOf(positions[0].Rules()); table != nil {
		return table.analyse(positions, game.Moves).Moves
	}
	var readings []reading
	for _, p := range positions {
		readings = append(readings, read(p, time.Time{}, rand.New(rand.NewPCG(1, 1))))
	}
	return judge(readings, game.Moves).Moves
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
		got := analyseInNoTime(t, protocol.Game{Variant: c.variant, Moves: c.moves})[c.move-1]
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
