// Command openings prints balanced openings of gomoku or ultimate, for the books in
// internal/bots/search/openings. A run for gomoku takes a quarter of an hour.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

// wanted is how many openings to find for each variant.
var wanted = map[engine.Variant]int{engine.Gomoku: 10, engine.Ultimate: 16}

// never is a deadline that no search reaches.
var never = time.Now().Add(24 * time.Hour)

func main() {
	variant := engine.Variant(os.Args[len(os.Args)-1])
	isBalanced := map[engine.Variant]func(engine.Position, *rand.Rand) bool{engine.Gomoku: isBalancedInPlay, engine.Ultimate: isBalancedBySearch}[variant]
	start, err := engine.New(engine.Rules{Variant: variant})
	if err != nil || isBalanced == nil {
		log.Fatal("usage: openings gomoku|ultimate")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for found := 0; found < wanted[variant]; {
		if p := search.RandomOpening(start, random); isBalanced(p, random) {
			fmt.Println(p.Names())
			found++
		}
	}
}

func isBalancedBySearch(p engine.Position, random *rand.Rand) bool {
	return math.Abs(search.Chance(p, never, random)-0.5) < 0.02
}

// isBalancedInPlay has bots play a position out many times, and reports whether both sides score
// about half. Gomoku needs this, as its search is a poor judge of a quiet position. The cheap
// trials come first.
func isBalancedInPlay(p engine.Position, random *rand.Rand) bool {
	for _, trial := range []struct {
		level  protocol.Level
		games  int
		leeway float64
	}{{"6", 8, 0.25}, {"6", 24, 0.15}, {"7", 12, 0.17}, {"7", 40, 0.18}} {
		score := 0.0
		for range trial.games {
			score += playOut(p, trial.level, random)
		}
		if math.Abs(score/float64(trial.games)-0.5) > trial.leeway {
			return false
		}
	}
	return true
}

// playOut has a bot play both sides to the end, and returns the score of the side that was to move:
// 1, 0.5 or 0.
func playOut(p engine.Position, level protocol.Level, random *rand.Rand) float64 {
	mover := p.Turn()
	for p.Turn() != engine.None {
		// Choose returns a legal move
		p, _ = p.Play(p.Turn(), search.Choose(p, level, never, random))
	}
	outcome, _ := p.Outcome()
	return map[engine.Mark]float64{mover: 1, engine.None: 0.5}[outcome.Winner]
}
