package tournament

import (
	"context"
	"slices"

	"tttd/internal/party/arena"
	"tttd/internal/people/player"
	"tttd/protocol"
)

// MoveToTeam puts an entrant in another team. It fails with conflict if the entrant has played, so
// that no points change sides.
func (s *Service) MoveToTeam(ctx context.Context, code string, c player.Caller, id string, team *int) error {
	return s.manage(ctx, code, c, func(r *record) error {
		number, err := r.entrantToChange(id)
		if err != nil {
			return err
		}
		hasPlayed := func(m *match) bool { return m.sideOf(number) != nobody && (m.Decided == "" || !m.isVoid()) }
		if r.pastResults()[number].matches() > 0 || slices.ContainsFunc(r.Matches, hasPlayed) {
			return &protocol.Error{Code: protocol.CodeConflict, Reason: "has_played", Message: "somebody who has played stays in their team"}
		}
		return r.putInTeam(number, team)
	})
}

func (h *head) putInTeam(number int, team *int) error {
	if team == nil || *team < 0 || *team >= len(h.Settings.Teams) {
		return protocol.Errorf(protocol.CodeBadRequest, `"team" counts from 0, and this tournament has %d teams`, len(h.Settings.Teams))
	}
	h.Entrants[number].Team = *team
	return nil
}

// teamSizes counts each team's members who have not withdrawn. A tournament without teams counts as
// a single team.
func (h *head) teamSizes() []int {
	sizes := make([]int, max(1, len(h.Settings.Teams)))
	for _, e := range h.Entrants {
		sizes[e.Team] += oneIf[!e.Withdrawn]
	}
	return sizes
}

func (h *head) smallestTeam() int {
	sizes := h.teamSizes()
	return slices.Index(sizes, slices.Min(sizes))
}

func (h *head) teamOf(number int) *int {
	if h.Settings.Teams == nil {
		return nil
	}
	return new(h.Entrants[number].Team)
}

// teamPoints returns each team's points, in the order of the teams. Members who have left or were
// taken out still count, so that nobody can lower a team's score.
func (h *head) teamPoints(rows []standing) (sums []float64) {
	for team := range h.Settings.Teams {
		var members []float64
		for _, row := range rows {
			if h.Entrants[row.Entrant].Team == team {
				members = append(members, row.Points)
			}
		}
		sums = append(sums, arena.TeamPoints(members, h.Settings.TeamBest))
	}
	return sums
}

func (h *head) teamStandings(points []float64) []protocol.TeamStanding {
	return arena.RankTeams(h.Settings.Teams, points, h.teamSizes())
}
