//go:build ignore

// This program is run by scripts/duel-former, which puts the former bot in its place.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/engine"
	"tttd/internal/bot"
	former "tttd/internal/bot/duels/former"
	"tttd/protocol"
)

const (
	openingsFile        = "internal/bot/duels/openings.json"
	openings, trials    = 100, 6
	side, centre, reach = 15, 7*15 + 7, 3
	stones              = 5
)

var gomoku = engine.Rules{Variant: engine.Gomoku, First: engine.O}

// play returns O's score. The former bot has any side that is not today's.
func play(opening []int, today engine.Mark, each time.Duration, random *rand.Rand) float64 {
	p, err := engine.New(gomoku, opening...)
	for err == nil && p.Turn() != engine.None {
		choose := former.Choose
		if p.Turn() == today {
			choose = bot.Choose
		}
		p, err = p.Play(p.Turn(), choose(p, protocol.Hard, time.Now().Add(each), random))
	}
	if err != nil {
		log.Fatal(err)
	}
	outcome, _ := p.Outcome()
	switch outcome.Winner {
	case engine.O:
		return 1
	case engine.X:
		return 0
	}
	return 0.5
}

// balancedOpening tries random stones until the former bot, against itself, scores half with each side.
func balancedOpening(random *rand.Rand) []int {
	for {
		var moves []int
		for len(moves) < stones {
			if cell := centre + (random.IntN(2*reach+1)-reach)*side + random.IntN(2*reach+1) - reach; !slices.Contains(moves, cell) {
				moves = append(moves, cell)
			}
		}
		var scoreO, scoreX float64
		for scoreO+scoreX < trials && max(scoreO, scoreX) <= trials/2 {
			score := play(moves, engine.None, 2*time.Millisecond, random)
			scoreO, scoreX = scoreO+score, scoreX+1-score
		}
		if scoreO == scoreX {
			return moves
		}
	}
}

func inParallel[T any](n int, work func(i int, random *rand.Rand) T) []T {
	results := make([]T, n)
	var working errgroup.Group
	working.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		working.Go(func() error {
			results[i] = work(i, rand.New(rand.NewPCG(uint64(i), 0)))
			return nil
		})
	}
	_ = working.Wait() // none fails
	return results
}

func main() {
	each := flag.Duration("time", 100*time.Millisecond, "for a move")
	renew := flag.Bool("new-openings", false, "draw the openings again")
	flag.Parse()
	if *renew {
		drawn := inParallel(openings, func(_ int, random *rand.Rand) []int { return balancedOpening(random) })
		if err := os.WriteFile(openingsFile, protocol.Encode(drawn), 0o644); err != nil {
			log.Fatal(err)
		}
	}
	var all [][]int
	text, err := os.ReadFile(openingsFile)
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil {
		log.Fatal(err)
	}

	scores := inParallel(2*len(all), func(game int, random *rand.Rand) float64 {
		if game%2 == 0 {
			return play(all[game/2], engine.O, *each, random)
		}
		return 1 - play(all[game/2], engine.X, *each, random)
	})
	var bySide [2]float64
	results := map[float64]int{}
	for game, score := range scores {
		bySide[game%2] += 100 * score / float64(len(all))
		results[score]++
	}
	fmt.Printf("%.1f%% (+%d =%d −%d): %.0f%% as O, %.0f%% as X\n", (bySide[0]+bySide[1])/2, results[1], results[0.5], results[0], bySide[0], bySide[1])
}
