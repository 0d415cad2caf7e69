package player

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/internal/process/panics"
	"tttd/internal/storage/hub"
)

const (
	orderTimeout, spreadAgainAfter = 2 * time.Second, 2 * time.Second
	maxConcurrent                  = 16
)

// SpreadChanges applies stored removals and erasures of players to their rooms, games and
// tournaments, until the context ends. A request applies its own change, so SpreadChanges is for a
// request that was cut short.
func (people *People) SpreadChanges(ctx context.Context) {
	unfinished := false
	people.Hub.Follow(ctx, "spread changes in players", hub.All(hub.HostSettingsChanged), func(ctx context.Context, events hub.Events) (time.Duration, error) {
		ids, err := people.Store.PlayersToPropagate(ctx)
		if err != nil {
			return 0, err
		}
		// An erasure is left to its request at first. A second run of the erasure might outlast the
		// request, and erase what the token does next.
		withErasures := events.Has(hub.Sweep) || unfinished
		err = forEach(ids, func(id string) error { return people.spread(ctx, id, withErasures) })
		unfinished = err != nil
		if unfinished {
			people.Logger.Debug("a change in a player has not reached everywhere", "error", err)
			return spreadAgainAfter, nil
		}
		return hub.Never, nil
	})
}

// spread carries a person's stored state to their sockets, rooms and tournaments, and records in
// the store that this is done. It skips a person who is being erased, unless withErasure is set. It
// goes round again if the person changes meanwhile, so an older version is never the last to be
// written.
func (people *People) spread(ctx context.Context, id string, withErasure bool) error {
	for {
		row, err := people.Store.Player(ctx, id)
		if err != nil || row.Version == 0 || row.StandIn != "" && !withErasure {
			return err
		}
		who := people.personOf(row)
		if err := errors.Join(people.Refresh(ctx, id), people.Tournaments.CatchUpWith(ctx, who)); err != nil {
			return err
		}
		if who.StandIn != "" {
			if err := people.replaceEverywhere(ctx, who); err != nil {
				return err
			}
			defer people.forget(id) // once the erasure is over
		}
		if current, err := people.Store.MarkPropagated(ctx, who.Player); current || err != nil {
			return err
		}
	}
}

// forEach calls work for every key, maxConcurrent at a time, and returns the first failure.
func forEach(keys []string, work func(string) error) error {
	var group errgroup.Group
	group.SetLimit(maxConcurrent)
	for _, key := range keys {
		group.Go(func() error { return panics.Catch(func() error { return work(key) }) })
	}
	return group.Wait()
}
