package client

import (
	"context"
	"errors"
	"sync"

	"tttd/protocol"
)

// A Thinker is a [Strategy] that can be interrupted, and can say why it gives up. Its context ends
// when the game does. Returning an error resigns the game, and a [protocol.Fault] in that error
// goes into the result.
type Thinker func(context.Context, protocol.State) (cell int, err error)

// ErrOutOfTime is the [context.Cause] of a [Thinker]'s context when the game has ended because a
// move was not made in time.
var ErrOutOfTime = errors.New("its time ran out")

var errResigns = errors.New("it resigns")

// thinker returns the strategy as a [Thinker], or nil for a nil strategy.
func (s Strategy) thinker() Thinker {
	if s == nil {
		return nil
	}
	return func(_ context.Context, state protocol.State) (int, error) {
		if cell := s(state); cell != Resign {
			return cell, nil
		}
		return 0, errResigns
	}
}

// thinkDuringGame asks for a move, and interrupts the thinker if the game ends first.
func thinkDuringGame(ctx context.Context, conn *Conn, state protocol.State, think Thinker) (int, error) {
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	watching.Go(func() {
		later, err := conn.Wait(ctx, func(s protocol.State) bool { return s.GameID != state.GameID || s.Result != nil })
		if err != nil {
			return // after a lost connection the game may go on
		}
		result := later.Result
		if later.GameID != state.GameID && later.Previous != nil {
			result = later.Previous.Result
		}
		if result != nil && (result.Reason == protocol.ReasonTimeout || result.Missed == protocol.DeadlineToMove) {
			interrupt(ErrOutOfTime)
		}
		interrupt(nil)
	})
	return think(ctx, After(state, conn.stateAge()))
}
