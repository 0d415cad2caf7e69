package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"tttd/client"
	"tttd/protocol"
)

// A Program is somebody's command, and how to speak to it.
type Program struct {
	Command []string
	// Gomocup has it spoken to as a gomoku engine, and not in lines of JSON.
	Gomocup bool
	// StartTime is for starting up, which may mean compiling. It is no part of any move's time.
	MoveTime, StartTime time.Duration
	// Stderr gets the program's own, and its faults.
	Stderr io.Writer
}

// A Player keeps a program ready, and gets moves from it. One goroutine at a time may use it.
type Player struct {
	Program
	// runs has the one in use and perhaps a spare, so that starting afresh takes nothing from a clock. They may still be starting.
	runs     []*run
	runsKept int
	// playsOnce is set for an engine that needs a new run for each game.
	playsOnce bool
	stopping  sync.WaitGroup
	// game is the one that it was last asked about, and fault is why it has given that up, if it has.
	game  string
	fault error
}

// Start returns once the program has shown that it can play a game, so that one which cannot takes no seat.
func (p Program) Start(ctx context.Context, game protocol.State) (*Player, error) {
	player := &Player{Program: p, runsKept: 1}
	err := player.getReady(ctx, game)
	if errors.Is(err, errCrashed) {
		fmt.Fprintf(p.Stderr, "tttd: %v. It gets one more try.\n", err)
		player.retire(0)
		err = player.getReady(ctx, game)
	}
	if err == nil && !player.runs[0].playsAgain(ctx) {
		player.retire(0)
		player.runsKept, player.playsOnce = 2, true
		err = player.getReady(ctx, game)
	}
	if err != nil {
		player.Stop()
		return nil, fmt.Errorf("the program was tried on an empty board, and cannot play: %w", err)
	}
	if game.Clock != nil {
		player.runsKept = 2
		_ = player.getReady(ctx, game) // a program that cannot run twice over does without a spare
	}
	return player, nil
}

// Stop ends the program, and whatever it has started.
func (p *Player) Stop() {
	for len(p.runs) > 0 {
		p.retire(timeToExit)
	}
	p.stopping.Wait()
}

func (p *Player) retire(grace time.Duration) {
	old := p.runs[0]
	p.runs = p.runs[1:]
	p.stopping.Go(func() { old.stop(grace) })
}

func (p *Player) topUp(game protocol.State) {
	for len(p.runs) < p.runsKept {
		p.runs = append(p.runs, p.launch(game))
	}
}

// getReady waits for every run to have started.
func (p *Player) getReady(ctx context.Context, game protocol.State) error {
	p.topUp(game)
	for _, r := range p.runs {
		if err := r.waitForStart(ctx); err != nil {
			return err
		}
	}
	return nil
}

// getReadyInTime leaves half of the time that a room gives for a move. A failure is found by whoever needs that run.
func (p *Player) getReadyInTime(ctx context.Context, state protocol.State, asked time.Time) {
	if state.DueMS > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, (milliseconds(state.DueMS)-time.Since(asked))/2)
		defer cancel()
	}
	_ = p.getReady(ctx, state)
}

// Thinker gives up a game at the program's first fault, and says what that was. A program that is still
// thinking when its game ends is started afresh. The context is that of the whole runner.
func (p *Player) Thinker(runnerCtx context.Context) client.Thinker {
	return func(ctx context.Context, state protocol.State) (int, error) {
		if p.fault != nil && p.game == state.GameID {
			return 0, p.fault // the resignation did not get through
		}
		asked := time.Now()
		cell, err := p.choose(ctx, state, asked)
		p.game, p.fault = state.GameID, nil
		switch {
		case err == nil, runnerCtx.Err() != nil, errors.Is(err, errNotAsked):
			return cell, err
		case errors.Is(context.Cause(ctx), client.ErrOutOfTime):
			report(p.Stderr, state, client.ErrOutOfTime)
		case ctx.Err() != nil:
			fmt.Fprintf(p.Stderr, "tttd: game %d ended while the program was thinking, so it is started afresh.\n", state.Game)
		default:
			report(p.Stderr, state, err)
			p.fault = faultIn(err)
		}
		p.retire(0)
		p.stopping.Wait()
		p.getReadyInTime(ctx, state, asked) // on this game's time, which is lost anyway
		if p.fault != nil {
			return 0, p.fault
		}
		return 0, err
	}
}

// errNotAsked says that a game has ended while the program was still starting.
var errNotAsked = errors.New("it was not asked")

func faultIn(err error) protocol.Fault {
	switch {
	case errors.Is(err, errSilent), errors.Is(err, client.ErrOutOfTime):
		return protocol.FaultNoAnswer
	case errors.Is(err, errCrashed), errors.Is(err, errEnded):
		return protocol.FaultCrash
	}
	return protocol.FaultIllegalMove
}

func (p *Player) choose(ctx context.Context, state protocol.State, asked time.Time) (int, error) {
	if state.Clock != nil {
		p.runsKept = 2
	}
	// What has gone wrong between two games is the fault of neither.
	for range p.runsKept {
		r := p.runs[0]
		if err := r.waitForStart(ctx); err != nil && ctx.Err() != nil {
			return 0, errNotAsked
		}
		if !r.canContinue(state) || p.game != state.GameID && r.hasEnded() {
			p.retire(timeToExit)
			p.topUp(state)
		}
	}
	if state.Clock == nil || state.Clock.Running == "" {
		p.getReadyInTime(ctx, state, asked)
	}
	if err := p.runs[0].waitForStart(ctx); ctx.Err() != nil {
		return 0, errNotAsked
	} else if err != nil {
		return 0, err
	}
	state = client.After(state, time.Since(asked))
	limit := min(p.MoveTime, timeToMove(state))
	cell, err := p.runs[0].ask(ctx, state, limit)
	if errors.Is(err, errSilent) && limit < p.MoveTime {
		return 0, fmt.Errorf("%w, with no answer in %v", client.ErrOutOfTime, limit.Round(time.Millisecond))
	}
	if errors.Is(err, errSilent) {
		return 0, fmt.Errorf("%w in %v", errSilent, limit.Round(time.Millisecond))
	}
	if err != nil {
		return cell, err
	}
	return cell, checkCell(state, cell)
}

func checkCell(state protocol.State, cell int) error {
	switch {
	case cell < 0 || cell >= len(state.Board):
		return fmt.Errorf("it answered %d, and the cells go from 0 to %d", cell, len(state.Board)-1)
	case state.Board[cell] != '.':
		return fmt.Errorf("it answered cell %d, which is taken", cell)
	case !slices.Contains(state.Legal, cell):
		return fmt.Errorf("it answered cell %d, which is not legal now", cell)
	}
	return nil
}

// timeToMove is how long the room would wait.
func timeToMove(state protocol.State) time.Duration {
	switch {
	case state.Clock != nil && state.Clock.Running != "":
		return timeLeft(state)
	case state.DueMS > 0:
		return milliseconds(state.DueMS)
	}
	return math.MaxInt64
}

func timeLeft(state protocol.State) time.Duration {
	return milliseconds(protocol.Sides[int64]{O: state.Clock.O, X: state.Clock.X}.Of(state.Turn))
}

func milliseconds(ms int64) time.Duration { return time.Duration(ms) * time.Millisecond }
