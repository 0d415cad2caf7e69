// Package load is the load generator behind tttd bench and the benchmarks. It plays many games at
// once against a server, checks every state that comes back, and times the moves. [Gather] opens
// the connections, and [Fleet.Play] makes the moves.
package load

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Target is a server to put under load. It plays 3×3 tic-tac-toe, in whatever protocol.
type Target interface {
	// NewRoom makes a room, and returns the function that joins it.
	NewRoom(context.Context) (JoinFunc, error)
}

// A JoinFunc connects one member to a room: member 0 plays O, 1 plays X, and the rest watch. It
// returns once the member has joined. From then on it calls report with each state that the member
// receives, or with an error.
type JoinFunc func(ctx context.Context, member int, report func(Snapshot, error)) (Member, error)

// A Snapshot is the part of a room's state that is checked. Games count from 1, and O opens the odd
// games. Board has an O, an X or a dot for each cell.
type Snapshot struct {
	Game  int
	Board string
}

// A Member is one connection to a room. Move and Reset send a command, and do not wait for its
// answer.
type Member interface {
	Move(game, ply, cell int) error
	Reset(game int) error
	Close()
}

// A Fleet is the rooms that [Gather] has opened, with all their connections. It must be closed.
type Fleet struct{ tables []*table }

const (
	joiningAtOnce = 32
	answerWithin  = 15 * time.Second
)

// Gather opens so many rooms, each with two players and so many spectators. It calls joined for
// every connection, from several goroutines. If any connection fails, it closes them all.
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

// inParallel calls step for 0 to n-1, joiningAtOnce at a time, and stops at the first error.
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

// Play makes moves for the duration, at rate moves a second over all rooms. With a rate of 0, each
// room moves as soon as its players have seen the last move. Play adds each move to done as it
// goes. It fails if the server sends a wrong state, refuses a move or stops answering.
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
