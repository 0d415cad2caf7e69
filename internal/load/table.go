package load

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Every game is the same draw: nine moves, and then a reset.
var drawnGame = [...]int{0, 1, 2, 4, 3, 5, 7, 6, 8}

const stepsPerGame = len(drawnGame) + 1

// boards has the board after each ply, for odd and for even games.
var boards = func() (boards [2][stepsPerGame]string) {
	for opener := range boards {
		board := []byte(".........")
		boards[opener][0] = string(board)
		for ply, cell := range drawnGame {
			board[cell] = "OX"[(opener+ply)%2]
			boards[opener][ply+1] = string(board)
		}
	}
	return boards
}()

// A table is one room, and how far each of its members has seen.
type table struct {
	door    Door
	members []Member
	// arrived gets nil when everyone has seen the awaited step, or else the first failure.
	arrived chan error

	mu                     sync.Mutex
	seen                   []int
	awaited, missing       int
	opponent               int
	opponentAt, everyoneAt time.Time
}

func newTable(members int) *table {
	return &table{members: make([]Member, members), seen: make([]int, members), arrived: make(chan error, 2)}
}

func (t *table) admit(ctx context.Context, index int, joined func()) error {
	member, err := t.door(ctx, index, func(seen Seen, err error) {
		if err == nil {
			err = t.note(index, seen)
		}
		if err != nil && len(t.arrived) == 0 {
			t.signal(err)
		}
	})
	if err == nil {
		t.members[index] = member
		joined()
	}
	return err
}

func (t *table) signal(err error) {
	select {
	case t.arrived <- err:
	default:
	}
}

func (t *table) note(member int, seen Seen) error {
	ply := len(seen.Board) - strings.Count(seen.Board, ".")
	step := (seen.Game-1)*stepsPerGame + ply
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case seen.Game < 1 || ply >= stepsPerGame || seen.Board != boards[(seen.Game-1)%2][ply] || step > t.awaited:
		return fmt.Errorf("a frame shows %q in game %d, which was never played", seen.Board, seen.Game)
	case step < t.seen[member]:
		return fmt.Errorf("a frame went back to %q in game %d", seen.Board, seen.Game)
	case step == t.seen[member]:
		return nil
	}
	t.seen[member] = step
	if member == t.opponent {
		t.opponentAt = time.Now()
	}
	t.missing--
	if t.missing == 0 {
		t.everyoneAt = time.Now()
		t.signal(nil)
	}
	return nil
}

// A schedule says when a room's moves are due. With no interval, each is due at once.
type schedule struct {
	first, end time.Time
	every      time.Duration
}

// play times each move from when it was due, so that a stall counts against every move that it delays.
func (t *table) play(ctx context.Context, plan schedule, done *atomic.Int64) (taken samples, err error) {
	for due := plan.first; due.Before(plan.end) && time.Now().Before(plan.end.Add(time.Second)); due = due.Add(plan.every) {
		if t.awaited%stepsPerGame == len(drawnGame) {
			if err := t.step(ctx); err != nil {
				return taken, err
			}
		}
		if plan.every == 0 {
			due = time.Now()
		} else if err := sleepUntil(ctx, due); err != nil {
			return taken, err
		}
		if err := t.step(ctx); err != nil {
			return taken, err
		}
		taken.opponent = append(taken.opponent, t.opponentAt.Sub(due))
		taken.everyone = append(taken.everyone, t.everyoneAt.Sub(due))
		done.Add(1)
	}
	return taken, nil
}

func sleepUntil(ctx context.Context, due time.Time) error {
	select {
	case <-time.After(time.Until(due)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// step sends the next move or reset, and waits until everyone has seen it.
func (t *table) step(ctx context.Context) (err error) {
	t.mu.Lock()
	game, ply := t.awaited/stepsPerGame+1, t.awaited%stepsPerGame
	mover := (game - 1 + ply) % 2
	t.awaited, t.missing, t.opponent = t.awaited+1, len(t.members), 1-mover
	t.mu.Unlock()

	if ply < len(drawnGame) {
		err = t.members[mover].Move(game, ply, drawnGame[ply])
	} else {
		err = t.members[mover].Reset(game)
	}
	if err != nil {
		return err
	}
	select {
	case err := <-t.arrived:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
