package load

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// An echo is a server that shows each step to its one room, through a function that may spoil it.
type echo struct {
	spoil   func(ply int, seen Snapshot) Snapshot
	reports []func(Snapshot, error)
}

func (e *echo) NewRoom(context.Context) (JoinFunc, error) {
	return func(_ context.Context, _ int, report func(Snapshot, error)) (Member, error) {
		e.reports = append(e.reports, report)
		return e, nil
	}, nil
}

func (e *echo) show(game, ply int) error {
	seen := e.spoil(ply, Snapshot{game, boards[(game-1)%2][ply]})
	for _, report := range e.reports {
		report(seen, nil)
	}
	return nil
}

func (e *echo) Move(game, ply, _ int) error { return e.show(game, ply+1) }
func (e *echo) Reset(game int) error        { return e.show(game+1, 0) }
func (e *echo) Close()                      {}

func playEcho(t *testing.T, spoil func(int, Snapshot) Snapshot) (result Result, err error) {
	synctest.Test(t, func(t *testing.T) {
		fleet, _ := Gather(t.Context(), &echo{spoil: spoil}, 1, 0, func() {})
		result, err = fleet.Play(t.Context(), 100, time.Second, new(atomic.Int64))
	})
	return result, err
}

func TestAStallCountsAgainstEveryMoveThatItDelays(t *testing.T) {
	result, err := playEcho(t, func(ply int, seen Snapshot) Snapshot {
		if seen.Game == 1 && ply == 1 {
			time.Sleep(700 * time.Millisecond)
		}
		return seen
	})
	if want := (Percentiles{200, 690, 700}); err != nil || result.Moves != 100 || result.ToOpponent != want {
		t.Errorf("got %+v, %v, want 100 moves with %+v to the opponent", result, err, want)
	}
}

func TestASpectatorWhoSkipsStatesHoldsUpNoMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var newest Snapshot
		server := &echo{spoil: func(_ int, seen Snapshot) Snapshot { newest = seen; return seen }}
		fleet, _ := Gather(t.Context(), server, 1, 0, func() {})
		table := fleet.tables[0]
		table.members, table.seen = append(table.members, server), append(table.seen, 0)
		time.AfterFunc(2*time.Second, func() { table.mu.Lock(); last := newest; table.mu.Unlock(); table.observe(2, last) })

		result, err := fleet.Play(t.Context(), 100, time.Second, new(atomic.Int64))
		if err != nil || result.Moves != 100 || result.ToOpponent.P999 != 0 || result.ToEveryone.P999 != 2000 {
			t.Errorf("got %+v, %v, want 100 moves that reach the opponent at once, and the first of them everyone in 2 s", result, err)
		}
	})
}

func TestWrongFramesAreCaught(t *testing.T) {
	for complaint, wrong := range map[string]Snapshot{
		"never played":      {1, "OXX......"},
		"went back":         {1, "O........"},
		"stopped answering": {1, "OX......."},
	} {
		_, err := playEcho(t, func(ply int, seen Snapshot) Snapshot {
			if ply == 3 {
				return wrong
			}
			return seen
		})
		if err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%v: got %v, want an error with %q", wrong, err, complaint)
		}
	}
}
