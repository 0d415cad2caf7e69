package tournament

import (
	"cmp"
	"slices"

	"tttd/protocol"
)

type row struct {
	protocol.Standing
	number int
}

// table returns the standings. In a knockout a point is a round survived, so the champion is first.
func (r *record) table() []row {
	rows := make([]row, len(r.Entrants))
	for number, e := range r.Entrants {
		rows[number] = row{protocol.Standing{Player: e.Player, Name: e.Name, Withdrawn: e.Withdrawn}, number}
	}
	r.eachResult(func(m match, s side) {
		me := &rows[m.Players[s]]
		me.Points, me.GamesWon = me.Points+m.points(s), me.GamesWon+m.wins()[s]
		me.Out = r.Settings.Format == protocol.Knockout && m.Winner != s
	})
	r.eachResult(func(m match, s side) {
		if m.isBye() {
			return
		}
		me, theirPoints := &rows[m.Players[s]], rows[m.Players[1-s]].Points
		if me.SonnebornBerger += m.points(s) * theirPoints; r.Settings.Format == protocol.Swiss {
			me.Buchholz += theirPoints
		}
	})
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Buchholz, a.Buchholz),
			cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), cmp.Compare(b.GamesWon, a.GamesWon))
	})
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows
}

func (r *record) eachResult(visit func(match, side)) {
	for _, m := range r.Matches {
		if m.Decided == "" {
			continue
		}
		if visit(m, 0); !m.isBye() {
			visit(m, 1)
		}
	}
}

func (r *record) summary() protocol.TournamentSummary {
	return protocol.TournamentSummary{
		Tournament: r.Code, Name: r.Settings.Name, Format: r.Settings.Format, Status: r.Status, Paused: r.Paused,
		Options: r.Settings.Options, Entrants: len(r.active()), Round: r.Round, Rounds: r.rounds(),
	}
}

// view has the matches from a round on.
func (r *record) view(fromRound int) protocol.Tournament {
	view := protocol.Tournament{
		Type: protocol.FrameTournament, TournamentSummary: r.summary(), Creator: r.Creator,
		PauseMS: *r.Settings.PauseMS, NoShowMS: r.Settings.NoShowMS, Matches: []protocol.Match{}, Standings: []protocol.Standing{},
	}
	for index := r.roundStart(fromRound); index < len(r.Matches); index++ {
		view.Matches = append(view.Matches, r.matchView(index))
	}
	for _, row := range r.table() {
		view.Standings = append(view.Standings, row.Standing)
	}
	return view
}

func (r *record) matchView(index int) protocol.Match {
	m := r.Matches[index]
	view := protocol.Match{Match: index + 1, Round: m.Round, Status: protocol.StatusPlaying, Absent: []string{}, Games: len(m.Games), Decided: m.Decided}
	for s := range m.Players {
		if s == 1 && m.isBye() {
			break
		}
		player := r.playerAt(m, s).Player
		view.Players, view.Wins = append(view.Players, player), append(view.Wins, m.wins()[s])
		if m.Decided == "" && !m.Came[s] {
			view.Absent, view.Status = append(view.Absent, player), protocol.StatusWaiting
		} else if m.Decided != "" && m.Winner == s {
			view.Winner = &player
		}
	}
	if m.Decided != "" {
		view.Status = protocol.StatusFinished
	}
	if m.Room != "" {
		view.Room = &m.Room
	}
	return view
}
