// Package tournament runs tournaments. A tournament is one stored record, which
// changes only by pure functions and compare-and-swap. Its matches are ordinary
// rooms: a director reads them from the store, and sends them orders.
package tournament

import (
	"slices"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// A record is a tournament as it is stored. Its JSON is the storage format.
type record struct {
	Code     string                     `json:"code"`
	Creator  string                     `json:"creator"`
	Settings protocol.TournamentOptions `json:"settings"`
	Status   protocol.TournamentStatus  `json:"status"`
	Paused   bool                       `json:"paused,omitempty"`
	// Entrants are shuffled at the start. From then on their order is the lot, and their index their number.
	Entrants []entrant `json:"entrants"`
	// Barred has the players whom the creator or the host took out.
	Barred  []string `json:"barred,omitempty"`
	Round   int      `json:"round"`
	Matches []match  `json:"matches"`

	version int64
}

type entrant struct {
	Player       string `json:"player"`
	Name         string `json:"name"`
	Withdrawn    bool   `json:"withdrawn,omitempty"`
	NoShows      int    `json:"no_shows,omitempty"` // in a row
	TransferCode string `json:"transfer_code,omitempty"`
}

// A side is an index into a match's players.
type side = int

const nobody side = -1

type match struct {
	Round   int          `json:"round"`
	Players pairing.Pair `json:"players"`
	Room    string       `json:"room,omitempty"`
	Came    [2]bool      `json:"came,omitzero"`
	Games   []game       `json:"games,omitempty"`
	// Decided is empty until the match is over. Only then does Winner mean anything.
	Decided protocol.Decision `json:"decided,omitempty"`
	Winner  side              `json:"winner"`
	// RoomOpen is set until the room is known to have no game in play.
	RoomOpen bool `json:"room_open,omitempty"`
}

type game struct {
	ID     string   `json:"id"`
	Winner side     `json:"winner"`
	LeftMS [2]int64 `json:"left_ms,omitzero"`
}

// clone lets a change be made while others read the original.
func (r *record) clone() *record {
	c := *r
	c.Entrants, c.Matches = slices.Clone(r.Entrants), slices.Clone(r.Matches)
	return &c
}

func (r *record) numberOf(player string) int {
	return slices.IndexFunc(r.Entrants, func(e entrant) bool { return e.Player == player })
}

func (r *record) active() (numbers []int) {
	for number, e := range r.Entrants {
		if !e.Withdrawn {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// roundStart returns the index of a round's first match.
func (r *record) roundStart(round int) int {
	index, _ := slices.BinarySearchFunc(r.Matches, round, func(m match, round int) int { return m.Round - round })
	return index
}

func (r *record) currentMatches() []match { return r.Matches[r.roundStart(r.Round):] }

func (r *record) markOf(s side) protocol.Mark {
	return map[side]protocol.Mark{0: r.Settings.Options.First, 1: r.Settings.Options.First.Other()}[s]
}

func (r *record) playerAt(m match, s side) protocol.Player {
	e := r.Entrants[m.Players[s]]
	return protocol.Player{Player: e.Player, Name: e.Name}
}

func (m match) isBye() bool { return m.Players[1] == pairing.Bye }

func (m match) wins() (wins [2]int) {
	for _, g := range m.Games {
		if g.Winner != nobody {
			wins[g.Winner]++
		}
	}
	return wins
}
