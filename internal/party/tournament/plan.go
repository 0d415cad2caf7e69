package tournament

import (
	"cmp"
	"time"

	matchmode "tttd/internal/mode/match"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// A situation is the input of [makePlan]: a tournament, its open rooms, who is present and the
// time.
type situation struct {
	record *record
	// rooms has each open match room by code, perhaps as it was a while ago.
	rooms map[string]matchRoom
	// deadlines has the end of each wait that was running when the previous plan was made.
	deadlines deadlines
	// present says, for each player in the previous plan's lookFor, whether they have a socket
	// open.
	present map[string]bool
	// now is the play time, which stands still in an outage, and date is the real time.
	now, date time.Time
}

// A matchRoom is a match's room as its director knows it.
type matchRoom struct {
	room.Record
	// lost is set for a room that is closed, gone or unreadable.
	lost bool
	// busy is set while an order is on its way to the room.
	busy bool
}

// A plan is what a tournament's [director] should do next: a record to save, and commands (orders)
// to send to rooms. Carrying a plan out in part, twice or not at all does no harm: an order names
// the sequence number of the room state that it was made for, and a record is saved only over the
// version that it was made from.
type plan struct {
	// changed is the record to save, or nil if the record stays as it is.
	changed *record
	// orders has the command to send to each room, by room code.
	orders    map[string]room.Order
	deadlines deadlines
	// lookFor has the players whose presence must be checked before the next plan is made.
	lookFor []string
}

// makePlan works out a tournament's next steps. It is a pure function, and need not be called again
// until the record or a room changes, or the next deadline comes.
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

// A planner holds the input and the output of [makePlan] while it works out what a tournament needs
// next.
type planner struct {
	situation
	plan plan
}

// change returns the plan's own copy of the record, which may be changed and will be saved.
func (p *planner) change() *record {
	if p.plan.changed == nil {
		p.plan.changed = p.record.clone()
	}
	return p.plan.changed
}

// order adds a command for a room to the plan, unless an earlier command is still on its way there.
func (p *planner) order(at matchRoom, order room.Order) {
	if !at.busy {
		order.Seq = &at.Seq
		p.plan.orders[at.Code] = order
	}
}

func (p *planner) hasWaited(w wait, length time.Duration) bool {
	return !p.now.Before(p.deadline(w, length))
}

// deadline returns when a wait ends, and starts the wait with the given length if it is new. A wait
// that a plan does not ask about is forgotten.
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

// runMatch plans for a match in play. It first brings the record up to date with the match's room.
// If that brings no new result or restart, it plans what the room needs next.
func (p *planner) runMatch(index int, at matchRoom) {
	// If a removal ended the game and the match is undecided, the entrant has been let back.
	if result := at.Game.Result; at.lost || result != nil && result.Reason == protocol.ReasonRemoved {
		p.change().restartMatch(index)
	} else if came, hadResult := p.noteRoom(index, at); !hadResult {
		p.moveRoomOn(index, at, came)
	}
}

// noteRoom records who has come to a match, and any result that the record lacks. hadResult reports
// whether there was such a result.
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
	// Rest whoever came and then never moved, or an idle phone would be paired for ever.
	if r.isArena() && came == [2]bool{true, true} && wasLostWithoutAMove(at.Record) {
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

// moveRoomOn plans what a match's room needs next: the right players in its seats, pausing or
// resuming, a bot's move, a forfeit or the next game.
func (p *planner) moveRoomOn(index int, at matchRoom, came [2]bool) {
	r, m := p.record, p.record.Matches[index]
	for s := range m.Players {
		entrant, seated := r.playerAt(m, s), at.Seats.Of(r.markOf(s))
		if seated == nil || seated.Player != entrant.Player || seated.Program != entrant.Program {
			p.order(at, room.Order{Kind: matchmode.Reseat, Mark: r.markOf(s), Player: entrant})
			return
		}
	}
	if m.IsLeadingIn {
		if p.hasWaited(wait{kind: forLeadIn, room: at.Code}, time.Duration(r.LeadInMS)*time.Millisecond) {
			p.change().edit(index).IsLeadingIn = false
		}
		return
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

// awaitPlayers gives a match's players their time to come, and then orders the room to end the
// game. The room decides the forfeit, as the player may just have come. A later plan reads the
// result.
func (p *planner) awaitPlayers(index int, at matchRoom, came [2]bool) {
	r := p.record
	left := p.deadline(wait{kind: forPlayers, room: at.Code}, r.terms().timeToCome).Sub(p.now)
	comeBy := p.date.Add(left)
	switch {
	case left <= 0 && r.terms().voidsNoShows:
		// Nobody wins, so that a player whose phone is locked loses nothing.
		p.order(at, room.Order{Kind: matchmode.Award, Reason: protocol.ReasonAborted})
	case left <= 0:
		p.order(at, room.Order{Kind: matchmode.Award, Mark: r.markOf(sideThat(came[0], came[1])), Reason: protocol.ReasonAbandoned})
	case comeBy.Sub(time.UnixMilli(r.Matches[index].ComeByMS)).Abs() > countdownSlack:
		// A pause, an outage or a restart has given time back.
		p.change().edit(index).ComeByMS = comeBy.UnixMilli()
	}
}

// moveMS returns how long a move may take while no clock runs, for [matchmode.State]. It is 0, for
// no limit, while the tournament is paused.
func (h *head) moveMS() int64 {
	if h.Paused {
		return 0
	}
	return cmp.Or(h.MoveMS, h.Settings.NoShowMS)
}

// paceOrder returns the order that tells a room whether the tournament is paused.
func (h *head) paceOrder() room.Order {
	if h.Paused {
		return room.Order{Kind: matchmode.Pause}
	}
	return room.Order{Kind: matchmode.Resume, MS: h.moveMS()}
}

// endPlayInRoom ends the game in a room whose match was decided outside the room, or whose
// tournament has ended. Once the game has ended, it marks the match's room as no longer open.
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

// whyCutShort returns the reason to give a game whose match was decided outside its room.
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
