// Package load plays many games at once against a server, checks what comes back, and times it.
package load

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Target is a server that plays 3×3, in whatever protocol.
type Target interface {
	// NewRoom returns the way into a new room.
	NewRoom(context.Context) (JoinFunc, error)
}

// A Door admits a room's members: 0 plays O, 1 plays X, and the rest watch. It
// returns once the member is in. From then on it reports each state, or a failure.
type JoinFunc func(ctx context.Context, member int, report func(Snapshot, error)) (Member, error)

// Seen is what is checked in a state. Games count from 1, and O opens the odd ones.
type Snapshot struct {
	Game  int
	Board string
}

// A Member is one connection.
type Member interface {
	Move(game, ply, cell int) error
	Reset(game int) error
	Close()
}

// A Fleet is rooms full of connections.
type Fleet struct{ tables []*table }

const (
	joiningAtOnce = 32
	answerWithin  = 15 * time.Second
)

// Gather opens rooms with two players and some spectators in each, and calls joined for every connection.
func Gather(ctx context.Context, target Target, rooms, spectators int, joined func()) (*Fleet, error) {
	fleet := &Fleet{tables: make([]*table, rooms)}
	for i := range fleet.tables {
		fleet.tables[i] = newTable(players + spectators)
	}
	err := inParallel(ctx, rooms, func(ctx context.Context, i int) (err error) {
		t := fleet.tables[i]
		t.join, err = target.NewRoom(ctx)
		if err != nil {
			return err
		}
		if err := t.admit(ctx, 0, joined); err != nil {
			return err
		}
		return t.admit(ctx, 1, joined)
	})
	if err == nil {
		err = inParallel(ctx, rooms*spectators, func(ctx context.Context, i int) error {
			return fleet.tables[i%rooms].admit(ctx, players+i/rooms, joined)
		})
	}
	if err != nil {
		fleet.Close()
		return nil, err
	}
	return fleet, nil
}

func inParallel(ctx context.Context, n int, step func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(joiningAtOnce)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, answerWithin)
			defer cancel()
			return step(ctx, i)
		})
	}
	return group.Wait()
}

// Close closes every connection.
func (f *Fleet) Close() {
	for _, t := range f.tables {
		for _, member := range t.members {
			if member != nil {
				member.Close()
			}
		}
	}
}

// Play makes rate moves a second in all, for a while. With a rate of 0, each
// room moves as soon as its players have seen the last move. It counts moves in done as it goes.
func (f *Fleet) Play(ctx context.Context, rate int, duration time.Duration, done *atomic.Int64) (Result, error) {
	began := time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, duration+answerWithin, errors.New("the server stopped answering"))
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	for i, t := range f.tables {
		plan := schedule{first: began, end: began.Add(duration)}
		if rate > 0 {
			plan.first = began.Add(time.Duration(i) * time.Second / time.Duration(rate))
			plan.every = time.Duration(len(f.tables)) * time.Second / time.Duration(rate)
		}
		group.Go(func() error { return t.play(ctx, plan, done) })
	}
	err := group.Wait()
	var all samples
	for _, t := range f.tables {
		t.moveSamplesTo(&all)
	}
	if err != nil {
		return Result{}, fmt.Errorf("after %d moves: %w", len(all.opponent), err)
	}
	return all.result(max(duration, time.Since(began))), nil
}
