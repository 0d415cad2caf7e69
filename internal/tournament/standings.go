package tournament

import (
	"cmp"
	"slices"

	"tttd/protocol"
)

type standing struct {
	protocol.Standing
	number int
}

// standings returns the entrants, best first. The lot, which is their order in the record, splits the last ties.
func (r *record) standings() []standing {
	format := r.format()
	rows := make([]standing, len(r.Entrants))
	for number, e := range r.Entrants {
		rows[number] = standing{protocol.Standing{Player: e.Player, Name: e.Name, Withdrawn: e.Withdrawn}, number}
	}
	r.eachResult(func(m *match, s side) {
		row := &rows[m.Players[s]]
		row.Points += m.points(s)
		row.GamesWon += m.wins()[s]
		row.Out = format.eliminates() && m.Winner != s
	})
	r.eachResult(func(m *match, s side) {
		if !m.isBye() {
			format.addTieBreaks(&rows[m.Players[s]].Standing, m.points(s), rows[m.Players[1-s]].Points)
		}
	})
	slices.SortStableFunc(rows, func(a, b standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Buchholz, a.Buchholz),
			cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), cmp.Compare(b.GamesWon, a.GamesWon))
	})
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows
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
	case m.Winner == s:
		return 1
	case m.Winner == nobody && m.Decided != protocol.DecidedByNoShow && m.Decided != protocol.DecidedByWalkover:
		return 0.5
	}
	return 0
}
