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

// drawnGame has the moves of the game that every room plays over and over.
var drawnGame = [...]int{0, 1, 2, 4, 3, 5, 7, 6, 8}

// stepsPerGame counts the steps of one game. A step is a move, or the reset that follows the game.
// A room's steps are numbered across its games.
const stepsPerGame = len(drawnGame) + 1

// boards has the board after each ply of drawnGame: first for O as the opener, and then for X.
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

// A table plays the games of one room under load, and tracks the last move or reset that each of
// the room's connections (its members) has seen.
type table struct {
	join    JoinFunc
	members []Member
	// arrived gets nil when the connections that are waited for have all seen the latest move or
	// reset, or else the first failure.
	arrived chan error

	mu sync.Mutex
	// seen has the number of the last step (a move or a reset) that each connection has seen, and
	// newest is that of the last step that was sent.
	seen   []int
	newest int
	// The table waits for the connections whose index is below awaited. missing counts those of
	// them that have not yet seen the latest move or reset.
	awaited, missing int
	// inFlight has the moves that some member has yet to see, oldest first.
	inFlight  []moveInFlight
	latencies samples
}

// A moveInFlight is a move that has been sent. Its opponent is the index of the player who did not
// make it, and unseenBy counts the members who have yet to see it.
type moveInFlight struct {
	step, opponent, unseenBy int
	due                      time.Time
}

func newTable(members int) *table {
	return &table{members: make([]Member, members), seen: make([]int, members), arrived: make(chan error, 2)}
}

// admit connects the member with the given index, and has every state that it receives checked.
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

// observe records a state that a member has received. It fails if the state was never played, or is
// older than the member's last state.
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

// timeMoves records the latency of every move that a member has newly seen, now that it has the
// state after step (the number of a move or reset). That includes the moves whose own states the
// member has skipped.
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

// A schedule says when a room's moves are due: from the time first until end, at intervals of
// every. If that interval is 0, each move is due as soon as the players have seen the last.
type schedule struct {
	first, end time.Time
	every      time.Duration
}

// play makes a room's moves on schedule. Each is timed from when it was due, and not from when it
// was sent, so that a stall counts against every move that it delays.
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

// moveSamplesTo adds the table's latencies to all, and forgets them.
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

// step sends the next move or reset, and waits until the players have seen it. Spectators may
// follow at their own pace.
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
