package tournament

import "tttd/protocol"

// countGame adds a game to the match at an index, and decides the match if it can. The game's
// number, from 1, must be the next, so a repeat changes nothing.
func (r *record) countGame(index, number int, g game) {
	if m := r.Matches[index]; m.Decided != "" || len(m.Games) != number-1 {
		return
	}
	m := r.edit(index)
	m.Games = append(m.Games, g)
	if winner, how := r.decideByGames(m); how != "" {
		m.RoomOpen = false
		r.decide(index, winner, how)
	}
}

// decide ends a match, unless it has already ended. If the match must have a winner and has none,
// the lot decides: the entrant with the lower number wins.
func (r *record) decide(index int, winner side, how protocol.Decision) {
	if r.Matches[index].Decided != "" {
		return
	}
	m := r.edit(index)
	if winner == nobody && r.terms().eliminates {
		winner = sideThat(m.Players[0] < m.Players[1], m.Players[1] < m.Players[0])
	}
	m.Winner, m.Decided = winner, how
	// An arena scores games, so a match that is decided with no game gets an awarded game, which
	// the exports then count too.
	if r.isArena() && !m.isVoid() && len(m.Games) == 0 {
		m.Games = []game{{Winner: winner, Awarded: true}}
	}
}

// forfeit ends a match whose room has ended the game, as somebody did not come or did not move.
func (r *record) forfeit(index int, winner side) {
	m := r.edit(index)
	m.RoomOpen = false
	if m.Came == [2]bool{true, true} {
		r.decide(index, winner, protocol.DecidedByStalling)
		return
	}
	r.decide(index, winner, protocol.DecidedByNoShow)
	for s, number := range m.Players {
		if e := &r.Entrants[number]; !m.Came[s] {
			e.NoShows++
			r.schedule().noteAbsence(e)
		}
	}
}

func (r *record) noteArrivals(index int, came [2]bool) {
	m := r.edit(index)
	m.Came = came
	for s, number := range m.Players {
		if came[s] {
			r.Entrants[number].NoShows = 0
		}
	}
}

// awardWalkovers decides each unfinished match of the current round from which an entrant has
// withdrawn.
func (r *record) awardWalkovers() {
	for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
		m := r.Matches[index]
		if m.isBye() || m.Decided != "" {
			continue
		}
		firstLeft, secondLeft := r.Entrants[m.Players[0]].Withdrawn, r.Entrants[m.Players[1]].Withdrawn
		switch {
		case !firstLeft && !secondLeft:
		case r.terms().voidsNoShows && m.Came != [2]bool{true, true}:
			r.decide(index, nobody, protocol.DecidedByWalkover)
		default:
			r.decide(index, sideThat(!firstLeft, !secondLeft), protocol.DecidedByWalkover)
		}
	}
}

func (r *record) settle(number int, winner string) error {
	if number < 1 || number > r.matchCount() {
		return protocol.Errorf(protocol.CodeNotFound, "there is no such match")
	}
	index, isHere := r.indexOf(number)
	if !isHere || r.Matches[index].Decided != "" {
		return protocol.Errorf(protocol.CodeConflict, "that match is over")
	}
	m := r.Matches[index]
	s := sideThat(r.playerAt(m, 0).Player == winner, r.playerAt(m, 1).Player == winner)
	if s == nobody && (winner != "" || r.terms().eliminates) {
		return protocol.Errorf(protocol.CodeBadRequest, `"winner" must be one of the match's players`)
	}
	r.decide(index, s, protocol.DecidedByHost)
	return nil
}

// restartMatch clears a match's room and score. The match gets a new room when the record is saved.
func (r *record) restartMatch(index int) {
	m := r.Matches[index]
	r.Matches[index] = &match{Round: m.Round, Players: m.Players, Bronze: m.Bronze, Variant: m.Variant, EarlierRooms: m.rooms()}
}
