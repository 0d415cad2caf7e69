package load

import (
	"context"
	"fmt"
	"slices"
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

const players = 2

// A table is one room, and how far each of its members has seen.
type table struct {
	join    JoinFunc
	members []Member
	// arrived gets nil when those who are awaited have seen the newest step, or else the first failure.
	arrived chan error

	mu     sync.Mutex
	seen   []int
	newest int
	// awaited is how many members are waited for, from the first, and missing how many of them are behind.
	awaited, missing int
	// travelling has the moves that somebody is yet to see, oldest first.
	inFlight  []moveInFlight
	latencies samples
}

type moveInFlight struct {
	step, opponent, unseenBy int
	due                      time.Time
}

func newTable(members int) *table {
	return &table{members: make([]Member, members), seen: make([]int, members), arrived: make(chan error, 2)}
}

func (t *table) admit(ctx context.Context, index int, joined func()) error {
	member, err := t.join(ctx, index, func(seen Snapshot, err error) {
		if err == nil {
			err = t.observe(index, seen)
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

func (t *table) observe(member int, seen Snapshot) error {
	ply := len(seen.Board) - strings.Count(seen.Board, ".")
	step := (seen.Game-1)*stepsPerGame + ply
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case seen.Game < 1 || ply >= stepsPerGame || seen.Board != boards[(seen.Game-1)%2][ply] || step > t.newest:
		return fmt.Errorf("a frame shows %q in game %d, which was never played", seen.Board, seen.Game)
	case step < t.seen[member]:
		return fmt.Errorf("a frame went back to %q in game %d", seen.Board, seen.Game)
	case step == t.seen[member]:
		return nil
	}
	t.timeMoves(member, step)
	t.seen[member] = step
	if step == t.newest && member < t.awaited {
		t.missing--
		if t.missing == 0 {
			t.signal(nil)
		}
	}
	return nil
}

// timeMoves counts a move as seen by a member who has skipped to a later step.
func (t *table) timeMoves(member, step int) {
	for i := range t.inFlight {
		move := &t.inFlight[i]
		if move.step <= t.seen[member] || move.step > step {
			continue
		}
		move.unseenBy--
		if member == move.opponent {
			t.latencies.opponent = append(t.latencies.opponent, time.Since(move.due))
		}
		if move.unseenBy == 0 {
			t.latencies.everyone = append(t.latencies.everyone, time.Since(move.due))
		}
	}
	t.inFlight = slices.DeleteFunc(t.inFlight, func(move moveInFlight) bool { return move.unseenBy == 0 })
}

// A schedule says when a room's moves are due. With no interval, each is due at once.
type schedule struct {
	first, end time.Time
	every      time.Duration
}

// play times each move from when it was due, so that a stall counts against every move that it delays.
func (t *table) play(ctx context.Context, plan schedule, done *atomic.Int64) error {
	for due := plan.first; due.Before(plan.end) && time.Now().Before(plan.end.Add(time.Second)); due = due.Add(plan.every) {
		if t.newest%stepsPerGame == len(drawnGame) {
			if err := t.step(ctx, due); err != nil {
				return err
			}
		}
		if plan.every == 0 {
			due = time.Now()
		} else if err := sleepUntil(ctx, due); err != nil {
			return err
		}
		if err := t.step(ctx, due); err != nil {
			return err
		}
		done.Add(1)
	}
	return t.awaitSpectators(ctx)
}

func (t *table) moveSamplesTo(all *samples) {
	t.mu.Lock()
	defer t.mu.Unlock()
	all.opponent = append(all.opponent, t.latencies.opponent...)
	all.everyone = append(all.everyone, t.latencies.everyone...)
	t.latencies = samples{}
}

func sleepUntil(ctx context.Context, due time.Time) error {
	select {
	case <-time.After(time.Until(due)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// step sends the next move or reset, and waits until the players have seen it. Spectators may follow at their own pace.
func (t *table) step(ctx context.Context, due time.Time) (err error) {
	t.mu.Lock()
	game, ply := t.newest/stepsPerGame+1, t.newest%stepsPerGame
	mover, isMove := (game-1+ply)%2, ply < len(drawnGame)
	t.newest++
	t.awaited, t.missing = players, players
	if isMove {
		t.inFlight = append(t.inFlight, moveInFlight{step: t.newest, opponent: 1 - mover, unseenBy: len(t.members), due: due})
	}
	t.mu.Unlock()

	if isMove {
		err = t.members[mover].Move(game, ply, drawnGame[ply])
	} else {
		err = t.members[mover].Reset(game)
	}
	if err != nil {
		return err
	}
	return t.await(ctx)
}

func (t *table) awaitSpectators(ctx context.Context) error {
	t.mu.Lock()
	behind := 0
	for _, step := range t.seen {
		if step < t.newest {
			behind++
		}
	}
	t.awaited, t.missing = len(t.members), behind
	t.mu.Unlock()
	if behind == 0 {
		return nil
	}
	return t.await(ctx)
}

func (t *table) await(ctx context.Context) error {
	select {
	case err := <-t.arrived:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
