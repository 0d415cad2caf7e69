package tournament

import (
	"cmp"
	"time"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// By default each player opens once.
const usualMatchGames = 2

// After this many in a row, an entrant is taken to have gone home.
const noShowsToWithdraw = 2

// inRounds has what is common to the formats in which one round ends before the next is paired.
type inRounds struct{}

func (inRounds) limits(h *head) limits {
	return limits{
		fewestEntrants: 2, mostEntrants: protocol.MaxEntrants, matchGames: cmp.Or(h.Settings.GamesPerMatch, usualMatchGames),
		timeToCome: time.Duration(h.Settings.NoShowMS) * time.Millisecond,
	}
}

func (inRounds) isLive(r *record) func(*match) bool {
	return func(m *match) bool { return m.Round >= r.Round-1 || r.format().eliminates() }
}

func (inRounds) noteNoShow(e *entrant) { e.Withdrawn = e.Withdrawn || e.NoShows >= noShowsToWithdraw }

func (inRounds) openingsTurn(m *match, _ int) int { return m.Round - 1 }

func (inRounds) noteIdle(*entrant) {}

func (inRounds) stopPairing(h *head) { h.InLastRound = true }

func (inRounds) mostBotMatches(h *head, bots int) int {
	everyPair := bots * (bots - 1) / 2
	switch h.Settings.Format {
	case protocol.Knockout:
		return min(everyPair, bots)
	case protocol.Swiss:
		return min(everyPair, bots*cmp.Or(h.Settings.Rounds, pairing.KnockoutRounds(protocol.MaxEntrants))/2)
	}
	return everyPair
}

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
