package duel

import (
	"math"
	"slices"
)

// An outcome is A's.
type outcome uint8

const (
	unplayed outcome = iota
	loss
	draw
	win
)

func (o outcome) score() float64 { return float64(o-loss) / 2 }

// A Result is A's. The true difference is within EloError of Elo, 19 times in 20.
type Result struct {
	Wins     int     `json:"wins"`
	Draws    int     `json:"draws"`
	Losses   int     `json:"losses"`
	Score    float64 `json:"score"`
	Elo      float64 `json:"elo"`
	EloError float64 `json:"elo_error"`
	// MoverScore is that of whichever player had the first move after the opening.
	MoverScore float64 `json:"mover_score"`
}

// Games counts those that were finished.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

func resultOf(outcomes []outcome) (r Result) {
	counts := map[outcome]int{}
	var pairs []float64
	for pair := range slices.Chunk(outcomes, 2) {
		var scores []float64
		for turn, o := range pair {
			if counts[o]++; o != unplayed {
				scores = append(scores, o.score())
				r.MoverScore += math.Abs(float64(turn) - o.score())
			}
		}
		if len(scores) > 0 {
			pairs = append(pairs, mean(scores))
		}
	}
	r.Wins, r.Draws, r.Losses = counts[win], counts[draw], counts[loss]
	games := float64(r.Games())
	if games == 0 {
		return r
	}
	r.Score, r.MoverScore = (float64(r.Wins)+float64(r.Draws)/2)/games, r.MoverScore/games
	// A clean sweep has no Elo, so it counts as if half a point had been dropped.
	score := min(max(r.Score, 0.5/max(games, 2)), 1-0.5/max(games, 2))
	r.Elo = math.Round(400*math.Log10(score/(1-score))) + 0 // never -0
	r.EloError = math.Round(1.96 * standardError(pairs) * 400 / (math.Ln10 * score * (1 - score)))
	return r
}

// standardError goes by pairs, as the two games of an opening are not independent.
// It adds a lost pair and a won one, so that a few equal results are not taken for certainty.
func standardError(pairs []float64) float64 {
	pairs = append(slices.Clone(pairs), 0, 1)
	middle, squares := mean(pairs), 0.0
	for _, score := range pairs {
		squares += (score - middle) * (score - middle)
	}
	return math.Sqrt(squares / float64(len(pairs)-1) / float64(len(pairs)))
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
