package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"tttd/client"
	"tttd/protocol"
)

// A dialect is how one run of a program is spoken to.
type dialect interface {
	// check refuses a game that it cannot play.
	check(protocol.Options) error
	// canContinue reports whether the same run can be asked about a state.
	canContinue(protocol.State) bool
	ask(ctx context.Context, p *program, state protocol.State, limit time.Duration) (cell int, err error)
	// farewell is sent before the program's input is closed.
	farewell() string
}

// A player keeps a program running, and gets moves from it. One goroutine at a time may use it.
type player struct {
	*Runner
	program *program // nil until it is needed again
	dialect dialect
	// lost is the game that it has resigned, in case that must be sent again.
	lost string
	// readyBy is when its first run should have started up, which may mean compiling.
	readyBy time.Time
}

// startUpMoves is how many times the move time a program has to start up.
const startUpMoves = 3

func (r *Runner) newDialect() dialect {
	if r.Gomocup {
		return &gomocup{log: r.Stderr}
	}
	return lines{}
}

func (p *player) start() (err error) {
	p.dialect = p.newDialect()
	p.program, err = start(p.Command, p.Stderr)
	return err
}

func (p *player) stop(grace time.Duration) {
	if p.program != nil {
		p.program.send(p.dialect.farewell())
		p.program.stop(grace)
		p.program = nil
	}
}

// strategy resigns at a program's first fault, and says what that was.
func (p *player) strategy(ctx context.Context) client.Strategy {
	return func(state protocol.State) int {
		if p.lost == state.GameID {
			return client.Resign
		}
		cell, err := p.choose(ctx, state)
		if err == nil {
			return cell
		}
		if ctx.Err() == nil { // otherwise the runner is stopping, and sends nothing more
			report(p.Stderr, state, err)
			p.lost = state.GameID
			p.stop(0)
		}
		return client.Resign
	}
}

func (p *player) choose(ctx context.Context, state protocol.State) (int, error) {
	if p.program != nil && !p.dialect.canContinue(state) {
		p.stop(timeToExit)
	}
	if p.program == nil {
		if err := p.start(); err != nil {
			return 0, err
		}
	}
	limit := max(p.MoveTime, time.Until(p.readyBy))
	if state.Clock != nil && state.Clock.Running != "" {
		limit = min(limit, time.Duration(timeLeft(state))*time.Millisecond)
	}
	cell, err := p.dialect.ask(ctx, p.program, state, limit)
	p.readyBy = time.Time{}
	switch {
	case errors.Is(err, errSilent):
		return 0, fmt.Errorf("it gave no answer in %v. If it printed one, it must end the line and flush its output, "+
			"as print(cell, flush=True) does in Python", limit.Round(time.Millisecond))
	case err != nil:
		return 0, err
	case cell < 0 || cell >= len(state.Board):
		return 0, fmt.Errorf("it answered %d, and the cells go from 0 to %d", cell, len(state.Board)-1)
	case state.Board[cell] != '.':
		return 0, fmt.Errorf("it answered cell %d, which is taken", cell)
	case !slices.Contains(state.Legal, cell):
		return 0, fmt.Errorf("it answered cell %d, which is not legal now", cell)
	}
	return cell, nil
}

func timeLeft(state protocol.State) int64 {
	return protocol.Sides[int64]{O: state.Clock.O, X: state.Clock.X}.Of(state.Turn)
}

const legalCellsShown = 20

func report(w io.Writer, state protocol.State, fault error) {
	var text strings.Builder
	fmt.Fprintf(&text, "tttd: the program resigns game %d in room %s: %v.\nIt was to move as %s:\n", state.Game, state.Room, fault, state.Turn)
	for row := range slices.Chunk(strings.Split(state.Board, ""), state.Width) {
		fmt.Fprintln(&text, " ", strings.Join(row, " "))
	}
	fmt.Fprint(&text, "Legal cells: ", state.Legal[:min(len(state.Legal), legalCellsShown)])
	if more := len(state.Legal) - legalCellsShown; more > 0 {
		fmt.Fprintf(&text, " and %d more", more)
	}
	fmt.Fprintln(w, text.String())
}
