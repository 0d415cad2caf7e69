package room

// A score belongs to a pair of players, in whichever seats they sit.

import (
	"slices"

	"tttd/protocol"
)

// pairsKept is how many pairs' scores a room remembers: enough for every pair of eight friends.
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

// score returns the score between the two seated players. When one of them leaves, their score
// stays on show until somebody else sits down.
func (s state) score() protocol.Score {
	if s.IsNewcomer(protocol.O) || s.IsNewcomer(protocol.X) {
		return s.scoreOf(s.SeatedIDs())
	}
	return s.scoreOf(s.Finishers)
}

// addToScore adds a result to the score of the two seated players, and notes them as the Finishers.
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

// ReplaceInScores replaces one player id with another in the record's Scores and Finishers.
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
