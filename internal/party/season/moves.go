package season

import (
	"context"
	"slices"

	"tttd/protocol"
)

// A Move is what one evening has done for a guest in their season.
type Move struct {
	// Gained is the evening's points, and Points and Rank are the guest's in the season now.
	Gained int `json:"gained"`
	Points int `json:"points"`
	Rank   int `json:"rank"`
	// Climbed is how many places the evening has moved the guest up, or down if it is negative. It
	// is left out for a newcomer to the table, and once a later evening has counted.
	Climbed *int `json:"climbed,omitempty"`
}

// MovesAt returns the move of each guest of an evening, by player id. It returns none until the
// evening has been counted in the season.
func (s *Seasons) MovesAt(ctx context.Context, evening string, season int) (map[string]Move, error) {
	table, err := s.Table(ctx, season)
	if err != nil {
		return nil, err
	}
	earned, err := s.Store.EarnedAt(ctx, evening, season)
	if err != nil {
		return nil, err
	}
	latest, err := s.Store.LatestCounted(ctx, season)
	if err != nil {
		return nil, err
	}
	gained := map[string]int{}
	for _, total := range earned {
		gained[total.Player] = total.Points
	}
	moves, before := map[string]Move{}, ranksWithout(gained, table.Standings)
	for _, row := range table.Standings {
		if gained[row.Player] == 0 {
			continue
		}
		move := Move{Gained: gained[row.Player], Points: row.Points, Rank: row.Rank}
		if rankBefore, wasThere := before[row.Player]; wasThere && latest == evening {
			move.Climbed = new(rankBefore - row.Rank)
		}
		moves[row.Player] = move
	}
	return moves, nil
}

// ranksWithout returns each player's rank in a table from which some points have been taken.
// Whoever is left with no points has no rank.
func ranksWithout(points map[string]int, rows []protocol.SeasonStanding) map[string]int {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].Points -= points[rows[i].Player]
	}
	rank(rows)
	ranks := map[string]int{}
	for _, row := range rows {
		if row.Points > 0 {
			ranks[row.Player] = row.Rank
		}
	}
	return ranks
}
