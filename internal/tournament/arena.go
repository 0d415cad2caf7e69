package tournament

import (
	"slices"
	"time"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
	"tttd/room"
)

const (
	winPoints, drawPoints = 2, 1
	// winsToDouble in a row double the points of every game up to the first that is not won.
	winsToDouble = 2
	// A draw that is agreed before this many moves, or with half of a small board empty, scores nothing.
	movesToAgree = 10

	// arenaTimeToCome is short, as only those who are present are paired. Whoever does not come is left out for
	// restAfterAbsence, and after absencesToRest in a row until they say that they are back.
	arenaTimeToCome, restAfterAbsence = 10 * time.Second, 15 * time.Second
	absencesToRest                    = 3

	// arenaPace keeps an arena's cost in line with its size, and not the square of that.
	arenaPace = 100 * time.Millisecond
	// Presence has no hints, so it is looked at this often.
	lookEvery = 500 * time.Millisecond
	// The time left is stored this often, which is the most that a crash gives back.
	storeTimeEvery = 5 * time.Second
)

// In an arena whoever is present and free is paired for one game, until the time is up. It has one round.
type arena struct{}

func (arena) limits(h *head) limits {
	return limits{
		mostEntrants: protocol.MaxArenaEntrants, matchGames: 1, planEvery: arenaPace, forgiving: true, endless: true,
		timeToCome: min(arenaTimeToCome, time.Duration(h.Settings.NoShowMS)*time.Millisecond),
	}
}

func (arena) isLive(r *record) func(*match) bool {
	forms := r.forms()
	return func(m *match) bool { return forms[m.Players[0]].latest == m || forms[m.Players[1]].latest == m }
}

func (arena) noteNoShow(e *entrant) { e.Resting = e.Resting || e.NoShows >= absencesToRest }

func (arena) noteIdle(e *entrant) { e.Resting = true }

func (arena) stopPairing(h *head) { h.setTimeLeft(0) }

func (arena) mostBotMatches(_ *head, bots int) int { return bots * arenaBotGames }

func (arena) rounds(*head) int { return 1 }

func (arena) begin(r *record) {
	r.Round, r.LeftMS = 1, r.Settings.DurationMS
}

func (arena) nextPairs(*record) []pairing.Pair { return nil }

func (arena) takesEntry(h *head, _ bool) bool { return h.LeftMS > 0 }

func (arena) eliminates() bool { return false }

func (arena) decideByGames(_ *head, m *match) (side, protocol.Decision) {
	return m.leader(), protocol.DecidedByGames
}

func (arena) openingsTurn(_ *match, number int) int { return number - 1 }

func (arena) nextGame(*head, *match) protocol.GameChange { return protocol.GameChange{} }

// timeLeft carries on from the time that was stored, but not for longer than a director would have let it be.
func (h *head) timeLeft(now time.Time) int64 {
	if h.Paused || h.Status != protocol.TournamentRunning {
		return h.LeftMS
	}
	passed := min(now.Sub(time.UnixMilli(h.LeftAtMS)), storeTimeEvery+2*lookEvery)
	return max(0, h.LeftMS-max(0, passed.Milliseconds()))
}

func (arena) advance(p *planner) {
	r := p.record
	if r.Paused {
		return
	}
	left := max(0, p.deadline(wait{kind: forEnd, round: r.TimeChanges}, time.Duration(r.LeftMS)*time.Millisecond).Sub(p.now).Milliseconds())
	if r.LeftMS-left >= storeTimeEvery.Milliseconds() || left == 0 && r.LeftMS > 0 {
		p.change().LeftMS = left
	}
	switch {
	case left > 0:
		p.plan.deadlines[wait{kind: forLook}] = p.now.Add(lookEvery)
		if left <= r.Settings.DurationMS { // any more is a countdown to the start
			p.pairWhoIsFree()
		}
	case r.roundOver():
		p.change().finish()
	}
}

