package screen

import (
	"slices"
	"time"

	"tttd/protocol"
)

// A Tournament is a tournament as read once from the store, indexed so that many viewers' frames
// can be made from it. Make one with [Index], and do not change it afterwards.
type Tournament struct {
	protocol.Tournament
	// standingOf has each entrant's index in Standings.
	standingOf map[string]int
	// ByRound has the matches by round. ShownByRound is the same without a knockout's byes and an
	// arena's finished games.
	ByRound, ShownByRound map[int][]protocol.Match
	// matchesOf has each player's matches, oldest first. inRoom has the match of each room's code.
	matchesOf map[string][]*protocol.Match
	inRoom    map[string]*protocol.Match
	readAt    time.Time
}

// Index builds the look-ups from which a tournament's frames are made.
func Index(live protocol.Tournament) *Tournament {
	t := &Tournament{
		Tournament: live, standingOf: make(map[string]int, len(live.Standings)), ByRound: map[int][]protocol.Match{}, ShownByRound: map[int][]protocol.Match{},
		matchesOf: make(map[string][]*protocol.Match, len(live.Standings)), inRoom: make(map[string]*protocol.Match, len(live.Matches)),
		readAt: time.Now(),
	}
	for i, standing := range live.Standings {
		t.standingOf[standing.Player] = i
	}
	for i, m := range live.Matches {
		t.ByRound[m.Round] = append(t.ByRound[m.Round], m)
		passedOver := live.Format == protocol.Knockout && len(m.Players) < 2 || live.Format == protocol.Arena && m.Status == protocol.StatusFinished
		if !passedOver {
			t.ShownByRound[m.Round] = append(t.ShownByRound[m.Round], m)
		}
		for _, player := range m.Players {
			t.matchesOf[player] = append(t.matchesOf[player], &live.Matches[i])
		}
		if m.Room != nil {
			t.inRoom[*m.Room] = &live.Matches[i]
		}
	}
	return t
}

// A Who is a player as a screen shows them. It has no id, as ids would double the size of a frame.
type Who struct {
	Name string `json:"name"`
	protocol.Appearance
	Bot     protocol.Level `json:"bot,omitempty"`
	Program bool           `json:"program,omitempty"`
	Crowd   bool           `json:"crowd,omitempty"`
	Team    *int           `json:"team,omitempty"`
}

// WhoIn returns the player of each standing, in order.
func WhoIn(standings ...protocol.Standing) (all []Who) {
	for _, s := range standings {
		all = append(all, Who{Name: s.Name, Appearance: s.Appearance, Bot: s.Bot, Program: s.Program, Team: s.Team})
	}
	return all
}

// Who returns an entrant as a screen shows them. player must be an entrant's id.
func (t *Tournament) Who(player string) Who { return WhoIn(t.Standings[t.standingOf[player]])[0] }

// TeamOf returns a player's team, and reports false if they are no entrant or have no team.
func (t *Tournament) TeamOf(player string) (protocol.TeamStanding, bool) {
	if index, isEntrant := t.standingOf[player]; isEntrant {
		for _, team := range t.Teams {
			if team.Team == *t.Standings[index].Team {
				return team, true
			}
		}
	}
	return protocol.TeamStanding{}, false
}

// StreakOf returns an entrant's run of wins in an arena. player must be an entrant's id.
func (t *Tournament) StreakOf(player string) int { return t.Standings[t.standingOf[player]].Streak }

// leftNow returns an arena's time left in milliseconds, less the time since the tournament was
// read. It returns nil if the tournament has no time left to show.
func (t *Tournament) leftNow() *int64 {
	if t.LeftMS == nil || t.Paused {
		return t.LeftMS
	}
	return new(max(0, *t.LeftMS-time.Since(t.readAt).Milliseconds()))
}

// OnPodium returns the players on the podium, the champion first. It returns nil for a tournament
// that is part of an evening, as the evening shows its own podium.
func (t *Tournament) OnPodium() []Who {
	if t.Evening != "" {
		return nil
	}
	return t.Among(t.Podium)
}

