package lobby

import (
	"cmp"
	"context"
	"time"

	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

const orderWithin = 4 * time.Second

// QuickMatch returns a rated room that holds a seat for a player: beside somebody
// who is waiting for the same game, or else one in which to wait.
//
// Each kind of game has one waiting place in the store, and a room gives out
// its free seat once, so callers on any number of servers need no other lock.
func (l *Lobby) QuickMatch(ctx context.Context, player string, options protocol.Options) (string, error) {
	if options.Opponent != protocol.OpponentHuman {
		return "", protocol.Errorf(protocol.CodeBadOptions, `"opponent" must be human for a quick match`)
	}
	options.Rated = true
	who, kind := protocol.Player{Player: player, Name: protocol.FriendlyName(player)}, kindOfGame(options)
	// Somebody who asks twice must not leave the partner of the first time alone.
	earlier, err := l.Store.LastQuickMatch(ctx, player, kind)
	if err != nil {
		return "", err
	}
	if earlier != "" {
		if record, err := l.Store.Room(ctx, earlier); err == nil && pairedButNotBegun(record, player) {
			return earlier, nil
		}
	}
	code, err := l.findRoom(ctx, kind, who, options)
	if err != nil || code == earlier {
		return code, err
	}
	return code, l.Store.SetLastQuickMatch(ctx, player, kind, code)
}

func pairedButNotBegun(r room.Record, player string) bool {
	o, x := r.Seats.O, r.Seats.X
	return o != nil && x != nil && (o.Player == player || x.Player == player) && r.Status() == protocol.StatusWaiting && !r.Closed
}

func (l *Lobby) findRoom(ctx context.Context, kind string, who protocol.Player, options protocol.Options) (string, error) {
	own := ""
	for {
		waiting, err := l.Store.WaitingFor(ctx, kind)
		if err != nil {
			return "", err
		}
		if waiting.Room != "" {
			if seated, err := l.tryRoom(ctx, waiting, who); seated || err != nil {
				return waiting.Room, err
			}
			continue
		}
		if own == "" {
			own, err = l.Rooms.Create(ctx, room.Setup{Options: options, Held: []protocol.Player{who}})
			if err != nil {
				return "", err
			}
		}
		if queued, err := l.Store.Enqueue(ctx, kind, own); queued || err != nil {
			return own, err
		}
	}
}

func kindOfGame(options protocol.Options) string {
	options.First, options.Listed = "", false
	return string(protocol.Encode(options))
}

// tryRoom takes the waiting room out of the queue, unless it is the player's own.
// One that is stuck or unreadable is passed over like one that nobody is in.
func (l *Lobby) tryRoom(ctx context.Context, waiting store.Waiting, who protocol.Player) (seated bool, err error) {
	record, err := l.Store.Room(ctx, waiting.Room)
	if err == nil && waitsAlone(record, who.Player) {
		return l.Store.Enqueue(ctx, waiting.Kind, waiting.Room)
	}
	seated = l.order(ctx, waiting.Room, room.Order{Kind: room.OrderMatch, Player: who}) == nil
	if !seated && ctx.Err() != nil {
		return false, ctx.Err() // the caller has gone, which says nothing about the room
	}
	err = l.Store.Dequeue(ctx, waiting)
	if seated {
		return true, nil // a room left in the queue is full, and the next caller clears it
	}
	return false, err
}

func (l *Lobby) order(ctx context.Context, code string, order room.Order) error {
	ctx, cancel := context.WithTimeout(ctx, orderWithin)
	defer cancel()
	return l.Rooms.Order(ctx, code, order)
}

func waitsAlone(r room.Record, player string) bool {
	waiter := cmp.Or(r.Seats.O, r.Seats.X)
	alone := r.Seats.O == nil || r.Seats.X == nil
	return alone && waiter != nil && waiter.Player == player && r.Options.Rated && !r.Played && !r.Closed
}
