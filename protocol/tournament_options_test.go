package protocol

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestAnArenasVariantsAreReadAsTypedOrRefusedWithTheCause(t *testing.T) {
	for typed, want := range map[string]string{
		`"format":"arena","variants":["classic","vanishing"]`:                                     "classic 0 vanishing 0",
		`"format":"arena","variants":[" Gomoku","MISERE","gomoku"]`:                               "gomoku 0 misere 0 gomoku 0",
		`"format":"arena","variants":["vanishing","classic"],"options":{"variant":"gomoku"}`:      "vanishing 0 classic 0",
		`"format":"arena","variants":["classic","custom"],"options":{"width":5,"height":5,"k":4}`: "classic 0 custom 5",
		`"format":"arena","variants":[]`:                                                          "from 2 to 6",
		`"format":"arena","variants":["classic"]`:                                                 "from 2 to 6",
		`"format":"arena","variants":["classic"` + strings.Repeat(`,"misere"`, 6) + `]`:           "from 2 to 6",
		`"format":"arena","variants":["classic"," "]`:                                             "an empty name",
		`"format":"arena","variants":["classic","chess"]`:                                         `"variants"`,
		`"format":"swiss","variants":["classic","misere"]`:                                        `needs "format":"arena"`,
	} {
		var options TournamentOptions
		if err := json.Unmarshal([]byte("{"+typed+"}"), &options); err != nil {
			t.Fatal(err)
		}
		options, err := options.Normalize()
		if err != nil {
			if CodeOf(err) != CodeBadOptions || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", typed, err, want)
			}
			continue
		}
		var games []string
		for _, variant := range options.Variants {
			game, err := options.GameIn(variant).Normalize()
			if err != nil {
				t.Fatal(err)
			}
			games = append(games, fmt.Sprint(game.Variant, " ", game.Width))
		}
		if got := strings.Join(games, " "); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
