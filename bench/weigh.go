package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"tttd/internal/bots/load"
)

// The turns are short, so that the machine's drift falls on both builds alike.
const turn, turnsARound = 250 * time.Millisecond, 12

// weigh says how much more CPU a move costs in another build of tttd than in ours.
func weigh(other string, rounds, rate int) error {
	var ratios []float64
	for range rounds {
		ratio, err := weighOnce(context.Background(), other, rate)
		if err != nil {
			return err
		}
		ratios = append(ratios, ratio)
	}
	mean, standardError := meanOf(ratios)
	fmt.Printf("%s: %+.1f%% ± %.1f CPU a move\n", other, 100*(mean-1), 100*standardError)
	return nil
}

func weighOnce(ctx context.Context, other string, rate int) (ratio float64, err error) {
	var servers []*running
	var fleets []*load.Fleet
	for _, binary := range []string{ourBuild, other} {
		server, err := tttdBuild(binary).start()
		if err != nil {
			return 0, err
		}
		defer server.stop()
		fleet, err := gather(ctx, server, 200, 0)
		if err != nil {
			return 0, err
		}
		defer fleet.Close()
		servers, fleets = append(servers, server), append(fleets, fleet)
	}

	const warmUpTurns = 2
	var spent [2]float64
	for number := range warmUpTurns + turnsARound {
		for i, server := range servers {
			_, cpu, err := play(ctx, server, fleets[i], rate, turn)
			if err != nil {
				return 0, err
			}
			if number >= warmUpTurns {
				spent[i] += cpu
			}
		}
	}
	return spent[1] / spent[0], nil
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
