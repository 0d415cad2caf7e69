// Package rating rates players from their rated games, in each variant, and makes the leaderboards.
// The ratings are Glicko-2, as Mark Glickman describes them at glicko.net.
package rating

import "math"

// A strength is a player's rating, how uncertain that rating is, and how erratic the player is.
type strength struct{ rating, deviation, volatility float64 }

var newcomer = strength{1500, 350, 0.06}

// An outcome is a score of 1, 0.5 or 0 against an opponent.
type outcome struct {
	opponent strength
	score    float64
}

const (
	scale = 173.7178 // from the familiar scale to Glicko-2's own
	tau   = 0.5      // limits how fast volatility changes
)

// after returns the strength after the given results, which form one Glicko-2 rating period.
func (s strength) after(outcomes ...outcome) strength {
	phi := s.deviation / scale
	var information, surprise float64
	for _, o := range outcomes {
		weight := 1 / math.Sqrt(1+3*square(o.opponent.deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(s.rating-o.opponent.rating)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (o.score - expected)
	}
	volatility := nextVolatility(s.volatility, square(phi)+1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(square(phi)+square(volatility))+information)
	return strength{s.rating + scale*square(phi)*surprise, min(scale*phi, newcomer.deviation), volatility}
}

// nextVolatility returns a player's new volatility, which says how erratic they are. It solves step
// 5 of Glickman's paper on Glicko-2 by bisection.
func nextVolatility(volatility, variance, improvement float64) float64 {
	before := math.Log(square(volatility))
	low, high := before-20, before+20
	for high-low > 1e-9 {
		x := (low + high) / 2
		spread := variance + math.Exp(x)
		if math.Exp(x)*(square(improvement)-spread)/(2*square(spread)) > (x-before)/square(tau) {
			low = x
		} else {
			high = x
		}
	}
	return math.Exp(low / 2)
}

func square(x float64) float64 { return x * x }
