package client

import (
	"context"
	"slices"

	"tttd/engine"
	"tttd/protocol"
)

// A Strategy picks one of a state's legal cells.
type Strategy func(protocol.State) (cell int)

// Position returns a state's game as the engine holds it, so that a strategy can look ahead.
func Position(s protocol.State) (engine.Position, error) {
	return engine.New(engine.Rules{
		Variant: engine.Variant(s.Variant), Width: s.Width, Height: s.Height, K: s.K, First: engine.MarkOf(string(s.First)),
	}, s.Moves...)
}

var errNoStrategy = protocol.Errorf(protocol.CodeBadRequest, "a bot needs a Strategy")

// PlayOptions say how [Client.Play] plays.
type PlayOptions struct {
	// Strategy is required.
	Strategy Strategy
	// Until says when to stop. The default is at the end of a game.
	Until func(protocol.State) bool
}

// Play takes a seat in a room and moves whenever it is its turn, and returns
// the state on which it stopped. It reconnects, and waits out an unavailable
// server, for as long as the context lasts.
func (c Client) Play(ctx context.Context, code string, options PlayOptions) (state protocol.State, err error) {
	if options.Strategy == nil {
		return state, errNoStrategy
	}
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	if options.Until == nil {
		options.Until = func(s protocol.State) bool { return s.Status == protocol.StatusFinished }
	}
	err = persist(ctx, func() (connected bool, err error) {
		state, err = c.playWhileConnected(ctx, code, options)
		return state.Room != "", err
	})
	return state, err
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