func (p *planner) pairWhoIsFree() {
	r := p.record
	var seekers, tiredBots []pairing.Seeker
	othersToCome, teamsThere := false, map[int]bool{}
	for number, f := range r.forms() {
		e := r.Entrants[number]
		if e.Withdrawn || e.Resting {
			continue
		}
		isPlaying := f.latest != nil && f.latest.Decided == ""
		if isPlaying || p.present[e.Player] || e.Bot != "" {
			teamsThere[e.Team] = true
		}
		if isPlaying {
			othersToCome = true
			continue
		}
		p.plan.lookFor = append(p.plan.lookFor, e.Player)
		rested := f.latest == nil || p.hasWaited(wait{kind: forRest, entrant: number, game: f.paired}, p.restAfter(f.latest, number))
		switch {
		case !p.present[e.Player] && e.Bot == "":
		case !rested:
			othersToCome = true
		default:
			since := p.deadline(wait{kind: forOpponent, entrant: number, game: f.paired}, 0)
			seeker := pairing.Seeker{Entrant: number, Points: f.points, LastOpponent: f.lastOpponent, Opened: f.opened, Team: e.Team, Waited: p.now.Sub(since)}
			if f.botGames >= arenaBotGames && !r.ByHost {
				tiredBots = append(tiredBots, seeker)
			} else {
				seekers = append(seekers, seeker)
			}
		}
	}
	for i := range seekers {
		seekers[i].AvoidsTeam = len(teamsThere) > 1
	}
	pairs := pairing.Arena(seekers, othersToCome)
	leftOver := slices.DeleteFunc(seekers, func(s pairing.Seeker) bool {
		return r.Entrants[s.Entrant].Bot != "" || slices.ContainsFunc(pairs, func(pair pairing.Pair) bool { return slices.Contains(pair[:], s.Entrant) })
	})
	for i := range min(len(leftOver), len(tiredBots)) {
		pairs = append(pairs, pairing.Arena([]pairing.Seeker{leftOver[i], tiredBots[i]}, othersToCome)...)
	}
	for _, pair := range pairs {
		p.change().Matches = append(p.change().Matches, &match{Round: 1, Players: pair})
	}
}

// restAfter is no time for somebody whose opponent did not come.
func (p *planner) restAfter(m *match, number int) time.Duration {
	switch {
	case p.deadlines == nil: // they have waited for a server to take over
		return 0
	case !m.isVoid():
		return p.pause()
	case m.Decided == protocol.DecidedByNoShow && !m.Came[m.sideOf(number)]:
		return restAfterAbsence
	}
	return 0
}

// A form is what an entrant has done in an arena so far.
type form struct {
	points                       float64
	streak, opened, lastOpponent int
	// paired counts their matches, of which latest is the last, and cameTo those to which they came.
	paired, cameTo int
	latest         *match
	// botGames counts those of a built-in bot with another.
	botGames int
}

func (r *record) forms() []form {
	forms := r.pastForms()
	for _, m := range r.Matches {
		r.addToForms(forms, m)
	}
	return forms
}

func (h *head) addToForms(forms []form, m *match) {
	for s, number := range m.Players {
		f := &forms[number]
		f.paired, f.latest, f.cameTo = f.paired+1, m, f.cameTo+oneIf[m.Came[s]]
		if h.Entrants[m.Players[0]].Bot != "" && h.Entrants[m.Players[1]].Bot != "" {
			f.botGames++
		}
		if m.Decided != "" && !m.isVoid() {
			f.add(m, s)
		}
	}
}

func (f *form) add(m *match, s side) {
	var points float64
	switch {
	case m.Winner == s:
		points = winPoints
	case m.Winner == nobody && (len(m.Games) == 0 || !m.Games[0].AgreedEarly):
		points = drawPoints
	}
	if f.streak >= winsToDouble {
		points *= 2
	}
	f.points, f.streak, f.lastOpponent = f.points+points, f.streak+1, m.Players[1-s]
	if m.Winner != s {
		f.streak = 0
	}
	if s == 0 {
		f.opened++
	} else {
		f.opened--
	}
}

func (arena) score(r *record, rows []standing) {
	for number, f := range r.forms() {
		rows[number].Points, rows[number].Streak = f.points, f.streak
	}
}

func agreedEarly(at room.Record) bool {
	isEarly := at.Game.Made() < movesToAgree && len(at.Game.Moves) < cellsOf(at.Options)/2+2
	return isEarly && at.Game.Result.Reason == protocol.ReasonAgreed
}

func (r *record) rest(player string, resting bool) error {
	number := r.numberOf(player)
	switch {
	case r.Settings.Format != protocol.Arena:
		return protocol.Errorf(protocol.CodeConflict, "only an arena lets its entrants rest")
	case number < 0 || r.Entrants[number].Withdrawn:
		return errNotEntered
	case r.Status == protocol.TournamentFinished:
		return errFinished
	}
	r.Entrants[number].Resting, r.Entrants[number].NoShows = resting, 0
	return nil
}
