package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"tttd/protocol"
	"tttd/room"
)

const (
	mostRunning        = 1000
	busyPace, idlePace = 50 * time.Millisecond, 500 * time.Millisecond
	// orderWithin keeps one unreachable room from holding up the others.
	orderWithin = 2 * time.Second
	// A longer gap between steps means that the server was not running, such as a laptop with its lid shut.
	longestGap = 5 * time.Second
)

// A Director moves running tournaments on. Each step compares a record with its
// rooms and does what is missing, so a step that is lost or repeated does no harm.
//
// How long something has been awaited is kept only in memory: after an outage,
// everybody has their whole time again.
type Director struct {
	*Service
	steppedAt  time.Time
	busy       bool
	lastOutage func() time.Time
	// since has when each thing that is awaited was first seen. next collects those that still are.
	since, next map[string]time.Time
}

// NewDirector returns a director, which one goroutine at a time may use.
// lastOutage says when some rooms last became reachable again.
func NewDirector(s *Service, lastOutage func() time.Time) *Director {
	return &Director{Service: s, lastOutage: lastOutage}
}

// Pace returns how long to wait before the next [Director.Step].
func (d *Director) Pace() time.Duration {
	if d.busy {
		return busyPace
	}
	return idlePace
}

// Step does what each running tournament needs next.
func (d *Director) Step(ctx context.Context) error {
	if d.since, d.next = d.next, map[string]time.Time{}; time.Since(d.steppedAt) > longestGap || d.lastOutage().After(d.steppedAt) {
		d.since = nil
	}
	d.steppedAt = time.Now()
	heads, err := d.store.Tournaments(ctx, protocol.TournamentRunning, mostRunning)
	for _, head := range heads {
		if stepErr := d.advance(ctx, head.Code); protocol.CodeOf(stepErr) != protocol.CodeNotFound {
			err = errors.Join(err, stepErr)
		}
	}
	d.busy = len(heads) > 0 && err == nil
	return err
}

// waited reports whether something has been awaited, at every step, for some milliseconds.
func (d *Director) waited(ms int64, what ...any) bool {
	key := fmt.Sprintln(what...)
	since, ok := d.since[key]
	if !ok {
		since = time.Now()
	}
	d.next[key] = since
	return time.Since(since).Milliseconds() >= ms
}

// A move is what a match needs next: an order for its room, then a change to the record. Either may be missing.
type move struct {
	order  room.Order
	change func(*record)
}

func (d *Director) advance(ctx context.Context, code string) error {
	r, err := d.load(ctx, code)
	if err != nil {
		return err
	}
	if r.roundOver() {
		return d.endRound(ctx, r)
	}
	var codes []string
	for _, m := range r.currentMatches() {
		if m.RoomOpen {
			codes = append(codes, m.Room)
		}
	}
	rooms, err := d.store.Rooms(ctx, codes)
	if err != nil {
		return err
	}

	first := r.roundStart(r.Round)
	moves := make([]move, len(r.Matches)-first)
	var ordering sync.WaitGroup
	for i, m := range r.currentMatches() {
		if !m.RoomOpen {
			continue
		}
		found := slices.IndexFunc(rooms, func(record room.Record) bool { return record.Code == m.Room && !record.Closed })
		if found < 0 {
			moves[i].change = func(r *record) { r.replaceRoom(first+i, m.Room) }
		} else if moves[i] = d.nextMove(r, first+i, rooms[found]); moves[i].order.Kind != "" {
			moves[i].order.Seq = &rooms[found].Seq
			ordering.Go(func() { d.send(ctx, m.Room, &moves[i]) })
		}
	}
	ordering.Wait()

	if moves = slices.DeleteFunc(moves, func(m move) bool { return m.change == nil }); len(moves) == 0 {
		return nil
	}
	return d.update(ctx, code, func(r *record) error {
		for _, m := range moves {
			m.change(r)
		}
		return nil
	})
}

// send drops the move's change if its order fails. The next step looks at the room afresh.
func (d *Director) send(ctx context.Context, code string, m *move) {
	ctx, cancel := context.WithTimeout(ctx, orderWithin)
	defer cancel()
	if d.rooms.Order(ctx, code, m.order) != nil {
		m.change = nil
	}
}

func (d *Director) endRound(ctx context.Context, seen *record) error {
	if seen.Round < seen.rounds() && (seen.Paused || !d.waited(*seen.Settings.PauseMS, seen.Code, seen.Round)) {
		return nil
	}
	return d.update(ctx, seen.Code, func(r *record) error {
		if r.Round == seen.Round && r.Status == protocol.TournamentRunning {
			r.nextRound()
		}
		return nil
	})
}

func (d *Director) nextMove(r *record, index int, at room.Record) move {
	m, over := r.Matches[index], at.Game.Result != nil
	came := [2]bool{!at.Awaited.Of(r.markOf(0)), !at.Awaited.Of(r.markOf(1))}
	if m.Decided != "" {
		closing := move{change: func(r *record) { r.Matches[index].RoomOpen = false }}
		if !over {
			closing.order = room.Order{Kind: room.OrderAward, Mark: r.markOf(m.Winner), Reason: protocol.ReasonAbandoned}
			if m.Winner == nobody {
				closing.order.Reason = protocol.ReasonAgreed
			}
		}
		return closing
	}
	for s := range m.Players {
		if who := r.playerAt(m, s); *at.Seats.Of(r.markOf(s)) != who {
			return move{order: room.Order{Kind: room.OrderReseat, Mark: r.markOf(s), Player: who}}
		}
	}

	switch {
	case came != m.Came:
		return move{change: func(r *record) { r.noteArrivals(index, came) }}
	case over && at.Game.Result.Reason == protocol.ReasonAbandoned:
		return move{change: func(r *record) { r.forfeit(index, r.gameOf(at).Winner) }}
	case over && len(m.Games) < at.Game.Number:
		return move{change: func(r *record) { r.countGame(index, at.Game.Number, r.gameOf(at)) }}
	case r.Paused || at.ClockRuns():
	case over && d.waited(*r.Settings.PauseMS, at.Game.ID):
		next := room.Order{Kind: room.OrderNextGame}
		if len(m.Games) >= seriesGames {
			next.Clock = r.tieBreakClock()
		}
		return move{order: next}
	case !over && d.waited(r.Settings.NoShowMS, at.Game.ID, at.Status(), len(at.Game.Moves)):
		winner := theOnly(came)
		if at.Status() == protocol.StatusPlaying {
			winner = theOnly([2]bool{at.Turn() != r.markOf(0), at.Turn() != r.markOf(1)})
		}
		// The room decides, as the player may just have come or moved. The next step reads its result.
		return move{order: room.Order{Kind: room.OrderAward, Mark: r.markOf(winner), Reason: protocol.ReasonAbandoned}}
	}
	return move{}
}

func (r *record) gameOf(at room.Record) game {
	first, second, winner := r.markOf(0), r.markOf(1), at.Game.Result.Winner
	return game{
		ID: at.Game.ID, Winner: theOnly([2]bool{winner == first, winner == second}),
		LeftMS: [2]int64{at.Game.LeftMS.Of(first), at.Game.LeftMS.Of(second)},
	}
}
