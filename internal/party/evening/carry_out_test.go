package evening

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

// A crash is a context that ends after it has been asked some number of times, which cuts a step
// short at each point in turn.
type crash struct {
	context.Context
	left  atomic.Int64
	ended chan struct{}
	once  sync.Once
}

func (c *crash) Done() <-chan struct{} {
	if c.left.Add(-1) < 0 {
		c.once.Do(func() { close(c.ended) })
	}
	return c.ended
}

func (c *crash) Err() error {
	select {
	case <-c.ended:
		return context.Canceled
	default:
		return nil
	}
}

func TestAStepThatIsCutShortAnywhereIsFinished(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		ctx := b.Context()
		tournaments := tournament.NewService(tournament.NewRecords(b.Store, b.People.Directory), b.Rooms, b.People.Presence, b.Logger)
		s := &Service{Store: b.Store, Tournaments: tournaments, Rooms: b.Rooms}
		b.Go(func(ctx context.Context) { tournaments.Direct(ctx, b.Hub, testbed.RealTime) })
		view := func(code string) View { return testbed.Must(s.View(ctx, code)) }

		// storeAndCrash reports whether the step was cut short, and then does what a restart would.
		storeAndCrash := func(code string, to protocol.Step, after int64) bool {
			r := view(code).Record
			next := testbed.Must(s.recordAfter(ctx, r, protocol.StepRequest{From: r.Step(), To: to}))
			testbed.Must(b.Store.SaveEvening(ctx, next.nextRow()))
			dying := &crash{Context: ctx, ended: make(chan struct{})}
			dying.left.Store(after)
			_ = s.carryOut(dying, code)
			if playOff := view(code).PlayOff; playOff != nil && playOff.Entrants != 2 {
				b.Errorf("after %d, the play-off is shown with %d entrants", after, playOff.Entrants)
			}
			stop := b.Go(func(ctx context.Context) { s.Follow(ctx, b.Hub) })
			defer stop()
			b.Pass(time.Second)
			return dying.Err() != nil
		}

		const someway = 3 // a read asks its context several times
		for after, wasCutShort := int64(0), true; wasCutShort; after += someway {
			code := testbed.Must(s.Begin(ctx, protocol.EveningOptions{}))
			for _, name := range []string{"Ana", "Bo"} {
				b.OK(tournaments.Enter(ctx, code, testbed.Caller(testbed.ID(name)), protocol.Entry{}, func() error { return nil }))
			}
			wasCutShort = storeAndCrash(code, protocol.StepPlayOff, after)
			playOff := view(code).PlayOff
			testbed.Equal(b, "the play-off", playOff.Status, protocol.TournamentRunning)
			b.OK(tournaments.Settle(ctx, playOff.Tournament, asHost, 1, testbed.ID("Bo")))
			b.Pass(time.Second)

			wasCutShort = storeAndCrash(code, protocol.StepCrowd, after) || wasCutShort
			crowd := view(code).Crowd
			testbed.Equal(b, "the champion's seats", len(b.Stored(crowd).MarksOf(testbed.ID("Bo"))), 1)
			wasCutShort = storeAndCrash(code, protocol.StepOver, after) || wasCutShort
			testbed.Equal(b, "the room is closed", b.Stored(crowd).Closed, true)
		}
	})
}
