package screen

import (
	"slices"

	"tttd/protocol"
)

// A TableRow is a standing as a table shows it.
type TableRow struct {
	Rank   int     `json:"rank"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	// SplitBy names the tie-break that sets this row apart from a neighbour with the same points, and TieBreak is its value.
	SplitBy   string  `json:"split_by,omitempty"`
	TieBreak  float64 `json:"tie_break,omitempty"`
	Streak    int     `json:"streak,omitempty"`
	Resting   bool    `json:"resting,omitempty"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
	Mine      bool    `json:"mine,omitempty"`
	// Bot is set for a program too.
	Bot bool `json:"bot,omitempty"`
	// Played has the matches won, drawn and lost, and Forfeits those won and lost without play. Each is left out while it has none.
	Played   []int `json:"played,omitempty"`
	Forfeits []int `json:"forfeits,omitempty"`
	Byes     int   `json:"byes,omitempty"`
}

// tieBreaks are in the order in which they count.
var tieBreaks = []struct {
	name    string
	valueOf func(protocol.Standing) float64
}{
	{"buchholz", func(s protocol.Standing) float64 { return s.Buchholz }},
	{"sonneborn_berger", func(s protocol.Standing) float64 { return s.SonnebornBerger }},
	{"games_won", func(s protocol.Standing) float64 { return float64(s.GamesWon) }},
	{"lot", func(protocol.Standing) float64 { return 0 }},
}

func (t *Tournament) tableRows(standings []protocol.Standing, viewer string) []TableRow {
	rows := make([]TableRow, len(standings))
	for i, s := range standings {
		rows[i] = TableRow{Rank: s.Rank, Name: s.Name, Points: s.Points, Streak: s.Streak, Withdrawn: s.Withdrawn, Mine: s.Player == viewer}
		rows[i].Byes = s.Byes
		rows[i].Resting = s.Resting && t.Status == protocol.TournamentRunning
		rows[i].Bot, rows[i].Played, rows[i].Forfeits = isBot(s), unlessZero(s.Wins, s.Draws, s.Losses), unlessZero(s.ForfeitsWon, s.ForfeitsLost)
		if split := max(t.splitFrom(s, s.Rank-1), t.splitFrom(s, s.Rank+1)); split >= 0 {
			rows[i].SplitBy, rows[i].TieBreak = tieBreaks[split].name, tieBreaks[split].valueOf(s)
		}
	}
	return rows
}

func isBot(s protocol.Standing) bool { return s.Bot != "" || s.Program }

func unlessZero(counts ...int) []int {
	if slices.Max(counts) == 0 {
		return nil
	}
	return counts
}

// splitFrom returns the index of the tie-break that splits a standing from the one with a rank, or -1 if they are not tied.
// Those with no points yet are not worth splitting.
func (t *Tournament) splitFrom(s protocol.Standing, rank int) int {
	if rank < 1 || rank > len(t.Standings) || t.Standings[rank-1].Points != s.Points || s.Points == 0 {
		return -1
	}
	for i, tieBreak := range tieBreaks {
		if tieBreak.valueOf(s) != tieBreak.valueOf(t.Standings[rank-1]) {
			return i
		}
	}
	return len(tieBreaks) - 1
}

func namesIn(standings []protocol.Standing) []string {
	names := make([]string, len(standings))
	for i, s := range standings {
		names[i] = s.Name
	}
	return names
}
