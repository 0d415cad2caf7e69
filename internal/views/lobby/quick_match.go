package lobby

import (
	"context"
	"time"

	"tttd/internal/mode/quick"
	"tttd/internal/people/player"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

const (
	orderTimeout = 4 * time.Second
	// A game in which nobody has moved for this long keeps nobody from another.
	busyFor = time.Minute
)

// QuickMatch returns a rated room that holds a seat for a player: beside somebody
// who is waiting for the same game, or else one in which to wait.
//
// Each kind of game has one waiting place in the store, and a room gives out
// its free seat once, so callers on any number of servers need no other lock.
func (l *Lobby) QuickMatch(ctx context.Context, who protocol.Player, typed protocol.Options) (string, error) {
	options, err := typed.Normalize()
	switch {
	case err != nil:
		return "", err
	case options.Opponent != protocol.OpponentHuman:
		return "", protocol.Errorf(protocol.CodeBadOptions, `"opponent" must be human for a quick match`)
	case options.Rotation != "":
		return "", protocol.Errorf(protocol.CodeBadOptions, `"rotation" has no place in a quick match`)
	case options.Moves != nil:
		return "", protocol.Errorf(protocol.CodeBadOptions, `"moves" has no place in a quick match`)
	}
	options.Rated, options.OpponentOpens = true, false
	kind := kindOfGame(options)
	// Somebody who asks twice must not leave the partner of the first time alone.
	earlier, err := l.Store.UnstartedQuickRoom(ctx, who.Player)
	if err != nil || quick.IsPaired(earlier, who.Player) && kindOfGame(earlier.Options) == kind {
		return earlier.Code, err
	}
	code, err := l.findRoom(ctx, kind, who, options)
	if err != nil || code == earlier.Code {
		return code, err
	}
	_ = l.CancelSearch(ctx, who.Player, code) // a room that cannot be reached pairs nobody either
	return code, l.Store.SetLastQuickMatch(ctx, who.Player, kind, code)
}

// CancelSearch gives up a player's seat in a quick match that has not begun, unless that is the one to be kept.
func (l *Lobby) CancelSearch(ctx context.Context, id, kept string) error {
	r, err := l.Store.UnstartedQuickRoom(ctx, id)
	if err != nil || r.Code == "" || r.Code == kept {
		return err
	}
	return l.order(ctx, r.Code, room.Order{Kind: quick.StopSeeking, Player: protocol.Player{Player: id}})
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
			own, err = l.Rooms.Create(ctx, quick.Setup(options, who))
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
	seated = err == nil && l.offerTo(ctx, record, who)
	if !seated && ctx.Err() != nil {
		return false, ctx.Err() // the caller has gone, which says nothing about the room
	}
	err = l.Store.Dequeue(ctx, waiting) // its event has a seeker who is still there queued again, once they are free
	if seated {
		return true, nil // a room left in the queue is full, and the next caller clears it
	}
	return false, err
}

// offerTo holds a seat beside a seeker, if they are still there and free.
func (l *Lobby) offerTo(ctx context.Context, r room.Record, who protocol.Player) (seated bool) {
	mark := loneSeeker(r)
	if mark == "" {
		return false
	}
	seeker := r.Seats.Of(mark).Player
	where := l.People.Where(ctx, seeker)
	if !l.isFree(ctx, seeker, r, where) {
		return false
	}
	order := room.Order{Kind: quick.Pair, Player: who}
	if r.Awaited.Of(mark) && where.HasPersonalSocket { // a page searches only while it is in the room
		order.Mark = mark
	}
	return l.order(ctx, r.Code, order) == nil
}

// isFree is false for a seeker who has been called elsewhere, or is at another game. A challenge can wait.
func (l *Lobby) isFree(ctx context.Context, id string, waitingIn room.Record, where player.Whereabouts) bool {
	agenda, err := l.Calls.Of(ctx, id)
	if err != nil || agenda.Summons != nil && agenda.Summons.From == "" && agenda.Summons.Room != waitingIn.Code {
		return false
	}
	plays, err := l.Store.PlaysInAny(ctx, id, where.Rooms, time.Now().Add(-busyFor))
	return err == nil && !plays
}

func (l *Lobby) order(ctx context.Context, code string, order room.Order) error {
	ctx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	return l.Rooms.Order(ctx, code, order)
}

// loneSeeker returns the one taken seat of a room that looks for a rated game's second player, or nobody.
func loneSeeker(r room.Record) protocol.Mark {
	switch {
	case !r.Options.Rated || r.Played || r.Closed || (r.Seats.O == nil) == (r.Seats.X == nil):
		return ""
	case r.Seats.O != nil:
		return protocol.O
	}
	return protocol.X
}

func waitsAlone(r room.Record, id string) bool {
	mark := loneSeeker(r)
	return mark != "" && r.Seats.Of(mark).Player == id
}
