package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tttd/protocol"
)

// A dialect is how one run of a program is spoken to.
type dialect interface {
	// greet returns once the program is ready for a game like this one.
	greet(ctx context.Context, game protocol.State) error
	// adviceOnSilence ends the sentence that says that a greeting was not answered.
	adviceOnSilence() string
	// playsAgain finds out whether the run can go on to another game.
	playsAgain(ctx context.Context) bool
	// canContinue reports whether the run can be asked about a state.
	canContinue(protocol.State) bool
	ask(ctx context.Context, state protocol.State, limit time.Duration) (cell int, err error)
	// farewell is sent before the program's input is closed.
	farewell() string
}

// A run is a program from its start to its end. It may be used once started is closed.
type run struct {
	dialect
	process     *process
	started     chan struct{}
	failure     error
	cancelStart context.CancelFunc
}

// launch does not wait for the program.
func (p *Player) launch(game protocol.State) *run {
	limit := p.StartTime
	if !p.Gomocup {
		limit += p.MoveTime // it is greeted with a position
	}
	ctx, cancelStart := context.WithTimeout(context.Background(), limit)
	r := &run{started: make(chan struct{}), cancelStart: cancelStart}
	r.process, r.failure = start(p.Command, p.Stderr)
	r.dialect = jsonLines{r.process}
	if p.Gomocup {
		r.dialect = &gomocup{process: r.process, log: p.Stderr, restarts: !p.playsOnce}
	}
	go func() {
		defer close(r.started)
		if r.failure == nil {
			r.failure = r.greet(ctx, game)
		}
		if errors.Is(r.failure, errSilent) {
			r.failure = fmt.Errorf("%w in %v (--start-time)%s", errSilent, limit, r.adviceOnSilence())
		}
	}()
	return r
}

func (r *run) waitForStart(ctx context.Context) error {
	select {
	case <-r.started:
		return r.failure
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *run) hasEnded() bool {
	if r.failure != nil {
		return true
	}
	select {
	case <-r.process.exited:
		return true
	default:
		return false
	}
}

func (r *run) stop(grace time.Duration) {
	r.cancelStart()
	<-r.started
	if r.process != nil {
		r.process.send(r.farewell())
		r.process.stop(grace)
	}
}
