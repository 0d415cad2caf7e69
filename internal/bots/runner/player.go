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

// A Program is the command that runs somebody's bot, and how to speak to that bot.
type Program struct {
	Command Command
	// Gomocup is set for a gomoku engine that speaks the Gomocup protocol. Any other program gets
	// each state as a line of JSON.
	Gomocup bool
	// MoveTime is the limit for one move. StartTime is the limit for starting up, which may include
	// compiling, and does not count towards MoveTime.
	MoveTime, StartTime time.Duration
	// Stderr gets the program's own standard error, and the runner's reports of its faults.
	Stderr io.Writer
}

// A Player keeps a program running, starts it afresh when it fails, and gets moves from it through
// [Player.Thinker]. [Program.Start] makes a Player. Only one goroutine at a time may use it.
type Player struct {
	Program
	// runs has the program's process that is in use, and then perhaps a spare, so that starting
	// afresh takes no time from a game's clock. Either may still be starting. runsKept is how many
	// there should be.
	runs     []*run
	runsKept int
	// playsOnce is set for a Gomocup engine that needs a new process for each game.
	playsOnce bool
	stopping  sync.WaitGroup
	// game is the id of the game that the program was last asked about. If the program has
	// forfeited that game, fault says why.
	game  string
	fault error
}

// Start runs the program, and returns once it has shown that it can play by the rules of game, so
// that a broken program never takes a seat. A program that crashes gets a second try. The caller
// must call [Player.Stop].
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
		// A program that cannot run twice at the same time does without a spare.
		_ = player.getReady(ctx, game)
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

// retire takes the program's current process out of use, and stops it in the background. The
// process has the time grace to exit by itself.
func (p *Player) retire(grace time.Duration) {
	old := p.runs[0]
	p.runs = p.runs[1:]
	p.stopping.Go(func() { old.stop(grace) })
}

// topUp launches processes of the program until p.runs has p.runsKept of them.
func (p *Player) topUp(game protocol.State) {
	for len(p.runs) < p.runsKept {
		p.runs = append(p.runs, p.launch(game))
	}
}

// getReady launches any of the program's processes that are missing, and waits until all have
// started.
func (p *Player) getReady(ctx context.Context, game protocol.State) error {
	p.topUp(game)
	for _, r := range p.runs {
		if err := r.waitForStart(ctx); err != nil {
			return err
		}
	}
	return nil
}

// getReadyInTime launches the program's missing processes, and waits for them to start. If the room
// limits the time for a move, it waits for at most half of what is left. It ignores a process that
// fails to start, as the failure is found when that process is needed.
func (p *Player) getReadyInTime(ctx context.Context, state protocol.State, asked time.Time) {
	if state.DueMS > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, (milliseconds(state.DueMS)-time.Since(asked))/2)
		defer cancel()
	}
	_ = p.getReady(ctx, state)
}

// Thinker returns a function that asks the program for moves. At the program's first fault in a
// game, the function reports the fault on Stderr and returns it, which resigns the game. A program
// that fails, or is still thinking when its game ends, is started afresh. runnerCtx is the context
// of the whole runner: once it has ended, no error is blamed on the program.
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

// faultIn returns the fault to put in a game's result for an error from the program.
func faultIn(err error) protocol.Fault {
	switch {
	case errors.Is(err, errSilent), errors.Is(err, client.ErrOutOfTime):
		return protocol.FaultNoAnswer
	case errors.Is(err, errCrashed), errors.Is(err, errEnded):
		return protocol.FaultCrash
	}
	return protocol.FaultIllegalMove
}

// choose gets a legal move from the program, after replacing any of its processes that cannot play
// this state. The time since asked counts as already spent on the move.
func (p *Player) choose(ctx context.Context, state protocol.State, asked time.Time) (int, error) {
	if state.Clock != nil {
		p.runsKept = 2
	}
	// A run that has ended between two games is replaced, and costs the program neither game.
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

// timeToMove returns how long the room will wait for this move, which may be for ever.
func timeToMove(state protocol.State) time.Duration {
	switch {
	case state.Clock != nil && state.Clock.Running != "":
		return timeLeft(state)
	case state.DueMS > 0:
		return milliseconds(state.DueMS)
	}
	return math.MaxInt64
}

// timeLeft returns the time on the clock of the side to move. The state must have a clock.
func timeLeft(state protocol.State) time.Duration {
	return milliseconds(protocol.Sides[int64]{O: state.Clock.O, X: state.Clock.X}.Of(state.Turn))
}

func milliseconds(ms int64) time.Duration { return time.Duration(ms) * time.Millisecond }
