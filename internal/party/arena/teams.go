package arena

import (
	"cmp"
	"slices"

	"tttd/protocol"
)

// TeamPoints adds up the points of a team's best members, or of all its members if best is 0.
func TeamPoints(members []float64, best int) (sum float64) {
	for _, points := range slices.Sorted(slices.Values(members))[max(0, len(members)-cmp.Or(best, len(members))):] {
		sum += points
	}
	return sum
}

// RankTeams returns the teams, best first. Teams with equal points share a rank. The three
// arguments are each in the order of the teams.
func RankTeams(names []string, points []float64, sizes []int) (teams []protocol.TeamStanding) {
	for team, name := range names {
		standing := protocol.TeamStanding{Team: team, Name: name, Points: points[team], Rank: 1, Members: sizes[team]}
		for _, others := range points {
			if others > standing.Points {
				standing.Rank++
			}
		}
		teams = append(teams, standing)
	}
	slices.SortStableFunc(teams, func(a, b protocol.TeamStanding) int { return a.Rank - b.Rank })
	return teams
}
