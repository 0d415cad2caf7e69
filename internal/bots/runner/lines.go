package runner

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"tttd/protocol"
)

// jsonLines is the usual [dialect]. The program gets each state as a line of JSON, and answers with
// a cell's number on a line.
type jsonLines struct{ *process }

// greet asks for a move on an empty board, as the program has no other way to say that it is ready.
func (l jsonLines) greet(ctx context.Context, game protocol.State) error {
	trial, err := trialOf(game)
	if err != nil {
		return err
	}
	cell, err := l.ask(ctx, trial, time.Duration(math.MaxInt64))
	if err != nil {
		return err
	}
	return checkCell(trial, cell)
}

func (jsonLines) adviceOnSilence() string {
	return ". If it printed one, it must end the line and flush its output, as print(cell, flush=True) does in Python"
}

func (jsonLines) playsAgain(context.Context) bool { return true }

func (jsonLines) canContinue(protocol.State) bool { return true }

func (jsonLines) farewell() string { return "" }

func (l jsonLines) ask(ctx context.Context, state protocol.State, limit time.Duration) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if extra, printed := l.unread(); printed {
		return 0, fmt.Errorf("it printed %.80q when it had not been asked. Print one cell for a state, and anything else to standard error", extra)
	}
	l.send(string(state.Encode()) + "\n")
	answer, err := l.next(ctx)
	if err != nil {
		return 0, err
	}
	cell, err := strconv.Atoi(answer)
	if err != nil {
		return 0, fmt.Errorf("it answered %.80q, which is not a cell's number. Print anything else to standard error", answer)
	}
	return cell, nil
}
