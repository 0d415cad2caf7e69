package screen

import (
	"slices"

	"tttd/protocol"
)

// A TableRow is a standing as a table shows it.
type TableRow struct {
	Rank int `json:"rank"`
	Who
	Points float64 `json:"points"`
	// Splits are the tie-breaks that separate this row from other rows with the same points, in the
	// order in which they count.
	Splits    []Split `json:"splits,omitempty"`
	Unplaced  bool    `json:"unplaced,omitempty"`
	Streak    int     `json:"streak,omitempty"`
	Resting   bool    `json:"resting,omitempty"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
	Mine      bool    `json:"mine,omitempty"`
	// Played has the numbers of matches won, drawn and lost. Forfeits has the numbers won and lost
	// without play. Each is left out while all its numbers are zero.
	Played   []int `json:"played,omitempty"`
	Forfeits []int `json:"forfeits,omitempty"`
	Byes     int   `json:"byes,omitempty"`
}

// A Split is an entrant's value in one tie-break, which By names.
type Split struct {
	By    string  `json:"by"`
	Value float64 `json:"value,omitempty"`
}

// tieBreaks are in the order in which they count.
var tieBreaks = []struct {
	name    string
	valueOf func(protocol.Standing) float64
}{
	{"buchholz", func(s protocol.Standing) float64 { return s.Buchholz }},
	{"sonneborn_berger", func(s protocol.Standing) float64 { return s.SonnebornBerger }},
	{"games_won", func(s protocol.Standing) float64 { return float64(s.GamesWon) }},
}

// TableRows returns some of the standings as a viewer sees them.
func (t *Tournament) TableRows(standings []protocol.Standing, viewer string) []TableRow {
	rows := make([]TableRow, len(standings))
	for i, s := range standings {
		rows[i] = TableRow{Rank: s.Rank, Who: WhoIn(s)[0], Points: s.Points, Streak: s.Streak, Withdrawn: s.Withdrawn, Mine: s.Player == viewer}
		rows[i].Byes, rows[i].Unplaced, rows[i].Splits = s.Byes, s.Unplaced, t.tieBreaksOf(s)
		rows[i].Resting = s.Resting && t.Status == protocol.TournamentRunning
		rows[i].Played, rows[i].Forfeits = unlessZero(s.Wins, s.Draws, s.Losses), unlessZero(s.ForfeitsWon, s.ForfeitsLost)
	}
	return rows
}

func unlessZero(counts ...int) []int {
	if slices.Max(counts) == 0 {
		return nil
	}
	return counts
}

// tieBreaksOf returns each tie-break that separates a standing from somebody who was level until
// that tie-break. It returns none for an entrant with no points or no place, or while an arena is
// running.
func (t *Tournament) tieBreaksOf(s protocol.Standing) (splits []Split) {
	if s.Points == 0 || s.Unplaced || t.Format == protocol.Arena && t.Status == protocol.TournamentRunning {
		return nil
	}
	var level []protocol.Standing
	for _, other := range t.Standings {
		if other.Points == s.Points && !other.Unplaced {
			level = append(level, other)
		}
	}
	for _, tieBreak := range tieBreaks {
		value, before := tieBreak.valueOf(s), len(level)
		level = slices.DeleteFunc(level, func(other protocol.Standing) bool { return tieBreak.valueOf(other) != value })
		if len(level) < before {
			splits = append(splits, Split{tieBreak.name, value})
		}
	}
	if len(level) > 1 {
		splits = append(splits, Split{By: "lot"})
	}
	return splits
}
