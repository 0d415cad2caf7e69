package runner

import (
	"cmp"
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
	// runs has the one in use and, of an engine that plays only one game in a run, the next. They may still be starting.
	runs     []*run
	runsKept int
	stopping sync.WaitGroup
	// game is the one that it was last asked about, and resigned says whether it has given that up.
	game     string
	resigned bool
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
		player.runsKept = 2
		err = player.getReady(ctx, game)
	}
	if err != nil {
		player.Stop()
		return nil, fmt.Errorf("the program was tried on an empty board, and cannot play: %w", err)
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

// Strategy resigns at a program's first fault, and says what that was.
func (p *Player) Strategy(ctx context.Context) client.Strategy {
	return func(state protocol.State) int {
		if p.resigned && p.game == state.GameID {
			return client.Resign // it did not get through
		}
		asked := time.Now()
		cell, err := p.choose(ctx, state, asked)
		p.game, p.resigned = state.GameID, err != nil
		if err == nil {
			return cell
		}
		if ctx.Err() == nil { // otherwise the runner is stopping, and sends nothing more
			report(p.Stderr, state, err)
			p.retire(0)
			p.stopping.Wait()
			p.getReadyInTime(ctx, state, asked) // on this game's time, which is lost anyway
		}
		return client.Resign
	}
}

func (p *Player) choose(ctx context.Context, state protocol.State, asked time.Time) (int, error) {
	// What has gone wrong between two games is the fault of neither.
	for range p.runsKept {
		r := p.runs[0]
		if err := r.waitForStart(ctx); err != nil && ctx.Err() != nil {
			return 0, err
		}
		if !r.canContinue(state) || p.game != state.GameID && r.hasEnded() {
			p.retire(timeToExit)
			p.topUp(state)
		}
	}
	if state.Clock == nil || state.Clock.Running == "" {
		p.getReadyInTime(ctx, state, asked)
	}
	if err := p.runs[0].waitForStart(ctx); err != nil {
		return 0, err
	}
	state = client.After(state, time.Since(asked))
	limit := min(p.MoveTime, timeToMove(state))
	cell, err := p.runs[0].ask(ctx, state, limit)
	if errors.Is(err, errSilent) && limit < p.MoveTime {
		return 0, fmt.Errorf("%w, with no answer in %v", errOutOfTime, limit.Round(time.Millisecond))
	}
	if errors.Is(err, errSilent) {
		return 0, fmt.Errorf("it gave no answer in %v", limit.Round(time.Millisecond))
	}
	return cell, cmp.Or(err, checkCell(state, cell))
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
