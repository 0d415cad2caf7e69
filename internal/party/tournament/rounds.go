package tournament

import (
	"cmp"
	"slices"
	"time"

	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

// defaultMatchGames is the usual length of a match, in which each player opens once.
const defaultMatchGames = 2

// noShowsToWithdraw is how many matches in a row an entrant may miss before they are taken to have
// gone home, and are withdrawn.
const noShowsToWithdraw = 2

// roundsState is the state that only a tournament in rounds keeps. Its JSON is part of the storage
// format.
type roundsState struct {
	// Starters counts the entrants at the start.
	Starters int `json:"starters,omitempty"`
	// EndedEarly is set if the tournament ended because its next round could not be paired.
	EndedEarly bool `json:"ended_early,omitempty"`
	// InLastRound is set when the organiser has ended a Swiss or a round robin early. The current
	// round is then the last.
	InLastRound bool `json:"in_last_round,omitempty"`
}

// inRounds is the schedule in which one round ends before the next is paired.
type inRounds struct{ roundFormat }

// A roundFormat is what differs between a knockout, a round robin and a Swiss. Each format has a
// file of its own.
type roundFormat interface {
	// rounds returns how many rounds the present entrants need.
	rounds(h *head) int
	// nextPairs returns the next round's pairs, or nil if no further round can be paired.
	nextPairs(r *record) []pairing.Pair

	// These methods are described in [schedule].
	takesEntry(h *head, comingBack bool) bool
	score(r *record, rows []standing)
	mostBotMatches(h *head, bots int) int
}

var roundFormats = map[protocol.Format]roundFormat{
	protocol.Knockout:   knockout{},
	protocol.RoundRobin: roundRobin{},
	protocol.Swiss:      swiss{},
}

func (inRounds) terms(h *head) terms {
	return terms{
		fewestEntrants: 2, mostEntrants: protocol.MaxEntrants, matchGames: cmp.Or(h.Settings.GamesPerMatch, defaultMatchGames),
		timeToCome: time.Duration(h.Settings.NoShowMS) * time.Millisecond, eliminates: h.Settings.Format == protocol.Knockout,
	}
}

func (inRounds) begin(r *record) {
	r.Starters = len(r.Entrants)
	r.nextRound()
}

func (inRounds) advance(p *planner) {
	r := p.record
	if !r.allDecided() {
		return
	}
	wasLast := r.Round >= r.rounds()
	if wasLast || !r.Paused && p.hasWaited(wait{kind: forNextRound, round: r.Round}, p.pause()) {
		p.change().nextRound()
	}
}

func (inRounds) stopPairing(h *head) { h.InLastRound = true }

func (inRounds) noteAbsence(e *entrant) { e.Withdrawn = e.Withdrawn || e.NoShows >= noShowsToWithdraw }

func (inRounds) isLive(r *record) func(*match) bool {
	isBracket := r.terms().eliminates
	return func(m *match) bool { return m.Round >= r.Round-1 || isBracket }
}

func (inRounds) openingsTurn(m *match, _ int) int { return m.Round - 1 }

// rounds returns how many rounds the tournament has, as far as is known now.
func (h *head) rounds() int {
	if h.InLastRound || h.Status == protocol.TournamentFinished && !h.Abandoned {
		return h.Round
	}
	return roundFormats[h.Settings.Format].rounds(h)
}

// nextRound adds the next round's matches, without rooms, or ends the tournament.
func (r *record) nextRound() {
	var pairs []pairing.Pair
	if r.Round < r.rounds() {
		pairs = roundFormats[r.Settings.Format].nextPairs(r)
	}
	if pairs == nil {
		r.EndedEarly = r.Round < r.rounds()
		r.finish()
		return
	}
	r.Round++
	eliminates := r.terms().eliminates
	for i, pair := range pairs {
		m := &match{Round: r.Round, Players: pair, Bronze: eliminates && r.Round == r.rounds() && i > 0}
		if m.isBye() {
			if r.Entrants[pair[0]].Withdrawn && !eliminates {
				continue
			}
			m.Decided = protocol.DecidedByBye
		}
		r.Matches = append(r.Matches, m)
	}
	r.awardWalkovers()
}

// undoWalkovers reopens the current round's match of an entrant whose removal has been undone, if
// that match was decided by walkover.
func (r *record) undoWalkovers(number int) {
	for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
		if m := r.Matches[index]; m.Decided == protocol.DecidedByWalkover && slices.Contains(m.Players[:], number) {
			m = r.edit(index)
			m.Decided, m.Winner, m.RoomOpen = "", 0, m.Room != ""
		}
	}
	r.awardWalkovers() // their opponent may have left too
}

// scoreByMatches gives a point for a won match and half a point for a draw. Its tie-break is
// Sonneborn-Berger: the points of beaten opponents, and half the points of drawn opponents.
func (r *record) scoreByMatches(rows []standing) {
	r.addPoints(rows)
	r.eachResult(func(m *match, s side) {
		if !m.isBye() {
			rows[m.Players[s]].SonnebornBerger += m.points(s) * rows[m.Players[1-s]].Points
		}
	})
}

func (r *record) addPoints(rows []standing) {
	r.eachResult(func(m *match, s side) { rows[m.Players[s]].Points += m.points(s) })
}

// eachResult visits each decided match once for each entrant in it.
func (r *record) eachResult(visit func(*match, side)) {
	for _, m := range r.Matches {
		if m.Decided == "" {
			continue
		}
		visit(m, 0)
		if !m.isBye() {
			visit(m, 1)
		}
	}
}

// points returns what a side got from a match that is over. A match for third place gives no
// points, and nor does a match to which neither player came.
func (m *match) points(s side) float64 {
	switch {
	case m.Bronze:
	case m.Winner == s:
		return 1
	case m.Winner == nobody && m.wasPlayed():
		return 0.5
	}
	return 0
}

// pairsAmong returns how many different pairs n entrants can form.
func pairsAmong(n int) int { return n * (n - 1) / 2 }
