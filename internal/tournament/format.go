package tournament

import (
	"cmp"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// By default each player opens once.
const usualMatchGames = 2

func (h *head) matchGames() int {
	if h.isArena() {
		return 1
	}
	return cmp.Or(h.Settings.GamesPerMatch, usualMatchGames)
}

// A format is what differs between kinds of tournament. Each is one file.
type format interface {
	// rounds returns how many the present field needs.
	rounds(h *head) int
	// begin follows the draw.
	begin(r *record)
	// advance plans the next matches, or the end.
	advance(p *planner)
	// nextPairs returns nil if no further round can be paired.
	nextPairs(r *record) []pairing.Pair
	// takesEntry reports whether somebody may enter a running tournament, or come back after withdrawing.
	takesEntry(h *head, comingBack bool) bool
	// eliminates is true if each match must have a winner, and its loser is out.
	eliminates() bool
	// decideByGames returns no decision while the match needs another game.
	decideByGames(h *head, m *match) (winner side, how protocol.Decision)
	// nextGame returns the fields in which a match's next game differs from the room's last.
	nextGame(h *head, m *match) protocol.GameChange
	// score fills in the points and tie-breaks of standings that are in the order of the entrants.
	score(r *record, rows []standing)
}

var formats = map[protocol.Format]format{
	protocol.Knockout:   knockout{},
	protocol.RoundRobin: roundRobin{},
	protocol.Swiss:      swiss{},
	protocol.Arena:      arena{},
}

func (h *head) format() format { return formats[h.Settings.Format] }

// inRounds has what is common to the formats in which one round ends before the next is paired.
type inRounds struct{}

func (inRounds) begin(r *record) { r.nextRound() }

func (inRounds) advance(p *planner) {
	r := p.record
	if !r.roundOver() {
		return
	}
	wasLast := r.Round >= r.rounds()
	if wasLast || !r.Paused && p.hasWaited(wait{kind: forNextRound, round: r.Round}, p.pause()) {
		p.change().nextRound()
	}
}

func (inRounds) score(r *record, rows []standing) {
	r.addPoints(rows)
	r.eachResult(func(m *match, s side) {
		if !m.isBye() {
			rows[m.Players[s]].SonnebornBerger += m.points(s) * rows[m.Players[1-s]].Points
		}
	})
}

// league has the rules of a format in which everybody plays every round, and a match may be drawn.
type league struct{ inRounds }

func (league) eliminates() bool { return false }

func (league) decideByGames(h *head, m *match) (side, protocol.Decision) {
	if len(m.Games) < h.matchGames() {
		return nobody, ""
	}
	return m.leader(), protocol.DecidedByGames
}

func (league) nextGame(*head, *match) protocol.GameChange { return protocol.GameChange{} }
