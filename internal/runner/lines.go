package runner

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"tttd/protocol"
)

// lines sends a state as a line of JSON, and takes a cell for an answer.
type lines struct{}

func (lines) check(protocol.Options) error { return nil }

func (lines) canContinue(protocol.State) bool { return true }

func (lines) farewell() string { return "" }

func (lines) ask(ctx context.Context, p *program, state protocol.State, limit time.Duration) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if extra, printed := p.unread(); printed {
		return 0, fmt.Errorf("it printed %.80q when it had not been asked. Print one cell for a state, and anything else to standard error", extra)
	}
	p.send(string(state.Encode()) + "\n")
	answer, err := p.next(ctx)
	if err != nil {
		return 0, err
	}
	cell, err := strconv.Atoi(answer)
	if err != nil {
		return 0, fmt.Errorf("it answered %.80q, which is not a cell's number. Print anything else to standard error", answer)
	}
	return cell, nil
}
