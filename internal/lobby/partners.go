package lobby

import (
	"context"
	"sync"
	"time"

	"tttd/internal/hub"
	"tttd/internal/outage"
	"tttd/protocol"
	"tttd/room"
)

// partnerTime is how long somebody who has come to a quick match waits for their partner.
const partnerTime = 12 * time.Second

// WatchPartners gives up on partners who do not come, and puts their rooms back in the queue, until the context ends.
func (l *Lobby) WatchPartners(ctx context.Context, hints *hub.Hub, playTime outage.Reader) {
	w := &partnerWatch{Lobby: l, playTime: playTime, late: map[string]latePartner{}}
	defer w.ordering.Wait()
	hints.Follow(ctx, "watch quick matches", hub.All(hub.SeatHeld), w.step)
}

type partnerWatch struct {
	*Lobby
	playTime outage.Reader
	// late is by room. A partner who has come stays in it until their deadline, when the room is read again.
	late     map[string]latePartner
	ordering sync.WaitGroup
}

type latePartner struct {
	player   string
	deadline time.Time
}

func (w *partnerWatch) step(ctx context.Context, hints hub.Hints) (time.Duration, error) {
	now, _ := w.playTime()
	codes := hints.Rooms()
	for code, partner := range w.late {
		if !now.Before(partner.deadline) {
			codes = append(codes, code)
		}
	}
	records, err := w.Store.Rooms(ctx, codes)
	if err != nil {
		return 0, err
	}
	if hints.Has(hub.Sweep) {
		held, err := w.Store.HeldRoomsInUse(ctx)
		if err != nil {
			return 0, err
		}
		records = append(records, held...)
	}
	for _, record := range records {
		w.look(ctx, record, now)
	}

	again := hub.Never
	for code, partner := range w.late {
		if now.Before(partner.deadline) {
			again = min(again, w.playTime.Until(partner.deadline))
		} else {
			delete(w.late, code) // the room has gone
		}
	}
	return again, nil
}

func (w *partnerWatch) look(ctx context.Context, r room.Record, now time.Time) {
	mark := lateMark(r)
	if mark == "" {
		delete(w.late, r.Code)
		return
	}
	partner := w.late[r.Code]
	if awaited := r.Seats.Of(mark).Player; partner.player != awaited {
		partner = latePartner{awaited, now.Add(partnerTime)}
	} else if !now.Before(partner.deadline) {
		partner.deadline = now.Add(orderWithin) // in case this fails
		w.ordering.Go(func() { w.giveUp(ctx, r, mark) })
	}
	w.late[r.Code] = partner
}

// lateMark returns the held seat of a quick match to which the other player has come, or nobody.
func lateMark(r room.Record) protocol.Mark {
	switch {
	case r.Tournament != "" || r.Closed || r.Seats.O == nil || r.Seats.X == nil || r.Awaited.O == r.Awaited.X:
		return ""
	case r.Awaited.O:
		return protocol.O
	}
	return protocol.X
}

func (w *partnerWatch) giveUp(ctx context.Context, r room.Record, mark protocol.Mark) {
	if w.order(ctx, r.Code, room.Order{Kind: room.OrderStopHolding, Mark: mark, Seq: &r.Seq}) == nil {
		// If somebody else has the place by now, asking again leads to them.
		_, _ = w.Store.Enqueue(ctx, kindOfGame(r.Options), r.Code)
	}
}
