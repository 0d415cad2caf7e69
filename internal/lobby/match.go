package lobby

import (
	"context"

	"tttd/protocol"
	"tttd/room"
)

// Match returns a rated room that holds a seat for a player: beside somebody
// who is waiting for the same game, or else one in which to wait.
//
// Each kind of game has one waiting place in the store, and a room gives out
// its free seat once, so callers on any number of servers need no other lock.
func (l *Lobby) Match(ctx context.Context, player string, options protocol.Options) (string, error) {
	if options.Opponent != protocol.OpponentHuman {
		return "", protocol.Errorf(protocol.CodeBadOptions, `"opponent" must be human for a quick match`)
	}
	options.Rated = true
	who, kind := protocol.Player{Player: player, Name: protocol.FriendlyName(player)}, kindOfGame(options)
	// Somebody who asks twice must not leave the partner of the first time alone.
	earlier, err := l.Store.LastMatch(ctx, player, kind)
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
	return code, l.Store.SetLastMatch(ctx, player, kind, code)
}

func pairedButNotBegun(r room.Record, player string) bool {
	o, x := r.Seats.O, r.Seats.X
	return o != nil && x != nil && (o.Player == player || x.Player == player) && r.Status() == protocol.StatusWaiting && !r.Closed
}

func (l *Lobby) findRoom(ctx context.Context, kind string, who protocol.Player, options protocol.Options) (string, error) {
	own := ""
	for {
		waiting, err := l.Store.WaitingRoom(ctx, kind)
		if err != nil {
			return "", err
		}
		if waiting != "" {
			if seated, err := l.tryRoom(ctx, kind, waiting, who); seated || err != nil {
				return waiting, err
			}
			continue
		}
		if own == "" {
			if own, err = l.Rooms.Create(ctx, room.Setup{Options: options, Held: []protocol.Player{who}}); err != nil {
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
func (l *Lobby) tryRoom(ctx context.Context, kind, code string, who protocol.Player) (seated bool, err error) {
	record, err := l.Store.Room(ctx, code)
	if err == nil && waitsAlone(record, who.Player) {
		return true, nil
	}
	err = l.Rooms.Order(ctx, code, room.Order{Kind: room.OrderMatch, Player: who})
	if refusal := protocol.CodeOf(err); refusal != "" && refusal != protocol.CodeFull && refusal != protocol.CodeRoomNotFound {
		return false, err
	}
	if dequeueErr := l.Store.Dequeue(ctx, kind, code); err != nil {
		return false, dequeueErr
	}
	return true, nil // a room left in the queue is full, and the next caller clears it
}

func waitsAlone(r room.Record, player string) bool {
	waiter, other := r.Seats.Of(r.Game.First), r.Seats.Of(r.Game.First.Other())
	return waiter != nil && waiter.Player == player && other == nil && r.Options.Rated && !r.Played && !r.Closed
}
