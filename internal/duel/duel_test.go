package duel

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tttd/client"
	"tttd/engine"
	"tttd/internal/search"
)

func start(variant engine.Variant, moves ...int) engine.Position {
	p, _ := engine.New(engine.Rules{Variant: variant}, moves...)
	return p
}

func TestEachOpeningIsPlayedFromBothSides(t *testing.T) {
	var asked []string
	giveUp := func(name string) Player {
		return func(p engine.Position, _ Game) int {
			asked = append(asked, name+" "+p.Names())
			return client.Resign
		}
	}
	openings := []engine.Position{start(engine.Classic, 0), start(engine.Classic, 4, 8)}
	got, _ := Duel{A: giveUp("A"), B: giveUp("B"), Openings: openings, Games: 5, AtOnce: 1, OnGame: func() {}}.Play(t.Context())
	if want := "[A a1 B a1 A b2 c3 B b2 c3 A a1]"; fmt.Sprint(asked) != want || got.Wins != 2 || got.Losses != 3 || got.MoverScore != 0 {
		t.Errorf("got %v and %+v, want %s, with each lost by its mover", asked, got, want)
	}
}

func TestEloAndItsError(t *testing.T) {
	repeat := func(pairs int, pattern ...outcome) (all []outcome) {
		for range pairs {
			all = append(all, pattern...)
		}
		return all
	}
	for want, outcomes := range map[string][]outcome{
		"191 ± 33":   repeat(100, win, win, win, loss), // 75%, and pairs of 1 and ½: 1.96 × 0.0180 × 400 / (ln 10 × 0.1875)
		"0 ± 149":    repeat(5, draw, draw),
		"512 ± 1024": repeat(5, win, win),
	} {
		if got := resultOf(outcomes); fmt.Sprint(got.Elo, " ± ", got.EloError) != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

// The higher levels take minutes; the manual has their figures.
func TestEachLowLevelIsOneStepAboveTheLast(t *testing.T) {
	for _, variant := range []engine.Variant{engine.Classic, engine.Misere, engine.Ultimate, engine.Gomoku} {
		levels := search.Levels(start(variant).Rules())[:3]
		for i, level := range levels[1:] {
			contest := Duel{A: Bot(level), B: Bot(levels[i]), Openings: []engine.Position{start(variant)}, Games: 100, AtOnce: 1, OnGame: func() {}}
			if got, _ := contest.Play(t.Context()); got.Score < 0.58 || got.Score > 0.92 {
				t.Errorf("%s: %s scored %v against %s", variant, level, got.Score, levels[i])
			}
		}
	}
}

func TestOpeningsAreReadHoweverTheyWereSaved(t *testing.T) {
	rules := start(engine.Gomoku).Rules()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("f6f5\r\nh8\r\n")
	for _, text := range []string{
		"f6f5\nh8", "\uFEFFF6, F5\r\n\r\n H8 \r\n", "# two\rf6 f5 # one\rh8", "ｆ６；ｆ５\nh8", "\"f6\",\"f5\"\n,\nh8,", utf16,
		"-2,-2, -2,-3\n0,0", "−2;−2;−2;−3\n0\t0", "(-2, -2) (-2, -3)\n+0,-0\n",
	} {
		got, err := ReadOpenings(strings.NewReader(text), rules)
		if err != nil || len(got) != 2 || got[0].Names() != "f6 f5" || got[1].Names() != "h8" {
			t.Errorf("%q: got %d openings and %v", text, len(got), err)
		}
	}
	for text, want := range map[string]string{
		"h8\n\nh8 h8": "line 3: move 2, h8: the cell is taken", "0,0,1": "line 1: it has 3 offsets", "8,0": "line 1: 8,0 is off a board of 15×15",
		"0.5,1": `"0.5" is neither`, "Openings\nh8": `line 1: "openings" is not a cell's name`, "\n": "no opening", "#N/A,1": "line 1", "z1": "z1 is off the board",
		strings.Repeat("h8\n", largestFile): "larger than 1 MiB",
	} {
		if _, err := ReadOpenings(strings.NewReader(text), rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}
