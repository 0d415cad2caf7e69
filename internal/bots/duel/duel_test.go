package duel

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

func start(variant engine.Variant, moves ...int) engine.Position {
	p, _ := engine.New(engine.Rules{Variant: variant}, moves...)
	return p
}

func TestEachOpeningIsPlayedFromBothSides(t *testing.T) {
	var asked []string
	giveUp := func(name string) Player {
		return func(_ context.Context, p engine.Position, _ Game) (int, error) {
			asked = append(asked, name+" "+p.Names())
			return 0, protocol.FaultCrash
		}
	}
	openings := []engine.Position{start(engine.Classic, 0), start(engine.Classic, 4, 8)}
	got, _ := Duel{A: giveUp("A"), B: giveUp("B"), Openings: openings, Games: 5, AtOnce: 1, OnGame: func() {}}.Play(t.Context())
	if want := "[A a1 B a1 A b2 c3 B b2 c3 A a1]"; fmt.Sprint(asked) != want || got.Wins != 2 || got.LossesByFault != 3 || !got.OpeningsRepeated || got.MoverScore != 0 {
		t.Errorf("got %v and %+v, want %s, with each lost by its mover", asked, got, want)
	}
}

func gamesOf(outcomes ...[]outcome) (games []playedGame) {
	for _, o := range slices.Concat(outcomes...) {
		games = append(games, playedGame{outcome: o, beforeEnd: start(engine.Classic)})
	}
	return games
}

func TestTheIntervalIsTakenOnTheScore(t *testing.T) {
	wins := func(n int) []outcome { return slices.Repeat([]outcome{win}, n) }
	for want, games := range map[string][]playedGame{
		"[191,158,223]":   gamesOf(slices.Repeat([]outcome{win, win, win, loss}, 100)), // 75% ± 3.5
		"[636,268,1005]":  gamesOf(wins(39), []outcome{loss}),
		"[0,-157,157]":    gamesOf(slices.Repeat([]outcome{draw}, 10)),
		"[null,46,null]":  gamesOf(wins(10)),
		"[null,null,-46]": gamesOf(slices.Repeat([]outcome{loss}, 10)),
	} {
		r := resultOf(games)
		if got := string(protocol.Encode([]*float64{r.Elo, r.EloLow, r.EloHigh})); got != want {
			t.Errorf("%d-%d-%d: got %s, want %s", r.Wins, r.Draws, r.Losses, got, want)
		}
	}
}

func TestTheIntervalHoldsTheTruthNineteenTimesInTwenty(t *testing.T) {
	const duels = 1000
	random := rand.New(rand.NewPCG(1, 1))
	for _, chance := range []float64{0.5, 0.8, 0.97} {
		truth, held := *eloOf(chance), 0
		for range duels {
			outcomes := slices.Repeat([]outcome{loss}, 40)
			for i := range outcomes {
				if random.Float64() < chance {
					outcomes[i] = win
				}
			}
			if r := resultOf(gamesOf(outcomes)); (r.EloLow == nil || *r.EloLow <= truth) && (r.EloHigh == nil || truth <= *r.EloHigh) {
				held++
			}
		}
		if held < duels*93/100 {
			t.Errorf("at a score of %v it held %d times in %d", chance, held, duels)
		}
	}
}

func TestALostGameCanBePastedIntoARoom(t *testing.T) {
	got, _ := Duel{A: Bot(protocol.Easy), B: Bot("3"), Openings: []engine.Position{start(engine.Gomoku)}, Games: 4, AtOnce: 1, OnGame: func() {}}.Play(t.Context())
	var typed protocol.NewRoom
	json.Unmarshal(fmt.Appendf(nil, `{"variant":"gomoku","moves":%q}`, got.LostGame), &typed)
	if options, err := typed.Normalize(); err != nil || len(*options.Moves) < 8 {
		t.Errorf("got %q and %v, want the moves of a game that is all but over", got.LostGame, err)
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
