// Package bot puts the searches to use: for the bots that sit in rooms, for events and for analyses.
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
	// answerWithin leaves the rest of a second for the commit and the network.
	answerWithin = 750 * time.Millisecond
	// After a move that did not go through, the room is looked at again, as its own event may have come too soon.
	tryAgainAfter = 500 * time.Millisecond
	// On a clock, a move takes at most this part of the time left.
	clockShare = 25
)

// Players plays for the bots that sit in rooms, with the commands that anyone would send.
type Players struct {
	pool *Pool
	act  func(ctx context.Context, code, player string, command protocol.Command) error

	events *hub.Hub

	mu sync.Mutex
	// thinking has, for each room whose bot is busy, the seq that it is answering.
	thinking map[string]int64
}

// NewPlayers returns bots that search in the pool, and send their commands through act.
func NewPlayers(pool *Pool, act func(ctx context.Context, code, player string, command protocol.Command) error) *Players {
	return &Players{pool: pool, act: act, thinking: map[string]int64{}}
}

// Follow plays in this server's rooms until the context ends. A room has an event when it loads too, so bots resume after a restart.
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
		// A worker does not wait for the disk. This runs after a panic too, so that the room is not left marked.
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
		// Any legal move stands in for that of a search that panics, or is wrong.
		legal := position.Legal()
		command.Type, command.Ply, command.Cell = protocol.CommandMove, new(position.Ply()), &legal[0]
		if cell := search.Choose(position, record.Seats.Of(mark).Bot, deadline, random); slices.Contains(legal, cell) {
			command.Cell = &cell
		}
	}})
}

// current reports whether the room is still as the bot saw it. After a takeback, the ply alone would not tell.
func (p *Players) isCurrent(record room.Record) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	seq, busy := p.thinking[record.Code]
	return busy && seq == record.Seq
}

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
