package migrations

// This file has the rules by which formats 1 to 5 worked out a finished tournament's table at each
// reading. Step 6 applies the rules once, and stores the table.

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
)

const oldBye, oldNobody = -1, -1

type oldTournament struct {
	Creator, Status string
	Settings        struct {
		Format   string
		Bronze   bool
		NoShowMS int64 `json:"no_show_ms"`
	}
	Paused, Abandoned bool
	Round, Starters   int
	Entrants          []struct {
		Withdrawn bool
		TakenOut  string `json:"taken_out"`
		NoShows   int    `json:"no_shows"`
	}
	matches []oldMatch
}

type oldMatch struct {
	Round, Winner int
	Players       [2]int
	Came          [2]bool
	Bronze        bool
	Decided       string
	Games         []struct {
		Winner      int
		AgreedEarly bool `json:"agreed_early"`
	}
}

type table6 struct {
	Rows   []row6 `json:"rows"`
	Podium []int  `json:"podium,omitempty"`
}

type row6 struct {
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

	showedUp, wonBronze  bool
	pairedIn, lastPaired int
}

func (t *oldTournament) isFormat1() bool { return t.Starters == 0 && t.Round > 0 }

func (t *oldTournament) readMatches(ctx context.Context, tx *sql.Tx, code string) (readable bool, err error) {
	rows, err := tx.QueryContext(ctx, `SELECT record FROM matches WHERE tournament = $1 ORDER BY number`, code)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	entered := func(number int) bool { return number >= 0 && number < len(t.Entrants) }
	for rows.Next() {
		var text string
		var m oldMatch
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		if !decode(text, &m) || !entered(m.Players[0]) || !m.isBye() && !entered(m.Players[1]) {
			return false, nil
		}
		t.matches = append(t.matches, m)
	}
	return true, rows.Err()
}

func (m oldMatch) isBye() bool { return m.Players[1] == oldBye }

func (m oldMatch) wasPlayed() bool {
	return !slices.Contains([]string{"bye", "no_show", "walkover"}, m.Decided)
}

func (m oldMatch) points(side int) float64 {
	switch {
	case m.Bronze:
	case m.Winner == side:
		return 1
	case m.Winner == oldNobody && m.wasPlayed():
		return 0.5
	}
	return 0
}

// eachResult calls visit for each player of each decided match. It skips an arena's matches that
// were not played and had no winner.
func (t *oldTournament) eachResult(rows []row6, visit func(row *row6, m oldMatch, side int)) {
	for _, m := range t.matches {
		void := t.Settings.Format == "arena" && m.Winner == oldNobody && !m.wasPlayed()
		for side, number := range m.Players {
			if m.Decided != "" && number != oldBye && !void {
				visit(&rows[number], m, side)
			}
		}
	}
}

func (t *oldTournament) table() table6 {
	rows := make([]row6, len(t.Entrants))
	for number, e := range t.Entrants {
		rows[number] = row6{Entrant: number, Withdrawn: e.Withdrawn, Unplaced: e.TakenOut != "" && !t.isFormat1(), showedUp: e.NoShows == 0}
	}
	t.eachResult(rows, (*row6).count)
	switch t.Settings.Format {
	case "arena":
		t.eachResult(rows, (*row6).scoreInArena)
	case "swiss":
		t.scoreSwiss(rows)
	case "knockout":
		t.scoreRounds(rows)
		t.knockOut(rows)
	default:
		t.scoreRounds(rows)
	}
	one := map[bool]int{true: 1}
	slices.SortStableFunc(rows, func(a, b row6) int {
		return cmp.Or(one[a.Unplaced]-one[b.Unplaced], cmp.Compare(b.Points, a.Points), one[b.wonBronze]-one[a.wonBronze],
			cmp.Compare(b.Buchholz, a.Buchholz), cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), b.GamesWon-a.GamesWon)
	})
	return table6{rows, t.podium(rows)}
}

func (row *row6) count(m oldMatch, side int) {
	for _, game := range m.Games {
		if game.Winner == side {
			row.GamesWon++
		}
	}
	row.showedUp, row.pairedIn, row.lastPaired = row.showedUp || m.Came[side], row.pairedIn+1, m.Round
	switch {
	case m.isBye():
		row.Byes++
	case !m.wasPlayed() && m.Winner == side:
		row.ForfeitsWon++
	case !m.wasPlayed():
		row.ForfeitsLost++
	case m.Winner == side:
		row.Wins++
	case m.Winner == oldNobody:
		row.Draws++
	default:
		row.Losses++
	}
}

func (row *row6) scoreInArena(m oldMatch, side int) {
	points := 2 * m.points(side)
	if m.Winner == oldNobody && len(m.Games) > 0 && m.Games[0].AgreedEarly {
		points = 0
	}
	if row.Streak >= 2 {
		points *= 2
	}
	row.Points, row.Streak = row.Points+points, row.Streak+1
	if m.Winner != side {
		row.Streak = 0
	}
}

func (row *row6) addPoints(m oldMatch, side int) { row.Points += m.points(side) }

func (t *oldTournament) scoreRounds(rows []row6) {
	t.eachResult(rows, (*row6).addPoints)
	t.eachResult(rows, func(row *row6, m oldMatch, side int) {
		if !m.isBye() {
			row.SonnebornBerger += m.points(side) * rows[m.Players[1-side]].Points
		}
	})
}

func (t *oldTournament) knockOut(rows []row6) {
	// A knockout that was abandoned in its semi-finals showed their losers as still in, for the
	// third place.
	semiFinals := t.Abandoned && t.Settings.Bronze && len(rows) >= 4 && 1<<t.Round < len(rows) && len(rows) <= 2<<t.Round
	t.eachResult(rows, func(row *row6, m oldMatch, side int) {
		row.Out, row.wonBronze = m.Winner != side || m.Bronze, m.Bronze && m.Winner == side
		row.Out = row.Out && (!semiFinals || m.Round != t.Round)
	})
}

func (t *oldTournament) scoreSwiss(rows []row6) {
	t.eachResult(rows, (*row6).addPoints)
	t.eachResult(rows, func(row *row6, m oldMatch, side int) {
		worth := row.Points
		switch {
		case t.isFormat1() && m.isBye():
			worth = 0
		case t.isFormat1() || m.wasPlayed():
			opponent := rows[m.Players[1-side]]
			worth = opponent.Points
			if opponent.Withdrawn && !t.isFormat1() {
				worth += float64(max(0, t.Round-opponent.lastPaired)) / 2
			}
		}
		row.Buchholz += worth
		row.SonnebornBerger += m.points(side) * worth
	})
	for i := 0; i < len(rows) && !t.isFormat1(); i++ {
		rows[i].Buchholz += float64(max(0, t.Round-rows[i].pairedIn)) * rows[i].Points
	}
}

func (t *oldTournament) podium(rows []row6) (podium []int) {
	for _, row := range rows {
		wonAPlace := !row.Out || len(podium) == 1 && row.Points == float64(t.Round-1) || len(podium) == 2 && row.wonBronze
		isThere := t.isFormat1() || !row.Withdrawn && row.showedUp && (row.Points > 0 || len(podium) > 0)
		if t.Abandoned || len(podium) == 3 || t.Settings.Format == "knockout" && (!wonAPlace || !isThere) {
			break
		}
		if isThere {
			podium = append(podium, row.Entrant)
		}
	}
	return podium
}
