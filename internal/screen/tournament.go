package screen

import (
	"slices"
	"time"

	"tttd/protocol"
)

// A Tournament is one reading of a tournament, from which each viewer's frames are cut.
type Tournament struct {
	protocol.Tournament
	// standingOf has each entrant's index in Standings.
	standingOf map[string]int
	// ByRound has the matches that the reading has. WorthACard leaves out byes of a knockout, and games of an arena that are over.
	ByRound, WorthACard map[int][]protocol.Match
	// latestOf is by player, and inRoom by room.
	latestOf, inRoom map[string]*protocol.Match
	readAt           time.Time
}

// Index prepares a tournament for many viewers.
func Index(live protocol.Tournament) *Tournament {
	t := &Tournament{
		Tournament: live, standingOf: make(map[string]int, len(live.Standings)), ByRound: map[int][]protocol.Match{}, WorthACard: map[int][]protocol.Match{},
		latestOf: make(map[string]*protocol.Match, len(live.Standings)), inRoom: make(map[string]*protocol.Match, len(live.Matches)),
		readAt: time.Now(),
	}
	for i, standing := range live.Standings {
		t.standingOf[standing.Player] = i
	}
	for i, m := range live.Matches {
		t.ByRound[m.Round] = append(t.ByRound[m.Round], m)
		passedOver := live.Format == protocol.Knockout && len(m.Players) < 2 || live.Format == protocol.Arena && m.Status == protocol.StatusFinished
		if !passedOver {
			t.WorthACard[m.Round] = append(t.WorthACard[m.Round], m)
		}
		for _, player := range m.Players {
			t.latestOf[player] = &live.Matches[i]
		}
		if m.Room != nil {
			t.inRoom[*m.Room] = &live.Matches[i]
		}
	}
	return t
}

// NameOf is for an entrant.
func (t *Tournament) NameOf(player string) string { return t.Standings[t.standingOf[player]].Name }

// leftNow is for a viewer who comes some time after the reading.
func (t *Tournament) leftNow() *int64 {
	if t.LeftMS == nil || t.Paused {
		return t.LeftMS
	}
	return new(max(0, *t.LeftMS-time.Since(t.readAt).Milliseconds()))
}

// PodiumNames has the champion first.
func (t *Tournament) PodiumNames() (names []string) {
	for _, who := range t.Podium {
		names = append(names, who.Name)
	}
	return names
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
	Bronze  bool              `json:"bronze,omitempty"`
	// Bots has the indexes into Names of bots and programs.
	Bots []int `json:"bots,omitempty"`
}

// Card returns a match as a viewer sees it.
func (t *Tournament) Card(m protocol.Match, viewer string) MatchCard {
	card := MatchCard{Status: m.Status, Decided: m.Decided, Mine: slices.Contains(m.Players, viewer), Bronze: m.Bronze}
	for side, player := range m.Players {
		card.Names = append(card.Names, t.NameOf(player))
		if m.Winner != nil && *m.Winner == player {
			card.Winner = &side
		}
		if isBot(t.Standings[t.standingOf[player]]) {
			card.Bots = append(card.Bots, side)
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

// Cards is [Tournament.Card] for several.
func (t *Tournament) Cards(matches []protocol.Match, viewer string) []MatchCard {
	cards := make([]MatchCard, len(matches))
	for i, m := range matches {
		cards[i] = t.Card(m, viewer)
	}
	return cards
}

// A RoundColumn is some of a round's matches.
type RoundColumn struct {
	Round   int         `json:"round"`
	Matches []MatchCard `json:"matches"`
}

// Bracket returns the part of a knockout that leads to some neighbouring matches of a round, from an earlier round on.
func (t *Tournament) Bracket(fromRound, toRound, first, count int, viewer string) (columns []RoundColumn) {
	for round := fromRound; round <= toRound; round++ {
		column := RoundColumn{Round: round}
		feeders := 1 << (toRound - round)
		for index := first * feeders; index < (first+count)*feeders; index++ {
			if round <= t.Round {
				column.Matches = append(column.Matches, t.Card(t.ByRound[round][index], viewer))
			} else {
				column.Matches = append(column.Matches, MatchCard{Names: []string{t.winnerOf(round-1, 2*index), t.winnerOf(round-1, 2*index+1)}})
			}
		}
		columns = append(columns, column)
	}
	return columns
}

func (t *Tournament) winnerOf(round, index int) string {
	if round > t.Round || t.ByRound[round][index].Winner == nil {
		return ""
	}
	return t.NameOf(*t.ByRound[round][index].Winner)
}
