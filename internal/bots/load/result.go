package load

import (
	"slices"
	"time"
)

// A Result is what one call of [Fleet.Play] has measured.
type Result struct {
	Moves          int     `json:"moves"`
	MovesPerSecond float64 `json:"moves_per_second"`
	// The time from when a move was due until the opponent saw it, and until every member had.
	ToOpponent Percentiles `json:"to_opponent_ms"`
	ToEveryone Percentiles `json:"to_everyone_ms"`
}

// Percentiles sums up a set of latencies, in milliseconds.
type Percentiles struct {
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
	P999 float64 `json:"p99.9"`
}

// samples has the latency of each move: to the opponent, and to the last member who saw it.
type samples struct{ opponent, everyone []time.Duration }

func (s samples) result(elapsed time.Duration) Result {
	moves := len(s.opponent)
	return Result{moves, float64(moves) / elapsed.Seconds(), percentilesOf(s.opponent), percentilesOf(s.everyone)}
}

func percentilesOf(times []time.Duration) Percentiles {
	if len(times) == 0 {
		return Percentiles{}
	}
	slices.Sort(times)
	at := func(perMille int) float64 {
		return float64(times[(len(times)*perMille+999)/1000-1].Microseconds()) / 1000
	}
	return Percentiles{at(500), at(990), at(999)}
}
