package client

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A Strategy is a bot's choice of move. It returns one of the state's legal cells, or [Resign].
type Strategy func(protocol.State) (cell int)

// Resign is what a [Strategy] returns to give up a game or, as a spectator who votes on moves, to
// cast no vote.
const Resign = math.MinInt32

// Position returns a state's game as the engine holds it, so that a strategy can look ahead.
func Position(s protocol.State) (engine.Position, error) {
	return engine.New(engine.Rules{
		Variant: engine.Variant(s.Variant), Width: s.Width, Height: s.Height, K: s.K, First: engine.MarkOf(string(s.First)),
	}, s.Moves...)
}

// After returns a copy of a state in which the running clock and DueMS have gone down by the time
// that has passed.
func After(s protocol.State, passed time.Duration) protocol.State {
	if s.DueMS > 0 {
		s.DueMS = max(1, s.DueMS-passed.Milliseconds())
	}
	if s.Clock != nil && s.Clock.Running != "" {
		left := protocol.Sides[int64]{O: s.Clock.O, X: s.Clock.X}
		left = left.With(s.Clock.Running, max(0, left.Of(s.Clock.Running)-passed.Milliseconds()))
		s.Clock = &protocol.Clock{O: left.O, X: left.X, Running: s.Clock.Running}
	}
	return s
}

var errNoStrategy = protocol.Errorf(protocol.CodeBadRequest, "a bot needs a Strategy")

// PlayOptions say how [Client.Play] plays.
type PlayOptions struct {
	// Strategy chooses the moves. It is required, unless Thinker is set.
	Strategy Strategy
	// Thinker, if set, chooses the moves in place of Strategy.
	Thinker Thinker
	// Until reports whether to stop at a state. The default stops at the end of a game.
	Until func(protocol.State) bool
}

// Play runs a bot in a room: it takes a seat, moves on each of its turns, and returns the state on
// which it stopped. It reconnects, and waits out an unavailable server, for as long as the context
// lasts. It accepts a rematch of the same game, and declines any other offer.
//
// With no seat, Play queues where the winner stays on, and votes where the crowd plays. In any
// other room it then fails with not_seated.
func (c Client) Play(ctx context.Context, code string, options PlayOptions) (state protocol.State, err error) {
	if options.Thinker == nil {
		options.Thinker = options.Strategy.thinker()
	}
	if options.Thinker == nil {
		return state, errNoStrategy
	}
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	if options.Until == nil {
		options.Until = func(s protocol.State) bool { return s.Status == protocol.StatusFinished }
	}
	err = retry(ctx, func() (connected bool, err error) {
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
	votedAt := int64(-1)
	for {
		var me protocol.Welcome
		state, err := conn.Wait(ctx, func(s protocol.State) bool {
			me = conn.Welcome()
			return options.Until(s) || hasWorkToDo(me, s, votedAt)
		})
		if err != nil || options.Until(state) {
			return state, err
		}
		switch {
		case isOffered(me, state):
			err = conn.Do(ctx, answerToOffer(state))
		case len(me.Marks) > 0:
			err = move(ctx, conn, state, options.Thinker)
		case hasCrowd(state):
			votedAt = state.Seq
			if cell, abstains := options.Thinker(ctx, state); abstains == nil {
				err = conn.Do(ctx, state.Vote(cell))
			}
		case state.Rotation == protocol.WinnerStays:
			err = conn.Do(ctx, protocol.Command{Type: protocol.CommandQueue})
		default:
			return state, protocol.Errorf(protocol.CodeNotSeated, "room %s has no seat for this player", code)
		}
		// While the strategy thought, the room may have moved on.
		overtaken := []protocol.Code{protocol.CodeStale, protocol.CodeGameOver, protocol.CodeNotStarted, protocol.CodeNoOffer}
		if err != nil && !slices.Contains(overtaken, protocol.CodeOf(err)) {
			return state, err
		}
	}
}

// move asks the thinker for a move and sends it, or resigns if the thinker fails.
func move(ctx context.Context, conn *Conn, state protocol.State, think Thinker) error {
	cell, err := thinkDuringGame(ctx, conn, state, think)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		fault, _ := errors.AsType[protocol.Fault](err)
		return conn.Do(ctx, protocol.Command{Type: protocol.CommandResign, Game: &state.Game, Fault: fault})
	}
	return conn.Do(ctx, state.Move(cell))
}

func isOffered(me protocol.Welcome, s protocol.State) bool {
	return s.Offer != nil && slices.Contains(me.Marks, s.Offer.By.Other())
}

func answerToOffer(s protocol.State) protocol.Command {
	if s.Result != nil && s.Offer.Kind == protocol.OfferReset && s.Offer.Options == nil {
		return protocol.Command{Type: protocol.CommandAccept, Kind: protocol.OfferReset, Game: &s.Game, Options: &protocol.GameChange{}}
	}
	return protocol.Command{Type: protocol.CommandDecline, Kind: s.Offer.Kind, Game: &s.Game}
}

func hasCrowd(s protocol.State) bool {
	return s.Seats.O != nil && s.Seats.O.Crowd || s.Seats.X != nil && s.Seats.X.Crowd
}

// hasWorkToDo reports whether the bot has a move to make, an offer to answer, a vote to cast or a
// seat to ask for. votedAt is the Seq of the state in which it last voted.
func hasWorkToDo(me protocol.Welcome, s protocol.State, votedAt int64) bool {
	switch {
	case len(me.Marks) > 0:
		return slices.Contains(me.Marks, s.Turn) || isOffered(me, s)
	case hasCrowd(s):
		return s.Turn != "" && s.Seats.Of(s.Turn).Crowd && s.Seq != votedAt
	}
	return me.Place == 0
}
