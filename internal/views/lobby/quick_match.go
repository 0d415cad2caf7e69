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
	// A player counts as busy, and is not paired, for this long after the last change to a game
	// that they are playing.
	busyFor = time.Minute
)

// QuickMatch returns the code of a rated room that holds a seat for a player: either beside
// somebody who is waiting for the same kind of game, or in a new room in which to wait. It fails
// with the code bad_options for options that a quick match cannot have.
//
// The store queues one room for each kind of game, and a room gives out its free seat once, so
// callers on any number of servers need no other lock.
func (l *Lobby) QuickMatch(ctx context.Context, who protocol.Player, typed protocol.Options) (string, error) {
	options, err := typed.Normalize()
	switch {
	case err != nil:
		return "", err
	case options.Opponent != protocol.OpponentHuman:
		return "", protocol.Errorf(protocol.CodeBadOptions, `"opponent" must be human for a quick match`)
	case options.ModeOption() != "":
		return "", protocol.Errorf(protocol.CodeBadOptions, `%q has no place in a quick match`, options.ModeOption())
	case options.Moves != nil:
		return "", protocol.Errorf(protocol.CodeBadOptions, `"moves" has no place in a quick match`)
	}
	options.Rated, options.OpponentOpens = true, false
	kind := kindOfGame(options)
	// A player who is already paired gets the same room again, or the opponent would be left alone.
	earlier, err := l.Store.UnstartedQuickRoom(ctx, who.Player)
	if err != nil || quick.IsPaired(earlier, who.Player) && kindOfGame(earlier.Options) == kind {
		return earlier.Code, err
	}
	code, err := l.findRoom(ctx, kind, who, options)
	if err != nil || code == earlier.Code {
		return code, err
	}
	// A failure is harmless: an earlier room that cannot be reached cannot pair anybody either.
	_ = l.CancelSearch(ctx, who.Player, code)
	return code, l.Store.SetLastQuickMatch(ctx, who.Player, kind, code)
}

// CancelSearch gives up a player's seat in a quick match that has not begun, unless the argument
// kept is that room's code.
func (l *Lobby) CancelSearch(ctx context.Context, id, kept string) error {
	r, err := l.Store.UnstartedQuickRoom(ctx, id)
	if err != nil || r.Code == "" || r.Code == kept {
		return err
	}
	return l.order(ctx, r.Code, room.Order{Kind: quick.StopSeeking, Player: protocol.Player{Player: id}})
}

// findRoom seats a player in the queued room for a kind of game, or else creates a room and queues
// it. It starts again whenever another caller gets there first.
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

// kindOfGame returns the queue's key for some options. Players with equal keys can be paired.
func kindOfGame(options protocol.Options) string {
	options.First, options.Listed = "", false
	return string(protocol.Encode(options))
}

// tryRoom tries to seat a player in the room that is queued for quick match, and takes that room
// out of the queue. If the player is the one who waits there, the room stays queued. A room that is
// stuck or unreadable is treated like a room whose waiting player has left.
func (l *Lobby) tryRoom(ctx context.Context, waiting store.Waiting, who protocol.Player) (seated bool, err error) {
	record, err := l.Store.Room(ctx, waiting.Room)
	if err == nil && waitsAlone(record, who.Player) {
		return l.Store.Enqueue(ctx, waiting.Kind, waiting.Room)
	}
	seated = err == nil && l.offerTo(ctx, record, who)
	if !seated && ctx.Err() != nil {
		return false, ctx.Err() // the caller has gone, which says nothing about the room
	}
	// Dequeue's event wakes WatchSeekers, which queues a remaining seeker again once they are free.
	err = l.Store.Dequeue(ctx, waiting)
	if seated {
		return true, nil // a room left in the queue is full, and the next caller clears it
	}
	return false, err
}

// offerTo holds a room's free seat for a player, if whoever waits for a quick match in the other
// seat is still there, and free to play.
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
	// order.Mark vouches for a seeker who is not in the room, but can be called to it over a
	// personal socket. A page needs no vouching, as it searches only while it is in the room.
	if r.Awaited.Of(mark) && where.HasPersonalSocket {
		order.Mark = mark
	}
	return l.order(ctx, r.Code, order) == nil
}

// isFree reports whether a player who waits for a quick match can start a game now. It is false for
// a player who is expected in another room, or is playing another game. An unanswered challenge
// does not count.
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

// loneSeeker returns the mark of the only seated player, if a room is waiting for the second player
// of its first rated game. Otherwise it returns "".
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
