package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tttd/protocol"
)

// A dialect is the protocol in which one run of a program is spoken to: [jsonLines] or [gomocup].
type dialect interface {
	// greet returns once the program is ready for a game with the same rules as game.
	greet(ctx context.Context, game protocol.State) error
	// adviceOnSilence returns the end of the error message for a greeting that got no answer.
	adviceOnSilence() string
	// playsAgain finds out whether one run of the program can play more than one game.
	playsAgain(ctx context.Context) bool
	// canContinue reports whether the program's process can be asked for a move in a state. If not,
	// a new process is needed.
	canContinue(protocol.State) bool
	// ask returns the program's move, which may be illegal. The program has limit to think, and
	// errSilent is the error if it does not answer.
	ask(ctx context.Context, state protocol.State, limit time.Duration) (cell int, err error)
	// farewell returns the text to send before the program's input is closed.
	farewell() string
}

// A run is one execution of a program, from its start to its end. It may be used once started is
// closed; failure then says why the program could not start, or is nil.
type run struct {
	dialect
	process     *process
	started     chan struct{}
	failure     error
	cancelStart context.CancelFunc
}

// launch starts a new run of the program, and greets it in the background. [run.waitForStart] waits
// for the outcome.
func (p *Player) launch(game protocol.State) *run {
	limit := p.StartTime
	if !p.Gomocup {
		// The greeting is a position, in which the program must also find a move.
		limit += p.MoveTime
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

// hasEnded reports whether the run failed to start, or its process has exited.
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

// stop says farewell to the program, and kills it if it has not exited within grace.
func (r *run) stop(grace time.Duration) {
	r.cancelStart()
	<-r.started
	if r.process != nil {
		r.process.send(r.farewell())
		r.process.stop(grace)
	}
}