// Among returns some entrants as a screen shows them, in the order given.
func (t *Tournament) Among(players []protocol.Player) (all []Who) {
	for _, who := range players {
		all = append(all, t.Who(who.Player))
	}
	return all
}

// A MatchCard is a match as a table or a bracket shows it. A future match has only Players, and a
// player who is not known yet has an empty name.
type MatchCard struct {
	Players []Who           `json:"players"`
	Room    string          `json:"room,omitempty"`
	Status  protocol.Status `json:"status,omitempty"`
	// Wins has the games won by each of Players. It is left out before the first game has ended.
	Wins []int `json:"wins,omitempty"`
	// Winner is an index into Players.
	Winner  *int              `json:"winner,omitempty"`
	Decided protocol.Decision `json:"decided,omitempty"`
	Mine    bool              `json:"mine,omitempty"`
	Bronze  bool              `json:"bronze,omitempty"`
	// Games is how many of the match's games are over. It is set only for the match of the viewer's
	// room.
	Games int `json:"games,omitempty"`
	// IsLeadingIn is set while the match waits for the audience to pick its winner.
	IsLeadingIn bool `json:"is_leading_in,omitempty"`
}

// Card returns a match as a viewer sees it.
func (t *Tournament) Card(m protocol.Match, viewer string) MatchCard {
	card := MatchCard{Status: m.Status, Decided: m.Decided, Mine: slices.Contains(m.Players, viewer), Bronze: m.Bronze, IsLeadingIn: m.IsLeadingIn}
	for side, player := range m.Players {
		card.Players = append(card.Players, t.Who(player))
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

// Cards returns the [Tournament.Card] of each of some matches.
func (t *Tournament) Cards(matches []protocol.Match, viewer string) []MatchCard {
	cards := make([]MatchCard, len(matches))
	for i, m := range matches {
		cards[i] = t.Card(m, viewer)
	}
	return cards
}

// A RoundColumn is one column of a bracket or table: some of a round's matches.
type RoundColumn struct {
	Round   int         `json:"round"`
	Matches []MatchCard `json:"matches"`
}

// Bracket returns part of a knockout's bracket, with a column for each round from fromRound to
// toRound. The last column has count matches, starting at the index first. Earlier columns have the
// matches that lead to those.
func (t *Tournament) Bracket(fromRound, toRound, first, count int, viewer string) (columns []RoundColumn) {
	for round := fromRound; round <= toRound; round++ {
		column := RoundColumn{Round: round}
		feeders := 1 << (toRound - round)
		for index := first * feeders; index < (first+count)*feeders; index++ {
			if round <= t.Round {
				column.Matches = append(column.Matches, t.Card(t.ByRound[round][index], viewer))
			} else {
				column.Matches = append(column.Matches, MatchCard{Players: []Who{t.winnerOrLoser(round-1, 2*index, true), t.winnerOrLoser(round-1, 2*index+1, true)}})
			}
		}
		if round == t.Rounds && t.Bronze && len(t.Standings) >= 4 {
			column.Matches = append(column.Matches, t.thirdPlace(viewer))
		}
		columns = append(columns, column)
	}
	return columns
}

func (t *Tournament) thirdPlace(viewer string) MatchCard {
	if last := t.ByRound[t.Rounds]; len(last) > 1 {
		return t.Card(last[1], viewer)
	}
	return MatchCard{Players: []Who{t.winnerOrLoser(t.Rounds-1, 0, false), t.winnerOrLoser(t.Rounds-1, 1, false)}, Bronze: true}
}

// winnerOrLoser returns the winner or the loser of the match at an index in a round. It returns the
// zero Who while the match is undecided.
func (t *Tournament) winnerOrLoser(round, index int, winner bool) Who {
	if round > t.Round {
		return Who{}
	}
	m := t.ByRound[round][index]
	for _, player := range m.Players {
		if m.Winner != nil && (*m.Winner == player) == winner {
			return t.Who(player)
		}
	}
	return Who{}
}
