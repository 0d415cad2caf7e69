package tournament

import (
	"cmp"
	"slices"

	"tttd/protocol"
)

const podiumPlaces = 3

type standing struct {
	protocol.Standing
	number int
	// Those who were taken out come last. Of two with the same points, the winner of the match for third place comes first.
	takenOut, wonBronze bool
	// showedUp is false for somebody who was called, and never came.
	showedUp bool
}

// standings returns the entrants, best first. The lot, which is their order in the record, splits the last ties.
func (r *record) standings() []standing {
	rows := make([]standing, len(r.Entrants))
	for number, e := range r.Entrants {
		rows[number] = standing{
			Standing: protocol.Standing{Player: e.Player, Name: e.Name, Withdrawn: e.Withdrawn, Resting: e.Resting, Bot: e.Bot, Program: e.Program},
			number:   number, takenOut: e.TakenOut != "" && !r.fromFirstRelease(), showedUp: e.NoShows == 0,
		}
	}
	r.eachResult(func(m *match, s side) {
		if !r.isArena() || !m.isVoid() {
			rows[m.Players[s]].count(m, s)
		}
	})
	r.format().score(r, rows)
	slices.SortStableFunc(rows, func(a, b standing) int {
		return cmp.Or(trueFirst(b.takenOut, a.takenOut), cmp.Compare(b.Points, a.Points), trueFirst(a.wonBronze, b.wonBronze),
			cmp.Compare(b.Buchholz, a.Buchholz), cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), cmp.Compare(b.GamesWon, a.GamesWon))
	})
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (row *standing) count(m *match, s side) {
	row.GamesWon += m.wins()[s]
	row.showedUp = row.showedUp || m.Came[s]
	switch {
	case m.isBye():
		row.Byes++
	case !m.wasPlayed() && m.Winner == s:
		row.ForfeitsWon++
	case !m.wasPlayed():
		row.ForfeitsLost++
	case m.Winner == s:
		row.Wins++
	case m.Winner == nobody:
		row.Draws++
	default:
		row.Losses++
	}
}

func (r *record) addPoints(rows []standing) {
	r.eachResult(func(m *match, s side) { rows[m.Players[s]].Points += m.points(s) })
}

// podium returns the champion and up to two more, or nobody. Whoever has left, or never came, has no place on it.
func (r *record) podium(standings []standing) (podium []protocol.Player) {
	if r.Status != protocol.TournamentFinished || r.Abandoned {
		return nil
	}
	knockout := r.format().eliminates()
	for _, row := range standings {
		// A knockout's places are won in certain matches, so nobody moves up into one.
		wonAPlace := !row.Out || len(podium) == 1 && row.Points == float64(r.Round-1) || len(podium) == 2 && row.wonBronze
		isThere := r.fromFirstRelease() || !row.Withdrawn && row.showedUp && (row.Points > 0 || len(podium) > 0)
		if len(podium) == podiumPlaces || knockout && (!wonAPlace || !isThere) {
			break
		}
		if isThere {
			podium = append(podium, r.Entrants[row.number].asPlayer())
		}
	}
	return podium
}

func (r *record) eachResult(visit func(*match, side)) {
	for _, m := range r.Matches {
		if m.Decided == "" {
			continue
		}
		visit(m, 0)
		if !m.isBye() {
			visit(m, 1)
		}
	}
}

// points returns what a side got from a match that is over. If neither player came, neither gets any.
func (m *match) points(s side) float64 {
	switch {
	case m.Bronze:
	case m.Winner == s:
		return 1
	case m.Winner == nobody && m.wasPlayed():
		return 0.5
	}
	return 0
}

func (m *match) wasPlayed() bool {
	return m.Decided != protocol.DecidedByBye && m.Decided != protocol.DecidedByNoShow && m.Decided != protocol.DecidedByWalkover
}

// isVoid reports whether a match that is over gave nobody anything.
func (m *match) isVoid() bool { return m.Winner == nobody && !m.wasPlayed() }
