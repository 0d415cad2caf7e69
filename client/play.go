package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"tttd/protocol"
)

// A Strategy picks one of a state's legal cells.
type Strategy func(protocol.State) (cell int)

// PlayOptions say how [Client.Play] plays.
type PlayOptions struct {
	Strategy Strategy
	// Until says when to stop. The default is at the end of a game.
	Until func(protocol.State) bool
}

const firstRetry, slowestRetry = 100 * time.Millisecond, 2 * time.Second

// Play takes a seat in a room and moves whenever it is its turn, and returns
// the state on which it stopped. It reconnects, and waits out an unavailable
// server, for as long as the context lasts.
func (c Client) Play(ctx context.Context, code string, options PlayOptions) (protocol.State, error) {
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	if options.Until == nil {
		options.Until = func(s protocol.State) bool { return s.Status == protocol.StatusFinished }
	}
	for delay := firstRetry; ; delay = min(2*delay, slowestRetry) {
		state, err := c.playWhileConnected(ctx, code, options)
		if err == nil || !passing(err) {
			return state, err
		}
		if state.Room != "" {
			delay = firstRetry
		}
		select {
		case <-time.After(delay/2 + rand.N(delay)):
		case <-ctx.Done():
			return state, errors.Join(ctx.Err(), err)
		}
	}
}

func (c Client) playWhileConnected(ctx context.Context, code string, options PlayOptions) (protocol.State, error) {
	joining, cancel := context.WithTimeout(ctx, answerWithin)
	conn, err := c.Join(joining, code, JoinOptions{})
	cancel()
	if err != nil {
		return protocol.State{}, err
	}
	defer conn.Close()
	for {
		state, err := conn.Wait(ctx, func(s protocol.State) bool {
			marks := conn.Welcome().Marks
			return options.Until(s) || len(marks) == 0 || slices.Contains(marks, s.Turn)
		})
		switch {
		case err != nil || options.Until(state):
			return state, err
		case len(conn.Welcome().Marks) == 0:
			return state, protocol.Errorf(protocol.CodeNotSeated, "room %s has no seat for this player", code)
		}
		err = conn.Do(ctx, state.Move(options.Strategy(state)))
		// While the strategy thought, the room may have moved on.
		overtaken := []protocol.Code{protocol.CodeStale, protocol.CodeGameOver, protocol.CodeNotStarted}
		if err != nil && !slices.Contains(overtaken, protocol.CodeOf(err)) {
			return state, err
		}
	}
}

// passing reports whether trying again may help.
func passing(err error) bool {
	if closed, ok := errors.AsType[*ClosedError](err); ok {
		return !closed.Code.Final()
	}
	code := protocol.CodeOf(err)
	return code == protocol.CodeUnavailable || code == protocol.CodeRateLimited || code == protocol.CodeFull
}
