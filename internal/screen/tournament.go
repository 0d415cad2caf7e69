package screen

import (
	"slices"

	"tttd/protocol"
)

// A Tournament is one reading of a tournament, from which each viewer's frames are cut.
type Tournament struct {
	protocol.Tournament
	// standingOf has each entrant's index in Standings.
	standingOf map[string]int
	// rounds has the matches of each round that the reading has.
	rounds map[int][]protocol.Match
}

// Index prepares a tournament for many viewers.
func Index(live protocol.Tournament) *Tournament {
	t := &Tournament{Tournament: live, standingOf: map[string]int{}, rounds: map[int][]protocol.Match{}}
	for i, standing := range live.Standings {
		t.standingOf[standing.Player] = i
	}
	for _, m := range live.Matches {
		t.rounds[m.Round] = append(t.rounds[m.Round], m)
	}
	return t
}

func (t *Tournament) nameOf(player string) string { return t.Standings[t.standingOf[player]].Name }

// champion returns a name, or "".
func (t *Tournament) champion() string {
	if t.Status != protocol.TournamentFinished || t.Abandoned {
		return ""
	}
	return t.Standings[0].Name
}

// placeIn returns the index of a player's match in a round, or -1.
func (t *Tournament) placeIn(round int, player string) int {
	return slices.IndexFunc(t.rounds[round], func(m protocol.Match) bool { return slices.Contains(m.Players, player) })
}

// A MatchCard is a match as a table or a bracket shows it. One that is still to come has only names, which may be "".
type MatchCard struct {
	Names  []string        `json:"names"`
	Room   string          `json:"room,omitempty"`
	Status protocol.Status `json:"status,omitempty"`
	// Wins is left out before the first game has ended.
	Wins []int `json:"wins,omitempty"`
	// Winner is an index into Names.
	Winner  *int              `json:"winner,omitempty"`
	Decided protocol.Decision `json:"decided,omitempty"`
	Mine    bool              `json:"mine,omitempty"`
}

func (t *Tournament) card(m protocol.Match, viewer string) MatchCard {
	card := MatchCard{Status: m.Status, Decided: m.Decided, Mine: slices.Contains(m.Players, viewer)}
	for side, player := range m.Players {
		card.Names = append(card.Names, t.nameOf(player))
		if m.Winner != nil && *m.Winner == player {
			card.Winner = &side
		}
	}
	if m.Room != nil {
		card.Room = *m.Room
	}
	if m.Games > 0 {
		card.Wins = m.Wins
	}
	return card
}

func (t *Tournament) cards(matches []protocol.Match, viewer string) []MatchCard {
	cards := make([]MatchCard, len(matches))
	for i, m := range matches {
		cards[i] = t.card(m, viewer)
	}
	return cards
}

// A RoundColumn is some of a round's matches.
type RoundColumn struct {
	Round   int         `json:"round"`
	Matches []MatchCard `json:"matches"`
}

// bracket returns the part of a knockout that leads to some neighbouring matches of a round, from an earlier round on.
func (t *Tournament) bracket(fromRound, toRound, first, count int, viewer string) (columns []RoundColumn) {
	for round := fromRound; round <= toRound; round++ {
		column := RoundColumn{Round: round}
		feeders := 1 << (toRound - round)
		for index := first * feeders; index < (first+count)*feeders; index++ {
			if round <= t.Round {
				column.Matches = append(column.Matches, t.card(t.rounds[round][index], viewer))
			} else {
				column.Matches = append(column.Matches, MatchCard{Names: []string{t.winnerOf(round-1, 2*index), t.winnerOf(round-1, 2*index+1)}})
			}
		}
		columns = append(columns, column)
	}
	return columns
}

func (t *Tournament) winnerOf(round, index int) string {
	if round > t.Round || t.rounds[round][index].Winner == nil {
		return ""
	}
	return t.nameOf(*t.rounds[round][index].Winner)
}

// A TableRow is a standing with the one tie-break that its table has a column for.
type TableRow struct {
	Rank      int     `json:"rank"`
	Name      string  `json:"name"`
	Points    float64 `json:"points"`
	TieBreak  float64 `json:"tie_break"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
	Mine      bool    `json:"mine,omitempty"`
}

func (t *Tournament) tableRows(standings []protocol.Standing, viewer string) []TableRow {
	rows := make([]TableRow, len(standings))
	for i, s := range standings {
		rows[i] = TableRow{Rank: s.Rank, Name: s.Name, Points: s.Points, TieBreak: s.SonnebornBerger, Withdrawn: s.Withdrawn, Mine: s.Player == viewer}
		if t.Format == protocol.Swiss {
			rows[i].TieBreak = s.Buchholz
		}
	}
	return rows
}

func namesIn(standings []protocol.Standing) []string {
	names := make([]string, len(standings))
	for i, s := range standings {
		names[i] = s.Name
	}
	return names
}
