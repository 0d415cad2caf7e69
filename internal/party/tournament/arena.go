package tournament

import (
	"time"

	"tttd/internal/party/arena"
	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
	"tttd/room"
)

// inArena is the [schedule] of an arena, which follows the rules of package arena. Each match of an
// arena is one game.
type inArena struct{}

// arenaRound is the round of every match in an arena. An arena has no rounds, but the API and the
// exports give each match a round.
const arenaRound = 1

func (inArena) terms(h *head) terms {
	return terms{
		mostEntrants: protocol.MaxArenaEntrants, matchGames: 1, planEvery: arena.PlanEvery, voidsNoShows: true,
		timeToCome: min(arena.TimeToCome, time.Duration(h.Settings.NoShowMS)*time.Millisecond),
	}
}

func (inArena) takesEntry(h *head, _ bool) bool { return h.LeftMS > 0 }

func (inArena) begin(r *record) { r.Round, r.LeftMS = arenaRound, r.Settings.DurationMS }

func (inArena) advance(p *planner) {
	r := p.record
	if r.Paused {
		return
	}
	left, mustStore := r.Run(p.arenaTimer)
	if mustStore {
		p.change().LeftMS = left
	}
	switch {
	case left > 0:
		p.plan.deadlines[wait{kind: forPresence}] = p.now.Add(arena.LookEvery)
		// Any time beyond the arena's duration is the countdown to the start.
		if left <= r.Settings.DurationMS {
			p.pairWhoIsFree(p.changeVariantIfDue(left))
		}
	case r.allDecided():
		p.change().finish()
	}
}

// arenaTimer returns how much of an arena's wait is left, and starts the wait if it is new. It is
// an [arena.Timer] that keeps the waits among the plan's deadlines.
func (p *planner) arenaTimer(w arena.Wait, length time.Duration) time.Duration {
	return p.deadline(wait{kind: forArena, arena: w}, length).Sub(p.now)
}

// pairWhoIsFree adds a match for each pair that the arena's rules make now, and asks that the next
// plan be told which of the free entrants are present. If mustWait is set it adds no match, but the
// entrants' rests go on.
func (p *planner) pairWhoIsFree(mustWait bool) {
	r := p.record
	field := arena.Field{Pause: p.pause(), LimitsBots: !r.ByHost, SkipsRests: p.deadlines == nil}
	for number, f := range r.forms() {
		if e := r.Entrants[number]; !e.Withdrawn && !e.Resting {
			field.Entrants = append(field.Entrants, arena.Entrant{Number: number, Team: e.Team, Form: f.Form, IsPresent: p.present[e.Player], IsBot: e.Bot != ""})
		}
	}
	pairs, free := field.Pair(p.arenaTimer)
	for _, number := range free {
		p.plan.lookFor = append(p.plan.lookFor, r.Entrants[number].Player)
	}
	if mustWait {
		return
	}
	for _, pair := range pairs {
		p.change().Matches = append(p.change().Matches, &match{Round: arenaRound, Players: pairing.Pair(pair), Variant: p.change().variantNow()})
	}
}

func (inArena) stopPairing(h *head) { h.SetTimeLeft(0) }

func (inArena) noteAbsence(e *entrant) { e.Resting = e.Resting || e.NoShows >= arena.AbsencesToRest }

func (inArena) score(r *record, rows []standing) {
	for number, f := range r.forms() {
		rows[number].Points, rows[number].Streak = f.Points, f.Streak
	}
}

func (inArena) isLive(r *record) func(*match) bool {
	forms := r.forms()
	return func(m *match) bool { return forms[m.Players[0]].latest == m || forms[m.Players[1]].latest == m }
}

func (inArena) openingsTurn(_ *match, number int) int { return number - 1 }

func (inArena) mostBotMatches(_ *head, bots int) int { return bots * arena.BotGames }

// timeLeft returns the milliseconds left on an arena's clock.
func (h *head) timeLeft(now time.Time) int64 {
	if h.Paused || h.Status != protocol.TournamentRunning {
		return h.LeftMS
	}
	return h.LeftAt(now)
}

// A form is an entrant's [arena.Form], with their latest match and the number of matches to which
// they came.
type form struct {
	arena.Form
	latest *match
	cameTo int
}

// forms returns each entrant's [form], a summary of their games in an arena, by entrant number.
func (r *record) forms() []form {
	forms := r.pastForms()
	for _, m := range r.Matches {
		r.addToForms(forms, m)
	}
	return forms
}

func (h *head) addToForms(forms []form, m *match) {
	betweenBots := h.Entrants[m.Players[0]].Bot != "" && h.Entrants[m.Players[1]].Bot != ""
	for s, number := range m.Players {
		f := &forms[number]
		f.Add(arena.Game{Outcome: m.outcomeFor(s), Opponent: m.Players[1-s], Opened: s == 0, BetweenBots: betweenBots})
		f.latest, f.cameTo = m, f.cameTo+oneIf[m.Came[s]]
	}
}

func (m *match) outcomeFor(s side) arena.Outcome {
	switch {
	case m.Decided == "":
		return arena.Playing
	case m.isVoid() && m.Decided == protocol.DecidedByNoShow && !m.Came[s]:
		return arena.Missed
	case m.isVoid():
		return arena.Void
	case m.Winner == s:
		return arena.Won
	case m.Winner != nobody:
		return arena.Lost
	case len(m.Games) > 0 && m.Games[0].AgreedEarly:
		return arena.DrawnEarly
	}
	return arena.Drawn
}

// agreedEarly reports whether a room's finished game is a draw that was agreed too soon to score in
// an arena.
func agreedEarly(at room.Record) bool {
	return at.Game.Result.Reason == protocol.ReasonAgreed && arena.IsEarlyDraw(at.Game.Made(), len(at.Game.Moves), cellsOf(at.Options))
}
