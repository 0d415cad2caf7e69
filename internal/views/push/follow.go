package push

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/internal/views/call"
	"tttd/protocol"
)

const (
	// gatherFor is the pause between two rounds of work, in which events gather.
	gatherFor = 500 * time.Millisecond
	// The socket of a phone that has lost its network looks open until the heartbeat misses it. So
	// a call counts as seen only once it has been on one of the player's visible pages for
	// seenAfter.
	seenAfter = 40 * time.Second
	// lookAgainEvery is how often to check on a player with a call (something that waits for them)
	// that is neither pushed nor seen yet.
	lookAgainEvery = 5 * time.Second
	// sweepOverlap is how far each search of the store for subscribers with changes looks back
	// before the previous search. It covers a commit that was then under way, and the skew of
	// another node's clock.
	sweepOverlap = 10 * time.Second
)

// A follower follows the hub's events, and decides which calls to push. It belongs to one
// goroutine.
type follower struct {
	*Pusher
	outbox   *outbox
	throttle throttle
	// watch subscribes to the events about the players in subscribed, so that nobody else's moves
	// wake the follower.
	watch      *hub.Watch
	subscribed map[string]bool
	undecided  map[string]undecidedCalls // by player
	sweptAt    time.Time
}

// undecidedCalls is the state of a player with calls that are neither pushed nor seen, because the
// calls have only lately appeared on a visible page, or are held back by the [throttle].
type undecidedCalls struct {
	// inSightSince has when each call was first found to be on a visible page of the player's, by
	// the call's id.
	inSightSince map[string]time.Time
	lookedAt     time.Time
}

// Follow pushes subscribers' new calls until the context ends. Rooms never wait for a push.
func (p *Pusher) Follow(ctx context.Context, events *hub.Hub) {
	inbox, unsubscribe := events.Subscribe(hub.All(hub.SubscriptionsChanged))
	defer unsubscribe()
	f := &follower{Pusher: p, outbox: newOutbox(p), watch: events.Watch(inbox), throttle: throttle{}, undecided: map[string]undecidedCalls{}}
	defer f.watch.Close()
	defer f.outbox.sending.Wait()
	events.Serve(ctx, "push", inbox, f.react)
}

func (f *follower) react(ctx context.Context, events hub.Events) (time.Duration, error) {
	concerned, err := f.whoIsConcerned(ctx, events)
	if err != nil {
		return 0, err
	}
	for _, id := range concerned {
		if f.subscribed[id] {
			err = errors.Join(err, f.tell(ctx, id))
		} else {
			delete(f.undecided, id)
		}
	}
	hub.Pause(ctx, gatherFor)
	if len(f.undecided) > 0 {
		return lookAgainEvery, err
	}
	return hub.Never, err
}

// whoIsConcerned returns the players whose calls (the things that wait for them) may have changed
// or are due another check, and brings the set of subscribers to pushes up to date.
func (f *follower) whoIsConcerned(ctx context.Context, events hub.Events) ([]string, error) {
	concerned := events.Players()
	if events.Has(hub.SubscriptionsChanged) || events.Has(hub.Sweep) {
		all, err := f.Store.Subscribers(ctx)
		if err != nil {
			return nil, err
		}
		f.subscribed = map[string]bool{}
		watched := f.watch.Begin(ctx)
		for _, id := range all {
			f.subscribed[id] = true
			hub.DependOn(watched, hub.About(id, hub.NewsForPlayer, hub.MoveForPlayer)...)
		}
		f.watch.End()
	}
	if events.Has(hub.Sweep) {
		began := time.Now()
		changed, err := f.Store.SubscribersWithChanges(ctx, f.sweptAt.Add(-sweepOverlap))
		if err != nil {
			return nil, err
		}
		concerned, f.sweptAt = append(concerned, changed...), began
		f.throttle.dropIdle()
	}
	for id, calls := range f.undecided {
		if time.Since(calls.lookedAt) >= lookAgainEvery {
			concerned = append(concerned, id)
		}
	}
	slices.Sort(concerned)
	return slices.Compact(concerned), nil
}

// tell pushes a player's new calls to each of their devices.
func (f *follower) tell(ctx context.Context, id string) error {
	before := f.undecided[id].inSightSince
	// The player counts as undecided for now, so that a failure below is followed by another look.
	f.undecided[id] = undecidedCalls{before, time.Now()}
	subs, err := f.Store.SubscriptionsOf(ctx, id)
	if err != nil {
		return err
	}
	agenda, err := f.Calls.Of(ctx, id)
	if err != nil {
		return err
	}
	isToldEverywhere := func(c call.Call) bool {
		return !slices.ContainsFunc(subs, func(sub store.Subscription) bool { return !parseTold(sub.Told).has(c) })
	}
	untold := slices.DeleteFunc(slices.Clone(agenda.Calls), isToldEverywhere)
	toPush, seen := f.decide(ctx, id, untold)
	for _, sub := range subs {
		if err := f.tellDevice(ctx, sub, agenda.Calls, toPush, seen); err != nil {
			return err
		}
	}
	if len(toPush)+len(seen) == len(untold) {
		delete(f.undecided, id)
	}
	return nil
}

// decide picks, from a player's calls, those to push now and those that have been on a visible page
// long enough to count as seen. A call that is neither is decided later.
func (f *follower) decide(ctx context.Context, id string, untold []call.Call) (toPush, seen []call.Call) {
	if len(untold) == 0 {
		return nil, nil
	}
	where, before, inSightSince := f.People.Where(ctx, id), f.undecided[id].inSightSince, map[string]time.Time{}
	for _, c := range untold {
		f.throttle.noteAnswer(id, c)
		since := cmp.Or(before[c.ID], time.Now())
		switch {
		case isInSight(c, where) && time.Since(since) >= seenAfter:
			seen = append(seen, c)
		case isInSight(c, where):
			inSightSince[c.ID] = since
		case f.throttle.allows(id, c):
			toPush = append(toPush, c)
		}
	}
	f.undecided[id] = undecidedCalls{inSightSince, time.Now()}
	return toPush, seen
}

// isInSight reports whether the player has a visible page that shows a call. Every page shows
// matches and challenges, and a room's page shows that room's calls.
func isInSight(c call.Call, where player.Whereabouts) bool {
	isOnEveryPage := c.Kind == protocol.CallMatch || c.Kind == protocol.CallChallenge
	return slices.Contains(where.RoomsInSight, c.Room) || isOnEveryPage && where.SeesCalls
}

// tellDevice records that one device needs no further push for the calls in toPush and seen, and
// then queues the pushes of toPush. Recording comes first, so that neither a crash nor another node
// can repeat a push.
func (f *follower) tellDevice(ctx context.Context, sub store.Subscription, current, toPush, seen []call.Call) error {
	told := parseTold(sub.Told)
	toPush = slices.DeleteFunc(slices.Clone(toPush), told.has)
	added := slices.Concat(toPush, slices.DeleteFunc(slices.Clone(seen), told.has))
	if len(added) == 0 {
		return nil
	}
	isOurs, err := f.Store.SetTold(ctx, sub, told.with(added, current).String())
	if err != nil || !isOurs {
		return err
	}
	for _, c := range toPush {
		f.outbox.add(ctx, sub, c)
	}
	return nil
}
