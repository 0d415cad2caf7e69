package room

// A score belongs to a pair of players, in whichever seats they sit.

import (
	"slices"

	"tttd/protocol"
)

// pairsKept is enough for every pair of eight friends.
const pairsKept = 28

type pairScore struct {
	Players protocol.Sides[string] `json:"players"`
	Score   protocol.Score         `json:"score"`
}

func (p pairScore) swapped() pairScore {
	return pairScore{protocol.Sides[string]{O: p.Players.X, X: p.Players.O}, protocol.Score{O: p.Score.X, X: p.Score.O, Draws: p.Score.Draws}}
}

func (r Record) scoreOf(players protocol.Sides[string]) protocol.Score {
	for _, p := range r.Scores {
		if p.Players == players {
			return p.Score
		}
		if p.swapped().Players == players {
			return p.swapped().Score
		}
	}
	return protocol.Score{}
}

// score is that of the two who are seated. It stays on show when one of them leaves, until somebody else sits down.
func (s state) score() protocol.Score {
	if s.IsNewcomer(protocol.O) || s.IsNewcomer(protocol.X) {
		return s.scoreOf(s.SeatedIDs())
	}
	return s.scoreOf(s.Finishers)
}

// count adds a result to the score of the two who are seated.
func (d *Draft) addToScore(result protocol.Result) {
	seated := d.SeatedIDs()
	d.Finishers = seated
	if result.Reason == protocol.ReasonAborted {
		return
	}
	counted := pairScore{seated, d.scoreOf(seated)}
	switch result.Winner {
	case protocol.O:
		counted.Score.O++
	case protocol.X:
		counted.Score.X++
	default:
		counted.Score.Draws++
	}
	others := slices.DeleteFunc(slices.Clone(d.Scores), func(p pairScore) bool { return p.Players == seated || p.swapped().Players == seated })
	d.Scores = append([]pairScore{counted}, others[:min(len(others), pairsKept-1)]...)
}

// ReplaceInScores gives one player's scores and last result to another.
func (r *Record) ReplaceInScores(from, to string) {
	replaced := func(players protocol.Sides[string]) protocol.Sides[string] {
		for _, mark := range marks {
			if players.Of(mark) == from {
				players = players.With(mark, to)
			}
		}
		return players
	}
	r.Finishers, r.Scores = replaced(r.Finishers), slices.Clone(r.Scores)
	for i, p := range r.Scores {
		r.Scores[i].Players = replaced(p.Players)
	}
}
