package tournament

import (
	"tttd/internal/tournament/pairing"
)

// In a round robin everybody meets everybody. Its schedule is fixed at the start.
type roundRobin struct{ league }

func (roundRobin) rounds(h *head) int { return pairing.RobinRounds(len(h.Entrants)) }

func (roundRobin) nextPairs(r *record) []pairing.Pair { return pairing.Robin(len(r.Entrants), r.Round) }

func (roundRobin) takesEntry(h *head, comingBack bool) bool {
	return comingBack && h.Round < h.rounds()
}
