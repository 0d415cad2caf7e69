package tournament

import (
	"time"

	matchmode "tttd/internal/mode/match"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// A situation is all that a plan is made from.
type situation struct {
	record *record
	// rooms has each open room, perhaps as it was a while ago.
	rooms map[string]matchRoom
	// deadlines are those of the plan before.
	deadlines deadlines
	// present has who is there, of those that the plan before looked for.
	present map[string]bool
	// now is the play time, and date the real one.
	now, date time.Time
}

type matchRoom struct {
	room.Record
	// lost is set for a room that is closed, gone or unreadable.
	lost bool
	// busy is set while an order is on its way to it.
	busy bool
}

// A plan is what to do next. Carrying it out in part, twice or not at all does no harm: an order names the seq of the
// room that it was made for, and a record is saved only over the version that it was made from.
type plan struct {
	// changed is nil if the record stays as it is.
	changed *record
	// orders are by room.
	orders    map[string]room.Order
	deadlines deadlines
	// lookFor has the players whose presence the next plan needs.
	lookFor []string
}

// makePlan is pure. It need not be called again until the record or a room changes, or the next deadline comes.
func makePlan(s situation) plan {
	p := planner{situation: s, plan: plan{orders: map[string]room.Order{}, deadlines: deadlines{}}}
	r := s.record
	running := r.Status == protocol.TournamentRunning
	if running && p.untouchedForTooLong() {
		p.change().abandon()
		return p.plan
	}
	for index, m := range r.Matches {
		switch {
		case !m.RoomOpen:
		case running && m.Decided == "":
			p.runMatch(index, s.rooms[m.Room])
		default:
			p.endPlayInRoom(index, s.rooms[m.Room])
		}
	}
	if running {
		r.schedule().advance(&p)
	}
	return p.plan
}

type planner struct {
	situation
	plan plan
}

// change returns the record that the plan may change.
func (p *planner) change() *record {
	if p.plan.changed == nil {
		p.plan.changed = p.record.clone()
	}
	return p.plan.changed
}

func (p *planner) order(at matchRoom, order room.Order) {
	if !at.busy {
		order.Seq = &at.Seq
		p.plan.orders[at.Code] = order
	}
}

func (p *planner) hasWaited(w wait, length time.Duration) bool {
	return !p.now.Before(p.deadline(w, length))
}

// deadline starts or carries on a wait. One that a plan does not ask about ends.
func (p *planner) deadline(w wait, length time.Duration) time.Time {
	deadline, begun := p.deadlines[w]
	if !begun {
		deadline = p.now.Add(length)
	}
	p.plan.deadlines[w] = deadline
	return deadline
}

func (p *planner) pause() time.Duration {
	return time.Duration(*p.record.Settings.PauseMS) * time.Millisecond
}

func (p *planner) untouchedForTooLong() bool {
	left := p.record.changedAt.Add(abandonAfter).Sub(p.now)
	return p.hasWaited(wait{kind: forAnyChange, version: p.record.version}, max(left, timeToResume))
}

// runMatch first brings the record up to date with the room, and then moves the room on.
func (p *planner) runMatch(index int, at matchRoom) {
	if result := at.Game.Result; at.lost || result != nil && result.Reason == protocol.ReasonRemoved { // somebody has been let back
		p.change().restartMatch(index)
	} else if came, hadResult := p.noteRoom(index, at); !hadResult {
		p.moveRoomOn(index, at, came)
	}
}

// noteRoom records who has come to a match, and a result that is new.
func (p *planner) noteRoom(index int, at matchRoom) (came [2]bool, hadResult bool) {
	r := p.record
	m, result := r.Matches[index], at.Game.Result
	came = m.Came
	for s := range came {
		came[s] = came[s] || !at.Awaited.Of(r.markOf(s))
	}
	if came != m.Came {
		p.change().noteArrivals(index, came)
	}
	if r.isArena() && came == [2]bool{true, true} && wasLostWithoutAMove(at.Record) { // or an idle phone would be paired for ever
		p.change().Entrants[m.Players[1-r.sideOf(result.Winner)]].Resting = true
	}
	switch {
	case result != nil && (result.Reason == protocol.ReasonAbandoned || result.Reason == protocol.ReasonAborted):
		p.change().forfeit(index, r.sideOf(result.Winner))
	case result != nil && len(m.Games) < at.Game.Number:
		p.change().countGame(index, at.Game.Number, r.gameOf(at.Record))
	default:
		return came, false
	}
	return came, true
}

func wasLostWithoutAMove(at room.Record) bool {
	result := at.Game.Result
	return result != nil && result.Winner != "" && at.Game.Made() < 2 &&
		(result.Reason == protocol.ReasonAbandoned || result.Reason == protocol.ReasonTimeout)
}

func (p *planner) moveRoomOn(index int, at matchRoom, came [2]bool) {
	r, m := p.record, p.record.Matches[index]
	for s := range m.Players {
		entrant, seated := r.playerAt(m, s), at.Seats.Of(r.markOf(s))
		if seated == nil || seated.Player != entrant.Player || seated.Program != entrant.Program {
			p.order(at, room.Order{Kind: matchmode.Reseat, Mark: r.markOf(s), Player: entrant})
			return
		}
	}
	if room.ModeState[matchmode.State](at.Record).MoveMS != r.moveMS() || at.Paused != r.Paused && at.Status() == protocol.StatusWaiting {
		p.order(at, r.paceOrder())
		return
	}
	switch status := at.Status(); {
	case status == protocol.StatusPlaying && at.Seats.Of(at.Turn()).Bot != "":
		p.wakeBot(at)
	case r.Paused:
	case status == protocol.StatusWaiting:
		p.awaitPlayers(index, at, came)
	case status == protocol.StatusFinished && p.hasWaited(wait{kind: forNextGame, room: at.Code, game: at.Game.Number}, p.pause()):
		p.order(at, room.Order{Kind: matchmode.NextGame, Change: r.nextGame(m), Opening: r.openingFor(index)})
	}
}

// awaitPlayers leaves a forfeit to the room, as the player may just have come. A later plan reads its result.
func (p *planner) awaitPlayers(index int, at matchRoom, came [2]bool) {
	r := p.record
	left := p.deadline(wait{kind: forPlayers, room: at.Code}, r.terms().timeToCome).Sub(p.now)
	comeBy := p.date.Add(left)
	switch {
	case left <= 0 && r.terms().voidsNoShows:
		p.order(at, room.Order{Kind: matchmode.Award, Reason: protocol.ReasonAborted}) // a locked phone loses nothing
	case left <= 0:
		p.order(at, room.Order{Kind: matchmode.Award, Mark: r.markOf(sideThat(came[0], came[1])), Reason: protocol.ReasonAbandoned})
	case comeBy.Sub(time.UnixMilli(r.Matches[index].ComeByMS)).Abs() > countdownSlack:
		p.change().edit(index).ComeByMS = comeBy.UnixMilli() // a pause, an outage or a restart has given time back
	}
}

// moveMS is as in [matchmode.State].
func (h *head) moveMS() int64 {
	if h.Paused {
		return 0
	}
	return h.Settings.NoShowMS
}

// paceOrder tells a room whether the tournament is paused.
func (h *head) paceOrder() room.Order {
	if h.Paused {
		return room.Order{Kind: matchmode.Pause}
	}
	return room.Order{Kind: matchmode.Resume, MS: h.moveMS()}
}

// windUpRoom ends play in the room of a match, or a tournament, that has ended without it.
func (p *planner) endPlayInRoom(index int, at matchRoom) {
	r := p.record
	calledOff := r.Status == store.TournamentDeleted || r.Abandoned
	m := r.Matches[index]
	switch {
	case at.busy: // that order may start another game
	case at.lost, at.Game.Result != nil && !calledOff:
		p.change().edit(index).RoomOpen = false
	case calledOff:
		p.order(at, room.Order{Kind: room.OrderClose})
	default:
		p.order(at, room.Order{Kind: matchmode.Award, Mark: r.markOf(m.Winner), Reason: r.whyCutShort(m)})
	}
}

func (h *head) whyCutShort(m *match) protocol.Reason {
	switch {
	case h.terms().voidsNoShows && m.isVoid():
		return protocol.ReasonAborted
	case m.Decided != protocol.DecidedByWalkover || m.Winner == nobody:
		return protocol.ReasonSettled
	}
	if loser := h.Entrants[m.Players[1-m.Winner]]; loser.TakenOut != "" || protocol.IsStandIn(loser.Player) {
		return protocol.ReasonRemoved
	}
	return protocol.ReasonResigned
}

func (h *head) gameOf(at room.Record) game {
	left := at.Game.LeftMS
	return game{
		ID: at.Game.ID, Winner: h.sideOf(at.Game.Result.Winner), LeftMS: [2]int64{left.Of(h.markOf(0)), left.Of(h.markOf(1))},
		AgreedEarly: agreedEarly(at),
	}
}
