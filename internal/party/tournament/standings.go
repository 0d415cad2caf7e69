package tournament

import (
	"cmp"
	"slices"

	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

// A table is a tournament's standings, best first. Its JSON is part of the storage format.
type table struct {
	Rows []standing `json:"rows"`
	// Podium has the entrant numbers of the champion, if there is a champion, and of up to two
	// runners-up.
	Podium []int `json:"podium,omitempty"`
	// TeamPoints is in the order of the teams.
	TeamPoints []float64 `json:"team_points,omitempty"`
}

// A standing is what an entrant has earned. Its fields are those of [protocol.Standing].
type standing struct {
	Entrant         int     `json:"entrant"`
	Points          float64 `json:"points,omitempty"`
	Buchholz        float64 `json:"buchholz,omitempty"`
	SonnebornBerger float64 `json:"sonneborn_berger,omitempty"`
	GamesWon        int     `json:"games_won,omitempty"`
	Wins            int     `json:"wins,omitempty"`
	Draws           int     `json:"draws,omitempty"`
	Losses          int     `json:"losses,omitempty"`
	ForfeitsWon     int     `json:"forfeits_won,omitempty"`
	ForfeitsLost    int     `json:"forfeits_lost,omitempty"`
	Byes            int     `json:"byes,omitempty"`
	Streak          int     `json:"streak,omitempty"`
	Out             bool    `json:"out,omitempty"`
	Withdrawn       bool    `json:"withdrawn,omitempty"`
	Unplaced        bool    `json:"unplaced,omitempty"`

	cameToAMatch, wonBronze bool
}

// table returns the final table, or else the standings so far.
func (r *record) table() table {
	if r.Final != nil {
		return *r.Final
	}
	rows := r.rank()
	return table{Rows: rows, TeamPoints: r.teamPoints(rows)}
}

// finalTable works out the table and the podium of a tournament that has just finished. There is no
// podium if the tournament was abandoned, or nobody scored.
func (r *record) finalTable() *table {
	final := &table{Rows: r.rank()}
	final.TeamPoints = r.teamPoints(final.Rows)
	if r.Abandoned || len(final.Rows) == 0 || final.Rows[0].Points == 0 {
		return final
	}
	for _, row := range final.Rows[:min(len(final.Rows), r.podiumPlaces())] {
		if !row.Unplaced {
			final.Podium = append(final.Podium, row.Entrant)
		}
	}
	return final
}

// podiumPlaces returns the size of the podium. A knockout has no third place unless a match is
// played for it.
func (h *head) podiumPlaces() int {
	if h.terms().eliminates && !h.playsForBronze() {
		return 2
	}
	return 3
}

// oneIf turns true into 1, and false into 0.
var oneIf = map[bool]int{true: 1}

// rank returns the standings, best first. It leaves the last ties to the lot, which is the
// entrants' order in the record.
func (r *record) rank() []standing {
	rows := r.pastResults()
	for _, m := range r.Matches {
		r.addToResults(rows, m)
	}
	for number, e := range r.Entrants {
		row := &rows[number]
		row.Entrant, row.Withdrawn = number, e.Withdrawn
		row.Unplaced = e.TakenOut != "" || r.Status == protocol.TournamentFinished && !row.cameToAMatch
	}
	r.schedule().score(r, rows)
	slices.SortStableFunc(rows, func(a, b standing) int {
		return cmp.Or(oneIf[a.Unplaced]-oneIf[b.Unplaced], cmp.Compare(b.Points, a.Points),
			oneIf[b.cameToAMatch]-oneIf[a.cameToAMatch], oneIf[b.wonBronze]-oneIf[a.wonBronze],
			cmp.Compare(b.Buchholz, a.Buchholz), cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), cmp.Compare(b.GamesWon, a.GamesWon))
	})
	return rows
}

func (h *head) addToResults(rows []standing, m *match) {
	for s, number := range m.Players {
		if m.Decided == "" || number == pairing.Bye {
			continue
		}
		if !h.terms().voidsNoShows || !m.isVoid() {
			rows[number].count(m, s)
		}
		// In a knockout, whoever is left when their opponent withdraws has won that round, and had
		// no time to come.
		if e := h.Entrants[number]; h.terms().eliminates && m.Decided == protocol.DecidedByWalkover && !e.Withdrawn && e.NoShows == 0 {
			rows[number].cameToAMatch = true
		}
	}
}

func (row standing) matches() int {
	return row.Wins + row.Draws + row.Losses + row.ForfeitsWon + row.ForfeitsLost
}

func (row *standing) count(m *match, s side) {
	row.GamesWon += m.wins()[s]
	row.cameToAMatch = row.cameToAMatch || m.Came[s] || m.wasPlayed()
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

// podium returns the first three places. It is empty until the tournament has finished.
func (h *head) podium() (podium []protocol.Player) {
	if h.Final == nil {
		return nil
	}
	for _, number := range h.Final.Podium {
		podium = append(podium, h.Entrants[number].asPlayer())
	}
	return podium
}

// wasPlayed reports whether a match that is over was played or settled, and did not end in a bye or
// a forfeit.
func (m *match) wasPlayed() bool {
	switch m.Decided {
	case protocol.DecidedByBye, protocol.DecidedByNoShow, protocol.DecidedByStalling, protocol.DecidedByWalkover:
		return false
	}
	return true
}

// isVoid reports whether a match that is over gave nobody anything.
func (m *match) isVoid() bool { return m.Winner == nobody && !m.wasPlayed() }
