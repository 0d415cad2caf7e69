package tournament

import (
	"context"

	"tttd/protocol"
)

// A Result is what one entrant has done in a finished tournament.
type Result struct {
	protocol.Player
	// Rank is 0 for somebody who has no place: they played no match, or were taken out.
	Rank     int
	Points   float64
	GamesWon int
	// IsSpare is set on the second entry of somebody who has played on two devices.
	IsSpare bool
}

// Results returns a finished tournament's entrants without their names, best first. It returns none
// for a tournament that has not finished, or was called off.
func (s *Records) Results(ctx context.Context, code string) ([]Result, error) {
	r, err := s.load(ctx, code)
	if err != nil || r.Final == nil || r.CalledOff {
		return nil, err
	}
	return r.results(), nil
}

func (r *record) results() []Result {
	results := make([]Result, len(r.Final.Rows))
	for i, row := range r.Final.Rows {
		e := r.Entrants[row.Entrant]
		results[i] = Result{Player: e.asPlayer(), Points: row.Points, GamesWon: row.GamesWon, IsSpare: e.IsSpare}
		if !row.Unplaced {
			results[i].Rank = i + 1
		}
	}
	return results
}

// A Feats is an entrant's [Result] with their name, and the best that they have done.
type Feats struct {
	Result
	LongestStreak int
	// Beaten is the best placed entrant whom they beat, and Upset how many places higher that one
	// has finished. Upset is 0 unless they have beaten somebody better placed.
	Beaten protocol.Player
	Upset  int
}

// Feats returns the feats of a finished tournament's entrants, best placed first. It returns none
// before the end.
func (s *Records) Feats(ctx context.Context, code string) ([]Feats, error) {
	r, names, err := s.loadNamed(ctx, code)
	if err != nil || r.Final == nil {
		return nil, err
	}
	careers, err := s.careersIn(ctx, r)
	if err != nil {
		return nil, err
	}
	ranks, results := r.Final.ranks(), r.results()
	all := make([]Feats, len(results))
	for i, result := range results {
		result.Name, result.Appearance = names[result.Player.Player].Text, names[result.Player.Player].Appearance
		all[i].Result = result
	}
	for i, row := range r.Final.Rows {
		c := careers[row.Entrant]
		all[i].LongestStreak = c.longestStreak
		if c.bestWin != nil {
			beatenRank := ranks[c.bestWin.opponentOf(row.Entrant)]
			all[i].Beaten, all[i].Upset = all[beatenRank-1].Player, max(0, i+1-beatenRank)
		}
	}
	return all, nil
}
