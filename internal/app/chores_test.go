package app

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWorkerThatPanicsIsStartedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, starts := &App{config: Config{Logger: slog.New(slog.DiscardHandler)}}, 0
		a.background(func(ctx context.Context) {
			if starts++; starts < 3 {
				panic("a bug")
			}
			<-ctx.Done()
		})
		time.Sleep(time.Minute)
		if err := a.Close(); err != nil || starts != 3 {
			t.Errorf("it was started %d times (%v), want 3", starts, err)
		}
	})
}
