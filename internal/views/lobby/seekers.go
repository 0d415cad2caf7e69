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

// placeAgainAfter is how often to retry a player who waits for a quick match, but cannot be queued
// yet. Polling is needed because the hub has no events for who is present.
const placeAgainAfter = time.Second

// WatchSeekers keeps every seeker in the queue while that seeker is free to play, until the context
// ends. A seeker is a player who waits alone in a quick match's room.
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

// place puts the room of a seeker, a player who waits for a quick match, in the queue. If another
// room is queued already, it tries to seat the seeker there instead. It reports whether the
// seeker's own room is in the queue.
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
	// Quick match may have sent the seeker to another room since, so this room is recorded again.
	return queued && l.Store.SetLastQuickMatch(ctx, seeker.Player, kind, r.Code) == nil
}

// makeWay offers the queued room's free seat to a seeker: a player who waits for a quick match in a
// room of their own. It reports true if the queued room was of no use and has been dequeued, so
// that the seeker's own room should take its place.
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
		// A failure is tolerable, as the seat is held for the seeker only for a while.
		_ = l.Store.SetLastQuickMatch(ctx, seeker.Player, waiting.Kind, waiting.Room)
	}
	return !seated && err == nil
}
