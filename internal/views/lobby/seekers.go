package lobby

import (
	"context"
	"slices"
	"time"

	"tttd/internal/mode/quick"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// Presence has no events, so a seeker who cannot be queued just now is looked at this often.
const placeAgainAfter = time.Second

// WatchSeekers keeps everyone who waits alone in a quick match's room in the queue while they are free, until the context ends.
func (l *Lobby) WatchSeekers(ctx context.Context, events *hub.Hub) {
	events.Follow(ctx, "watch quick matches", hub.All(hub.QuickRoomWaits), func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		records, err := l.Store.WaitingRoomsInUse(ctx, quick.Name)
		again := hub.Never
		for _, r := range records {
			r, _ = l.Store.Room(ctx, r.Code) // placing another seeker may have filled it
			if mark := loneSeeker(r); mark != "" && !r.Awaited.Of(mark) && !l.place(ctx, r, *r.Seats.Of(mark)) {
				again = placeAgainAfter
			}
		}
		return again, err
	})
}

// place puts a seeker's room in the queue or, if somebody else waits there, calls the seeker to them.
// It reports whether the room is in the queue.
func (l *Lobby) place(ctx context.Context, r room.Record, seeker protocol.Player) bool {
	where := l.People.Where(ctx, seeker.Player)
	if !l.isFree(ctx, seeker.Player, r, where) || !slices.Contains(where.Rooms, r.Code) {
		return false
	}
	kind := kindOfGame(r.Options)
	waiting, err := l.Store.WaitingFor(ctx, kind)
	if err != nil || waiting.Room == r.Code {
		return err == nil
	}
	if waiting.Room != "" && !l.makeWay(ctx, waiting, seeker, where.CanBeCalled) {
		return false
	}
	queued, _ := l.Store.Enqueue(ctx, kind, r.Code)
	return queued && l.Store.SetLastQuickMatch(ctx, seeker.Player, kind, r.Code) == nil // they may have been sent to another since
}

// makeWay offers a seeker the queued room's free seat, and reports whether their own room should be queued instead.
func (l *Lobby) makeWay(ctx context.Context, waiting store.Waiting, seeker protocol.Player, canBeCalled bool) bool {
	other, err := l.Store.Room(ctx, waiting.Room)
	if err != nil || loneSeeker(other) == "" {
		return l.Store.Dequeue(ctx, waiting) == nil
	}
	if !canBeCalled || waitsAlone(other, seeker.Player) {
		return false
	}
	seated, err := l.tryRoom(ctx, waiting, seeker)
	if seated {
		_ = l.Store.SetLastQuickMatch(ctx, seeker.Player, waiting.Kind, waiting.Room) // if this fails, the seat is held for them only for a while
	}
	return !seated && err == nil
}
