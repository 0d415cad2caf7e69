package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"tttd/internal/bots/load"
)

// A turn is how long one build is under load before the other is. Turns are short, so that the
// machine's drift falls on both builds alike.
const turn, turnsARound = 250 * time.Millisecond, 12

// weigh prints how much more CPU a move costs in another build of tttd than in ourBuild, as a
// percentage with its standard error.
func weigh(other string, rounds, rate int) error {
	var ratios []float64
	for round := range rounds {
		// The builds swap places in every round, in case going first costs something.
		builds, oursAt := []string{ourBuild, other}, round%2
		if oursAt == 1 {
			slices.Reverse(builds)
		}
		spent, err := weighOnce(context.Background(), builds, rate)
		if err != nil {
			return err
		}
		ratios = append(ratios, spent[1-oursAt]/spent[oursAt])
	}
	mean, standardError := meanOf(ratios)
	fmt.Printf("%s: %+.1f%% ± %.1f CPU a move\n", other, 100*(mean-1), 100*standardError)
	return nil
}

// weighOnce returns the CPU that a move costs in each of two builds, in seconds.
func weighOnce(ctx context.Context, builds []string, rate int) (spent [2]float64, err error) {
	var servers []*running
	var fleets []*load.Fleet
	for _, binary := range builds {
		server, err := tttdBuild(binary).start()
		if err != nil {
			return spent, err
		}
		defer server.stop()
		fleet, err := gather(ctx, server, 200, 0)
		if err != nil {
			return spent, err
		}
		defer fleet.Close()
		servers, fleets = append(servers, server), append(fleets, fleet)
	}

	// CPU is counted over the whole round, so that work which a build puts off until the other
	// build's turn is not missed.
	const warmUpTurns = 2
	var before [2]time.Duration
	var moves [2]int
	for number := range warmUpTurns + turnsARound {
		for i, server := range servers {
			if number == warmUpTurns {
				before[i], moves[i] = server.cpu(), 0
			}
			result, _, err := play(ctx, server, fleets[i], rate, turn)
			if err != nil {
				return spent, err
			}
			moves[i] += result.Moves
		}
	}
	time.Sleep(turn)
	for i, server := range servers {
		spent[i] = (server.cpu() - before[i]).Seconds() / float64(moves[i])
	}
	return spent, nil
}

func meanOf(values []float64) (mean, standardError float64) {
	count := float64(len(values))
	for _, value := range values {
		mean += value / count
	}
	squares := 0.0
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return mean, math.Sqrt(squares / (count - 1) / count)
}
