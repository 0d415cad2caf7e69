package duel

import (
	"math"
	"slices"

	"tttd/engine"
)

// An outcome is how a game ended for player A.
type outcome uint8

const (
	unplayed outcome = iota
	loss
	draw
	win
)

func (o outcome) score() float64 { return float64(o-loss) / 2 }

// A playedGame is what is kept of one game of a duel.
type playedGame struct {
	outcome
	// byFault is set if the loser gave no legal move.
	byFault bool
	// beforeEnd is the position before the last move, or the position in which the loser failed.
	beforeEnd engine.Position
}

// A Result sums up a duel from the view of player A. Score is A's share of the points, from 0 to 1.
type Result struct {
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Score  float64 `json:"score"`
	// Elo is how much stronger A is than B, and EloLow to EloHigh is its 95% confidence interval.
	// Each of the three is nil if it is infinite.
	Elo     *float64 `json:"elo"`
	EloLow  *float64 `json:"elo_low"`
	EloHigh *float64 `json:"elo_high"`
	// OpeningsRepeated is set if there were too few openings for the games. If neither player uses
	// chance, games were then repeated, and the interval is too narrow.
	OpeningsRepeated bool `json:"openings_repeated"`
	// WinsByFault and LossesByFault count the games in which the loser crashed, or gave no legal
	// move.
	WinsByFault   int `json:"wins_by_fault"`
	LossesByFault int `json:"losses_by_fault"`
	// MoverScore is the score, from 0 to 1, of whichever player moved first after the opening.
	MoverScore float64 `json:"mover_score"`
	// LostGame has the moves of the first game that A lost, without the move that ended it, so that
	// a room can begin from them.
	LostGame string `json:"lost_game,omitempty"`
}

// Games returns the number of games that were finished.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

// resultOf sums up a duel's games, which come in pairs that share an opening.
func resultOf(all []playedGame) (r Result) {
	counts, faults := map[outcome]int{}, map[outcome]int{}
	var pairs []float64
	for pair := range slices.Chunk(all, 2) {
		var scores []float64
		for turn, game := range pair {
			if game.outcome == unplayed {
				continue
			}
			counts[game.outcome]++
			scores = append(scores, game.score())
			r.MoverScore += math.Abs(float64(turn) - game.score())
			if game.byFault {
				faults[game.outcome]++
			}
			if game.outcome == loss && r.LostGame == "" {
				r.LostGame = game.beforeEnd.Names()
			}
		}
		if len(scores) > 0 {
			pairs = append(pairs, mean(scores))
		}
	}
	r.Wins, r.Draws, r.Losses = counts[win], counts[draw], counts[loss]
	r.WinsByFault, r.LossesByFault = faults[win], faults[loss]
	games := float64(r.Games())
	if games == 0 {
		return r
	}
	r.Score, r.MoverScore = (float64(r.Wins)+float64(r.Draws)/2)/games, r.MoverScore/games
	low, high := wilsonInterval(r.Score, effectiveGames(pairs))
	r.Elo, r.EloLow, r.EloHigh = eloOf(r.Score), eloOf(low), eloOf(high)
	return r
}

// eloOf returns the Elo difference that a score implies. It returns nil for a score of 0 or 1,
// where the difference is infinite.
func eloOf(score float64) *float64 {
	const rounding = 1e-9
	if score < rounding || score > 1-rounding {
		return nil
	}
	return new(math.Round(400*math.Log10(score/(1-score))) + 0) // never -0
}

// wilsonInterval returns the 95% confidence interval of a score from so many independent games. The
// interval stays within 0 and 1.
func wilsonInterval(score, games float64) (low, high float64) {
	const z = 1.96
	middle := score + z*z/(2*games)
	reach := z * math.Sqrt(score*(1-score)/games+z*z/(4*games*games))
	return (middle - reach) / (1 + z*z/games), (middle + reach) / (1 + z*z/games)
}

// effectiveGames returns the effective sample size of the scores of pairs of games: how many
// independent games, each won or lost, would say as much. The two games of an opening are not
// independent, and a draw varies less than a win or a loss. It adds a lost pair and a won pair, so
// that a few equal results are not taken for certainty.
func effectiveGames(pairs []float64) float64 {
	padded := append(slices.Clone(pairs), 0, 1)
	middle, squares := mean(padded), 0.0
	for _, score := range padded {
		squares += (score - middle) * (score - middle)
	}
	variance := squares / float64(len(padded))
	return float64(len(pairs)) * middle * (1 - middle) / variance
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
