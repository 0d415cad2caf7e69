// Package bot puts package search to use in the server. [Players] moves for the bots that sit in
// rooms, [Hint] suggests a move to a person, and [Analyst] grades finished games.
package bot

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"tttd/internal/bots/search"
	"tttd/internal/process/panics"
	"tttd/internal/storage/hub"
	"tttd/protocol"
	"tttd/room"
)

const (
	// answerWithin is the time in which a bot should choose its move. It leaves the rest of a
	// second for the commit and the network.
	answerWithin = 750 * time.Millisecond
	// tryAgainAfter is how long after a failed command the bot looks at the room again. It cannot
	// wait for an event, as the room's last event may have come while the bot was busy.
	tryAgainAfter = 500 * time.Millisecond
	// In a game with a clock, a move takes at most 1/clockShare of the bot's remaining time.
	clockShare = 25
)

// Players plays for all the bots that sit in this server's rooms, by sending the same commands that
// a person would. Bots make moves, and decline every offer. [Players.Follow] sets it going.
type Players struct {
	pool *Pool
	act  func(ctx context.Context, code, player string, command protocol.Command) error

	events *hub.Hub

	mu sync.Mutex
	// thinking maps the code of each room whose bot is busy to the [room.Record.Seq] (the count of
	// changes) of the state that the bot is answering.
	thinking map[string]int64
}

// NewPlayers returns bots that search in the pool, and send their commands through act.
func NewPlayers(pool *Pool, act func(ctx context.Context, code, player string, command protocol.Command) error) *Players {
	return &Players{pool: pool, act: act, thinking: map[string]int64{}}
}

// Follow plays for the bots until the context ends, reading a room whenever the hub says that it
// has changed. A room also publishes an event when it is loaded, so bots resume after a restart.
func (p *Players) Follow(ctx context.Context, events *hub.Hub, db Store) {
	p.events = events
	events.Follow(ctx, "play for the bots", hub.All(hub.BotRoomChanged), func(ctx context.Context, events hub.Events) (time.Duration, error) {
		var records []room.Record
		var err error
		if events.Has(hub.Sweep) {
			records, err = db.BotRoomsHere(ctx)
		} else {
			records, err = db.Rooms(ctx, events.Rooms())
		}
		for _, record := range records {
			for _, mark := range protocol.Marks {
				if seat := record.Seats.Of(mark); seat != nil && seat.Bot != "" {
					p.consider(record, mark)
				}
			}
		}
		return hub.Never, err
	})
}

// consider queues a task for the bot that plays mark, if the bot has a move to make or an offer to
// decline, and is not already working on this state of the room.
func (p *Players) consider(record room.Record, mark protocol.Mark) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if seq, busy := p.thinking[record.Code]; busy && seq == record.Seq {
		return
	}
	delete(p.thinking, record.Code)
	offered := record.Offer != nil && record.Offer.By != mark
	if !offered && record.Turn() != mark || record.Closed {
		return
	}
	p.thinking[record.Code] = record.Seq

	thinkTime := answerWithin
	if record.Options.Clock != nil {
		thinkTime = min(thinkTime, time.Duration(record.Game.LeftMS.Of(mark))*time.Millisecond/clockShare)
	}
	p.pool.submit(task{time.Now().Add(thinkTime), func(deadline time.Time, random *rand.Rand) {
		var command protocol.Command
		// The command is sent on a goroutine of its own, so that a worker does not wait for the
		// disk. That is deferred so that the room leaves p.thinking even after a panic.
		send := func() { p.send(record, mark, command) }
		defer func() { go panics.Log(p.pool.log, "send a bot's move", send) }()
		position, err := record.Position()
		if err != nil || !p.isCurrent(record) {
			return
		}
		command.Game = &record.Game.Number
		if offered {
			command.Type, command.Kind = protocol.CommandDecline, record.Offer.Kind
			return
		}
		// The first legal move is the fallback, in case the search panics or returns an illegal
		// cell.
		legal := position.Legal()
		command.Type, command.Ply, command.Cell = protocol.CommandMove, new(position.Ply()), &legal[0]
		if cell := search.Choose(position, record.Seats.Of(mark).Bot, deadline, random); slices.Contains(legal, cell) {
			command.Cell = &cell
		}
	}})
}

// isCurrent reports whether record is still the state of the room that the bot is answering. It
// compares the room's count of changes, as after a takeback the number of moves would not tell.
func (p *Players) isCurrent(record room.Record) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	seq, busy := p.thinking[record.Code]
	return busy && seq == record.Seq
}

// send sends the bot's command, unless there is none or the room has moved on, and marks the bot as
// no longer busy. If the command fails, the room is looked at again after tryAgainAfter.
func (p *Players) send(record room.Record, mark protocol.Mark, command protocol.Command) {
	if command.Type != "" && p.isCurrent(record) && p.act(context.Background(), record.Code, record.Seats.Of(mark).Player, command) != nil {
		time.AfterFunc(tryAgainAfter, func() { p.events.Deliver(hub.Event{Kind: hub.BotRoomChanged, Room: record.Code}) })
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.thinking[record.Code] == record.Seq {
		delete(p.thinking, record.Code)
	}
}
