package lifetime

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWorkerThatPanicsIsStartedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group, starts := &Group{Logger: slog.New(slog.DiscardHandler)}, 0
		group.Go(func(ctx context.Context) {
			if starts++; starts < 3 {
				panic("a bug")
			}
			<-ctx.Done()
		})
		time.Sleep(time.Minute)
		if err := group.Close(); err != nil || starts != 3 {
			t.Errorf("it was started %d times (%v), want 3", starts, err)
		}
	})
}
