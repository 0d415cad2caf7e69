package host

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"tttd/internal/hub"
	"tttd/room"
)

const (
	roomsToldAtOnce        = 64
	tellWithin, retryAfter = 2 * time.Second, 2 * time.Second
)

// told is which decisions the rooms of this server have heard of.
type told struct {
	// turn is held while rooms are being told.
	turn      *semaphore.Weighted
	everyRoom *decisions
	// behind has the rooms that could not be reached, and what each last heard.
	behind map[string]*decisions
}

// Follow carries the host's decisions into this server's rooms, wherever they were made, until the context ends.
func (h *Host) Follow(ctx context.Context, hints *hub.Hub) {
	hints.Follow(ctx, "follow the host's decisions", hub.All(hub.HostDecided), func(ctx context.Context, _ hub.Hints) (time.Duration, error) {
		complete, err := h.enforce(ctx)
		if !complete {
			return retryAfter, err
		}
		return hub.Never, err
	})
}

// enforceNow makes a decision hold on this server before its request is answered. [Host.Follow] sees to any room that is stuck.
func (h *Host) enforceNow(ctx context.Context) error {
	_, err := h.enforce(ctx)
	return err
}

// enforce tells every room in memory here, as the store does not know who is watching. It reports whether all have heard.
func (h *Host) enforce(ctx context.Context) (complete bool, err error) {
	if err := h.Refresh(ctx); err != nil {
		return false, err
	}
	if err := h.told.turn.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer h.told.turn.Release(1)
	now := h.decided.Load()
	if now == h.told.everyRoom && len(h.told.behind) == 0 {
		return true, nil
	}
	codes, err := h.Store.RoomsHere(ctx)
	if err != nil {
		return false, err
	}

	var telling errgroup.Group
	telling.SetLimit(roomsToldAtOnce)
	news := now.ordersSince(h.told.everyRoom)
	failed := make([]bool, len(codes))
	for i, code := range codes {
		orders := news
		if heard := h.told.behind[code]; heard != nil {
			orders = now.ordersSince(heard)
		}
		telling.Go(func() error {
			failed[i] = !h.tell(ctx, code, orders)
			return nil
		})
	}
	_ = telling.Wait() // a failure is in failed

	behind := map[string]*decisions{}
	for i, code := range codes {
		if failed[i] {
			behind[code] = cmp.Or(h.told.behind[code], h.told.everyRoom)
		}
	}
	h.told.everyRoom, h.told.behind = now, behind
	return len(behind) == 0, nil
}

func (h *Host) tell(ctx context.Context, code string, orders []room.Order) (heard bool) {
	ctx, cancel := context.WithTimeout(ctx, tellWithin)
	defer cancel()
	for _, order := range orders {
		if err := h.RoomsHere.Order(ctx, code, order); err != nil && !errors.Is(err, room.ErrNotFound) {
			return false
		}
	}
	return true
}
