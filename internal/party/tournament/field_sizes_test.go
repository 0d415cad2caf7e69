//go:build !race

// These tests use one goroutine, and the race detector makes them ten times as slow. make test runs
// them without the detector.

package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

func TestEveryFieldSizeIsPairedToTheEnd(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for n := 2; n <= protocol.MaxEntrants; n++ {
		knockout := started(t, protocol.TournamentOptions{}, n)
		playOut(t, knockout, random, func() {})
		if table := knockout.standings(knockout.testNames()); played(knockout) != n-1 || table[0].Out || slices.ContainsFunc(table[1:], func(r protocol.Standing) bool { return !r.Out }) {
			t.Errorf("a knockout of %d had %d matches, and the table %v", n, played(knockout), table)
		}

		lengths := []int{pairing.KnockoutRounds(n)}
		// The long ones are slow, so the sizes in between are left out.
		if n <= 33 || n >= protocol.MaxEntrants-1 {
			lengths = append(lengths, (n+1)/2, min(n/2+2, n-1), n-1)
			robin := started(t, protocol.TournamentOptions{Format: protocol.RoundRobin}, n)
			playOut(t, robin, random, func() {})
			if played(robin) != n*(n-1)/2 {
				t.Errorf("a round robin of %d had %d matches", n, played(robin))
			}
		}
		for _, rounds := range lengths {
			swiss := started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: rounds}, n)
			playOut(t, swiss, random, func() {})
			if swiss.Round != rounds {
				t.Errorf("a Swiss of %d ended after %d of %d rounds", n, swiss.Round, rounds)
			}
		}
	}
}

func TestEveryFieldSizeSurvivesWithdrawalsAndLateEntries(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for n := 2; n <= protocol.MaxEntrants; n++ {
		for _, format := range []protocol.Format{protocol.Knockout, protocol.RoundRobin, protocol.Swiss} {
			r := started(t, protocol.TournamentOptions{Format: format}, n)
			oneIn := 12
			if format == protocol.RoundRobin {
				oneIn = 4 * n
			}
			playOut(t, r, random, func() {
				switch random.IntN(oneIn) {
				case 0:
					r.withdraw(r.Entrants[random.IntN(len(r.Entrants))].Player)
				case 1:
					if format == protocol.Swiss && len(r.Entrants) < n+3 {
						r.enter(fmt.Sprint("late", len(r.Entrants)))
					}
				}
			})
			if len(r.active()) > 2*r.Round+2 && r.Round < pairing.KnockoutRounds(n) {
				t.Errorf("%s of %d ended after %d rounds, with %d still in", format, n, r.Round, len(r.active()))
			}
		}
	}
}
