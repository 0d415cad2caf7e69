// Package tournament runs knockouts, round robins, Swiss tournaments and arenas. [Records] reads
// tournaments, [Service] changes them on request, and [Service.Direct] keeps them moving.
//
// A tournament is one record (record.go), which changes only by pure functions and is saved by
// compare-and-swap. Its matches are played in ordinary rooms. A pure function compares the record
// with those rooms and plans what to do next (plan.go), and a director carries the plan out
// (director.go). Who plays whom is left to a schedule (schedule.go): either rounds, or the rules of
// package arena.
package tournament

import (
	"slices"
	"time"

	"tttd/internal/party/arena"
	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

// A record is one version of a tournament. A record never changes once it is shared:
// [Service.update] and the [planner] change a clone, which [Service.save] stores as the next
// version.
type record struct {
	head
	// Matches are shared between versions, so a match may be changed only through [record.edit]. A
	// long arena's older matches are not here, but summed up in past.
	Matches []*match
	past    past

	version   int64
	changedAt time.Time
}

// A head is a tournament without its matches. Its JSON, and that of a match, is the storage format.
type head struct {
	Code      string                     `json:"code"`
	Organiser string                     `json:"creator"`
	Settings  protocol.TournamentOptions `json:"settings"`
	Status    protocol.TournamentStatus  `json:"status"`
	Paused    bool                       `json:"paused,omitempty"`
	Abandoned bool                       `json:"abandoned,omitempty"`
	CalledOff bool                       `json:"called_off,omitempty"`
	// Concluded is set once the result has been made final, so that the tournament cannot be
	// reopened. See [Service.Conclude].
	Concluded bool `json:"concluded,omitempty"`
	// Entrants are shuffled at the start. From then on an entrant's index is their number, and
	// their random order (the lot) breaks any ties that the tie-breaks leave.
	Entrants []entrant `json:"entrants"`
	// Removed has the entrants who were taken out before the start, so that they can be let back.
	Removed []entrant `json:"aside,omitempty"`
	// Barred has the players who may not enter again.
	Barred []string `json:"barred,omitempty"`
	Round  int      `json:"round"`
	ByHost bool     `json:"by_host,omitempty"`
	// roundsState is used only in rounds, and Clock only in an arena.
	roundsState
	arena.Clock
	// VariantIndex says which of the settings' variants an arena has got to. ShowsRule is set for
	// the pause after that has changed.
	VariantIndex int  `json:"variant_index,omitempty"`
	ShowsRule    bool `json:"shows_rule,omitempty"`
	// MoveMS and LeadInMS are those of an evening's play-off; see [Pace].
	MoveMS   int64 `json:"move_ms,omitempty"`
	LeadInMS int64 `json:"lead_in_ms,omitempty"`
	// PlayOff is the code of this tournament's play-off. In a play-off, PlayOffOf is the code of
	// the tournament that it follows.
	PlayOff      string `json:"play_off,omitempty"`
	PlayOffOf    string `json:"play_off_of,omitempty"`
	CrowdRoom    string `json:"crowd_room,omitempty"`
	Announcement string `json:"announcement,omitempty"`
	AnnouncedBy  author `json:"announced_by,omitempty"`
	// Final is the table at the end. It is stored, so that no later change of the rules moves a
	// place.
	Final *table `json:"final,omitempty"`
}

// An entrant is one player's entry in a tournament.
type entrant struct {
	Player string `json:"player"`
	// GivenName is a name that holds in this tournament alone. The organiser gives it, or it keeps
	// the entrant's old name when their entry is moved to another device.
	GivenName string `json:"given_name,omitempty"`
	GivenBy   author `json:"given_by,omitempty"`
	// NamedMS is the Unix time of the entry, or of the GivenName. Of entrants whose names are
	// alike, whoever has had the name for less time gets a number after it. If the times are equal,
	// that is the entrant with the higher Nth, which rises with each entry.
	NamedMS   int64          `json:"named_ms,omitempty"`
	Nth       int            `json:"nth,omitempty"`
	Withdrawn bool           `json:"withdrawn,omitempty"`
	Resting   bool           `json:"resting,omitempty"`
	Bot       protocol.Level `json:"bot,omitempty"`
	Program   bool           `json:"program,omitempty"`
	// TakenOut is set if somebody else has withdrawn the entrant. HadLeft is set if the entrant had
	// already withdrawn by then.
	TakenOut     remover `json:"taken_out,omitempty"`
	HadLeft      bool    `json:"had_left,omitempty"`
	NoShows      int     `json:"no_shows,omitempty"` // in a row
	TransferCode string  `json:"transfer_code,omitempty"`
	// IsSpare is set on the lesser entry of somebody who has entered on two devices, and then
	// linked them. In a finished tournament it keeps its place.
	IsSpare bool `json:"is_spare,omitempty"`
	// Team is an index into the settings' teams, and 0 if there are no teams.
	Team      int  `json:"team,omitempty"`
	KnowsGame bool `json:"knows_game,omitempty"`
}

// A side is an index into a match's players.
type side = int

const nobody side = -1

// A match is one pairing of two entrants, or a bye. Its games are played in one room.
type match struct {
	Round   int          `json:"round"`
	Players pairing.Pair `json:"players"`
	Room    string       `json:"room,omitempty"`
	// EarlierRooms has the rooms that the match had before it was restarted. Their games count for
	// nothing, but are exported.
	EarlierRooms []string `json:"earlier_rooms,omitempty"`
	Bronze       bool     `json:"bronze,omitempty"`
	// Variant is set in an arena that has several.
	Variant protocol.Variant `json:"variant,omitempty"`
	// IsLeadingIn is set while the match's room is held back for [Pace.LeadInMS].
	IsLeadingIn bool    `json:"is_leading_in,omitempty"`
	Came        [2]bool `json:"came,omitzero"`
	Games       []game  `json:"games,omitempty"`
	// Decided is empty until the match is over. Only then does Winner mean anything.
	Decided protocol.Decision `json:"decided,omitempty"`
	Winner  side              `json:"winner"`
	// RoomOpen is set until the room is known to have no game in play.
	RoomOpen bool `json:"room_open,omitempty"`
	// ComeByMS is the Unix time by which the players must come. It is only for showing, as the
	// director keeps the real deadline.
	ComeByMS int64 `json:"come_by_ms,omitempty"`
}

// A game is the result of one game of a match.
type game struct {
	ID     string   `json:"id"`
	Winner side     `json:"winner"`
	LeftMS [2]int64 `json:"left_ms,omitzero"`
	// AgreedEarly is set on a draw that the players agreed too soon for it to score in an arena.
	AgreedEarly bool `json:"agreed_early,omitempty"`
	// Awarded is set on an arena's game that was decided outside its room. Such a game has no ID.
	Awarded bool `json:"awarded,omitempty"`
}

func (r *record) clone() *record {
	c := *r
	c.Entrants, c.Removed = slices.Clone(r.Entrants), slices.Clone(r.Removed)
	c.Barred, c.Matches = slices.Clone(r.Barred), slices.Clone(r.Matches)
	return &c
}

// edit replaces a match by a copy that may be changed, and returns the copy. Saving a record writes
// only the matches that are new or replaced.
func (r *record) edit(index int) *match {
	m := *r.Matches[index]
	m.Games = slices.Clone(m.Games)
	r.Matches[index] = &m
	return &m
}

// numberOf returns a player's entrant number, or -1 if they have not entered.
func (h *head) numberOf(player string) int {
	return slices.IndexFunc(h.Entrants, func(e entrant) bool { return e.Player == player })
}

// active returns the numbers of the entrants who have not withdrawn.
func (h *head) active() (numbers []int) {
	for number, e := range h.Entrants {
		if !e.Withdrawn {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// roundStart returns the index of a round's first match.
func (r *record) roundStart(round int) int {
	index, _ := slices.BinarySearchFunc(r.Matches, round, func(m *match, round int) int { return m.Round - round })
	return index
}

func (r *record) currentMatches() []*match { return r.Matches[r.roundStart(r.Round):] }

// latestMatchOf returns an entrant's newest match in the current round. It returns nil if they have
// none, or if that match has been dropped from memory.
func (r *record) latestMatchOf(number int) *match {
	for _, m := range slices.Backward(r.currentMatches()) {
		if m.sideOf(number) != nobody {
			return m
		}
	}
	return nil
}

// openRooms returns the codes of the rooms that may have a game in play. That includes rooms of
// earlier rounds, whose matches were decided while the rooms could not be reached.
func (r *record) openRooms() (codes []string) {
	for _, m := range r.Matches {
		if m.RoomOpen {
			codes = append(codes, m.Room)
		}
	}
	return codes
}

func (h *head) markOf(s side) protocol.Mark {
	switch s {
	case 0:
		return h.Settings.Options.First
	case 1:
		return h.Settings.Options.First.Other()
	}
	return ""
}

func (h *head) sideOf(mark protocol.Mark) side {
	return sideThat(mark == h.markOf(0), mark == h.markOf(1))
}

// sideThat returns the only side for which a condition holds, or nobody if it holds for both or
// neither.
func sideThat(first, second bool) side {
	switch {
	case first == second:
		return nobody
	case first:
		return 0
	}
	return 1
}

func (h *head) playerAt(m *match, s side) protocol.Player {
	return h.Entrants[m.Players[s]].asPlayer()
}

func (m *match) sideOf(number int) side {
	return sideThat(m.Players[0] == number, m.Players[1] == number)
}

// rooms returns the codes of all the rooms that a match has had, the present room last.
func (m *match) rooms() []string {
	if m.Room == "" {
		return m.EarlierRooms
	}
	return append(slices.Clip(m.EarlierRooms), m.Room)
}

func (m *match) isBye() bool { return m.Players[1] == pairing.Bye }

func (m *match) wins() (wins [2]int) {
	for _, g := range m.Games {
		if g.Winner != nobody {
			wins[g.Winner]++
		}
	}
	return wins
}

// leader returns the side that has won more games.
func (m *match) leader() side {
	wins := m.wins()
	return sideThat(wins[0] > wins[1], wins[1] > wins[0])
}
