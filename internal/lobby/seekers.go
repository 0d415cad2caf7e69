package lobby

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tttd/internal/hub"
	"tttd/internal/mode/quick"
	"tttd/internal/outage"
	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

const (
	// partnerTime is how long somebody who has come to a quick match waits for their partner.
	partnerTime = 12 * time.Second
	// Presence has no hints, so a seeker who cannot be queued just now is looked at this often.
	placeAgainAfter = time.Second
)

// WatchSeekers keeps everyone who waits in a quick match's room in the queue while they are free,
// and gives up on partners who do not come, until the context ends.
func (l *Lobby) WatchSeekers(ctx context.Context, hints *hub.Hub, playTime outage.Reader) {
	w := &seekerWatch{Lobby: l, playTime: playTime, watched: map[string]watchedRoom{}}
	defer w.working.Wait()
	hints.Follow(ctx, "watch quick matches", hub.All(hub.QuickRoomWaits), w.step)
}

type seekerWatch struct {
	*Lobby
	playTime outage.Reader
	// watched is by room. One whose game has begun stays in it until its deadline, when it is read again.
	watched map[string]watchedRoom
	working sync.WaitGroup
}

type watchedRoom struct {
	// late is the partner who is awaited, or "" if the seeker is alone.
	late     string
	deadline time.Time
	// queued is set by the goroutine that places a seeker, and placing while that runs.
	queued, placing *atomic.Bool
}

func (w *seekerWatch) step(ctx context.Context, hints hub.Hints) (time.Duration, error) {
	now, _ := w.playTime()
	codes := hints.Rooms()
	for code, watched := range w.watched {
		if !now.Before(watched.deadline) && !watched.queued.Load() {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	records, err := w.Store.RoomsInUseAmong(ctx, slices.Compact(codes))
	if hints.Has(hub.Sweep) {
		records, err = w.Store.WaitingRoomsInUse(ctx)
	}
	if err != nil {
		return 0, err
	}
	for _, record := range records {
		w.look(ctx, record, now)
	}

	again := hub.Never
	for code, watched := range w.watched {
		if now.Before(watched.deadline) {
			again = min(again, w.playTime.Until(watched.deadline))
		} else {
			delete(w.watched, code) // it is queued, or has gone
		}
	}
	return again, nil
}

func (w *seekerWatch) look(ctx context.Context, r room.Record, now time.Time) {
	watched, known := w.watched[r.Code]
	if !known {
		watched = watchedRoom{queued: new(atomic.Bool), placing: new(atomic.Bool)}
	}
	late, alone := lateMark(r), loneSeeker(r)
	switch {
	case late != "" && watched.late != r.Seats.Of(late).Player:
		watched.late, watched.deadline = r.Seats.Of(late).Player, now.Add(partnerTime)
		watched.queued = new(atomic.Bool)
	case late != "" && !now.Before(watched.deadline):
		watched.deadline = now.Add(orderWithin) // in case this fails
		w.working.Go(func() { w.giveUp(ctx, r, late) })
	case late != "":
	case alone != "" && r.Mode == quick.Name && !r.Awaited.Of(alone):
		watched.late, watched.deadline, watched.queued = "", now.Add(placeAgainAfter), new(atomic.Bool)
		if watched.placing.CompareAndSwap(false, true) {
			w.working.Go(func() {
				watched.queued.Store(w.place(ctx, r, *r.Seats.Of(alone)))
				watched.placing.Store(false)
			})
		}
	default:
		delete(w.watched, r.Code)
		return
	}
	w.watched[r.Code] = watched
}

// lateMark returns the held seat of a quick match to which the other player has come, or nobody.
func lateMark(r room.Record) protocol.Mark {
	switch {
	case r.Mode != quick.Name || r.Closed || r.Seats.O == nil || r.Seats.X == nil || r.Awaited.O == r.Awaited.X:
		return ""
	case r.Awaited.O:
		return protocol.O
	}
	return protocol.X
}

func (l *Lobby) giveUp(ctx context.Context, r room.Record, mark protocol.Mark) {
	// The room's next hint has its seeker placed again.
	_ = l.order(ctx, r.Code, room.Order{Kind: quick.StopHolding, Mark: mark, Seq: &r.Seq})
}

// place puts a seeker's room in the queue or, if somebody else waits there, calls the seeker to them.
// It reports whether the room is in the queue.
func (l *Lobby) place(ctx context.Context, r room.Record, seeker protocol.Player) bool {
	where := l.People.Where(ctx, seeker.Player)
	if free, err := l.isFree(ctx, seeker.Player, r, where); err != nil || !free || !slices.Contains(where.Rooms, r.Code) {
		return false
	}
	kind := kindOfGame(r.Options)
	waiting, err := l.Store.WaitingFor(ctx, kind)
	if err != nil {
		return false
	}
	if waiting.Room != "" && waiting.Room != r.Code && !l.makeWay(ctx, waiting, seeker, where.CanBeCalled) {
		return false
	}
	queued, _ := l.Store.Enqueue(ctx, kind, r.Code)
	return queued
}

// makeWay reports whether the waiting place has been cleared, without the seeker being given a seat there.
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
		_ = l.Store.SetLastQuickMatch(ctx, seeker.Player, waiting.Kind, waiting.Room) // if this fails, they are given up on in time
	}
	return !seated && err == nil
}
