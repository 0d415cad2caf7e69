package tournament

import (
	"cmp"
	"slices"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

func (r *record) start(shuffle func(n int, swap func(i, j int))) error {
	switch {
	case r.Status != protocol.TournamentOpen:
		return errStarted
	case len(r.Entrants) < 2:
		return protocol.Errorf(protocol.CodeConflict, "a tournament needs at least two entrants")
	}
	shuffle(len(r.Entrants), func(i, j int) { r.Entrants[i], r.Entrants[j] = r.Entrants[j], r.Entrants[i] })
	r.Status = protocol.TournamentRunning
	r.nextRound()
	return nil
}

func (r *record) rounds() int {
	n := len(r.Entrants)
	switch {
	case r.Status == protocol.TournamentFinished:
		return r.Round
	case r.Settings.Format == protocol.RoundRobin:
		return pairing.RobinRounds(n)
	case r.Settings.Format == protocol.Swiss:
		return max(0, min(cmp.Or(r.Settings.Rounds, pairing.KnockoutRounds(n)), n-1))
	}
	return pairing.KnockoutRounds(n)
}

func (r *record) roundOver() bool {
	return !slices.ContainsFunc(r.currentMatches(), func(m match) bool { return m.Decided == "" || m.RoomOpen })
}

// nextRound adds the next round's matches, without rooms, or ends the tournament.
func (r *record) nextRound() {
	pairs := r.nextPairs()
	if pairs == nil {
		r.Status, r.Paused = protocol.TournamentFinished, false
		return
	}
	r.Round++
	for _, pair := range pairs {
		m := match{Round: r.Round, Players: pair}
		if m.isBye() && r.Entrants[pair[0]].Withdrawn && r.Settings.Format != protocol.Knockout {
			continue
		} else if m.isBye() {
			m.Decided = protocol.DecidedByBye
		}
		r.Matches = append(r.Matches, m)
	}
	r.awardWalkovers()
}

func (r *record) nextPairs() []pairing.Pair {
	switch {
	case r.Round >= r.rounds():
		return nil
	case r.Settings.Format == protocol.RoundRobin:
		return pairing.Robin(len(r.Entrants), r.Round)
	case r.Settings.Format == protocol.Swiss:
		field := pairing.Field{Rounds: r.rounds()}
		for _, row := range r.table() {
			if !row.Withdrawn {
				field.Ranked = append(field.Ranked, row.number)
			}
		}
		for _, m := range r.Matches {
			field.Played = append(field.Played, m.Players)
		}
		return pairing.Swiss(field)
	case r.Round == 0:
		return pairing.Bracket(len(r.Entrants))
	}
	var winners []int
	for _, m := range r.currentMatches() {
		winners = append(winners, m.Players[m.Winner])
	}
	return pairing.Neighbours(winners)
}
