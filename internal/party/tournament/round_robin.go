package tournament

import (
	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

// roundRobin is the [roundFormat] in which everybody meets everybody. All its pairings are fixed at
// the start.
type roundRobin struct{}

func (roundRobin) rounds(h *head) int { return pairing.RobinRounds(len(h.Entrants)) }

func (roundRobin) nextPairs(r *record) []pairing.Pair { return pairing.Robin(len(r.Entrants), r.Round) }

func (roundRobin) takesEntry(h *head, comingBack bool) bool {
	return comingBack && h.Round < h.rounds()
}

func (roundRobin) score(r *record, rows []standing) { r.scoreByMatches(rows) }

func (roundRobin) mostBotMatches(_ *head, bots int) int { return pairsAmong(bots) }

// nextOpponents returns the player id of each entrant's next opponent, by entrant number. It is
// empty except in a round robin, as no other format knows the opponents before a round is over.
func (r *record) nextOpponents() map[int]string {
	next := map[int]string{}
	if r.Settings.Format == protocol.RoundRobin && r.Status == protocol.TournamentRunning && r.Round < r.rounds() {
		for _, pair := range (roundRobin{}).nextPairs(r) {
			if pair[1] != pairing.Bye {
				next[pair[0]], next[pair[1]] = r.Entrants[pair[1]].Player, r.Entrants[pair[0]].Player
			}
		}
	}
	return next
}
