package tournament

import (
	"cmp"
	"slices"
	"time"

	"tttd/protocol"
)

const (
	// Each player opens once in a series, and once in a knockout's tie-break.
	seriesGames, tieBreakGames = 2, 2
	// After this many in a row, an entrant is taken to have gone home.
	noShowsToWithdraw = 2
)

// tieBreakClock has no increment, so the games are sure to end.
func (r *record) tieBreakClock() *protocol.TimeControl {
	options, initial := r.Settings.Options, 20*time.Second
	if options.Variant == protocol.Ultimate || options.Variant == protocol.Gomoku || options.Width*options.Height > 16 {
		initial = 90 * time.Second
	}
	clock := &protocol.TimeControl{InitialMS: initial.Milliseconds()}
	if options.Clock != nil {
		clock.InitialMS = min(clock.InitialMS, options.Clock.InitialMS)
	}
	return clock
}

// countGame adds a match's game with the given number, once, and decides the match if it can.
func (r *record) countGame(index, number int, g game) {
	m := &r.Matches[index]
	if m.Decided != "" || len(m.Games) != number-1 {
		return
	}
	m.Games = append(slices.Clip(m.Games), g)
	wins := m.wins()
	switch leader := ahead(wins[0], wins[1]); {
	case number != seriesGames && number != seriesGames+tieBreakGames:
	case leader != nobody || r.Settings.Format != protocol.Knockout:
		r.decide(index, leader, protocol.DecidedByGames)
	case number > seriesGames:
		var left [2]int64
		for _, g := range m.Games[seriesGames:] {
			left[0], left[1] = left[0]+g.LeftMS[0], left[1]+g.LeftMS[1]
		}
		if faster := ahead(left[0], left[1]); faster != nobody {
			r.decide(index, faster, protocol.DecidedByTime)
		} else {
			r.decide(index, nobody, protocol.DecidedByLot)
		}
	}
}

func ahead[T cmp.Ordered](first, second T) side {
	return [...]side{1, nobody, 0}[cmp.Compare(first, second)+1]
}

// decide ends a match, once. In a knockout somebody must go through, so for nobody the lot decides.
func (r *record) decide(index int, winner side, how protocol.Decision) {
	m := &r.Matches[index]
	if m.Decided != "" {
		return
	}
	if winner == nobody && r.Settings.Format == protocol.Knockout {
		winner = ahead(m.Players[1], m.Players[0])
	}
	m.Winner, m.Decided = winner, how
}

// forfeit ends a match in which somebody did not come, or did not move.
func (r *record) forfeit(index int, winner side) {
	m := r.Matches[index]
	if m.Decided != "" {
		return
	}
	r.decide(index, winner, protocol.DecidedByNoShow)
	for s, number := range m.Players {
		if e := &r.Entrants[number]; !m.Came[s] {
			e.NoShows++
			e.Withdrawn = e.Withdrawn || e.NoShows >= noShowsToWithdraw
		}
	}
}

func (r *record) noteArrivals(index int, came [2]bool) {
	r.Matches[index].Came = came
	for s, number := range r.Matches[index].Players {
		if came[s] {
			r.Entrants[number].NoShows = 0
		}
	}
}

func (r *record) awardWalkovers() {
	for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
		if m := r.Matches[index]; !m.isBye() {
			if stays := [2]bool{!r.Entrants[m.Players[0]].Withdrawn, !r.Entrants[m.Players[1]].Withdrawn}; !stays[0] || !stays[1] {
				r.decide(index, theOnly(stays), protocol.DecidedByWalkover)
			}
		}
	}
}

// theOnly returns the one side for which something holds, or nobody.
func theOnly(holds [2]bool) side {
	if holds[0] == holds[1] {
		return nobody
	}
	return slices.Index(holds[:], true)
}

func (r *record) settle(number int, winner string) error {
	if number < 1 || number > len(r.Matches) {
		return protocol.Errorf(protocol.CodeNotFound, "there is no such match")
	}
	m := r.Matches[number-1]
	if m.Decided != "" {
		return protocol.Errorf(protocol.CodeConflict, "that match is over")
	}
	s := theOnly([2]bool{r.playerAt(m, 0).Player == winner, r.playerAt(m, 1).Player == winner})
	if s == nobody && (winner != "" || r.Settings.Format == protocol.Knockout) {
		return protocol.Errorf(protocol.CodeBadRequest, `"winner" must be one of the match's players`)
	}
	r.decide(number-1, s, protocol.DecidedByHost)
	return nil
}

// points returns what a side got from a match that is over. If neither player came, neither gets any.
func (m match) points(s side) float64 {
	switch {
	case m.Winner == s:
		return 1
	case m.Winner == nobody && m.Decided != protocol.DecidedByNoShow && m.Decided != protocol.DecidedByWalkover:
		return 0.5
	}
	return 0
}

// replaceRoom starts a match afresh if its room was closed, or expired during a long pause.
func (r *record) replaceRoom(index int, lost string) {
	if m := &r.Matches[index]; m.Room == lost && m.Decided == "" {
		*m = match{Round: m.Round, Players: m.Players}
	} else if m.Room == lost {
		m.RoomOpen = false
	}
}
