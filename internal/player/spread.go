package player

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/internal/hub"
	"tttd/protocol"
	"tttd/room"
)

const (
	orderWithin, spreadAgainAfter = 2 * time.Second, 2 * time.Second
	// spreadPace gathers the changes of somebody who renames as fast as they can.
	spreadPace = 50 * time.Millisecond
	atOnce     = 16
)

// SpreadChanges carries each change in a person to their rooms and tournaments, until the context ends.
// A request does that itself, so this is for a change that a room made, and for one that was cut short.
func (people *People) SpreadChanges(ctx context.Context, hints *hub.Hub) {
	unfinished := false
	hints.Follow(ctx, "spread changes in players", hub.All(hub.PlayerChanged), func(ctx context.Context, hints hub.Hints) (time.Duration, error) {
		ids, err := people.Store.UnspreadPlayers(ctx)
		if err != nil {
			return 0, err
		}
		// An erasure is left to its request at first: a second one might outlast it, and take what the token does next.
		withErasures := hints.Has(hub.Sweep) || unfinished
		err = forEach(ids, func(id string) error { return people.spread(ctx, id, withErasures) })
		hub.Pause(ctx, spreadPace)
		unfinished = err != nil
		if unfinished {
			people.Logger.Debug("a change in a player has not reached everywhere", "error", err)
			return spreadAgainAfter, nil
		}
		return hub.Never, nil
	})
}

// spreadSoon is for a request, which has succeeded even if some room cannot be told just now.
func (people *People) spreadSoon(ctx context.Context, id string) { _ = people.spread(ctx, id, false) }

// spread goes round again if the person changes meanwhile, so an older version is never the last to be written.
func (people *People) spread(ctx context.Context, id string, withErasure bool) error {
	for {
		who, err := people.Find(ctx, id)
		if err != nil || who.Version == 0 || who.StandIn != "" && !withErasure {
			return err
		}
		if err := people.Tournaments.CatchUpWith(ctx, who); err != nil {
			return err
		}
		if who.StandIn != "" {
			err = people.replaceEverywhere(ctx, who)
		} else {
			err = people.tellRooms(ctx, who)
		}
		if err != nil {
			return err
		}
		if current, err := people.Store.NoteSpread(ctx, who.Player); current || err != nil {
			return err
		}
	}
}

// tellRooms needs only those in memory, as a room looks its names up when it loads.
func (people *People) tellRooms(ctx context.Context, who Person) error {
	codes, err := people.Store.RoomsInUseOf(ctx, who.ID)
	if err != nil {
		return err
	}
	return forEach(codes, func(code string) error { return people.order(ctx, code, room.Order{Kind: room.OrderLookUp}) })
}

func (people *People) order(ctx context.Context, code string, order room.Order) error {
	ctx, cancel := context.WithTimeout(ctx, orderWithin)
	defer cancel()
	err := people.AnyRoom.Order(ctx, code, order)
	if protocol.CodeOf(err) == protocol.CodeRoomNotFound {
		return nil
	}
	return err
}

// forEach does all the work, some at a time, and returns the first failure.
func forEach(keys []string, work func(string) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, key := range keys {
		group.Go(func() error { return work(key) })
	}
	return group.Wait()
}
