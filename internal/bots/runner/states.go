package runner

// States that no server has sent. A program must not be able to tell them from real ones by a missing field.

import (
	"github.com/google/uuid"

	"tttd/client"
	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// StateOf returns a position in which there is a move to make, between two programs in no room.
func StateOf(p engine.Position, gameID string, number int) protocol.State {
	rules, moves := p.Rules(), p.Moves()
	seat := func(name string) *protocol.Seat {
		return &protocol.Seat{Player: name, Name: name, Online: true, Program: true}
	}
	return protocol.State{
		Type: protocol.FrameState, Game: number, GameID: gameID, Status: protocol.StatusPlaying,
		Variant: protocol.Variant(rules.Variant), Width: rules.Width, Height: rules.Height, K: rules.K,
		First: protocol.Mark(rules.First.String()), Turn: protocol.Mark(p.Turn().String()),
		Moves: moves, Position: room.PositionView(p, moves), Legal: p.Legal(), Sends: p.Sends(),
		Seats: protocol.Sides[*protocol.Seat]{O: seat("O"), X: seat("X")},
	}
}

// trialOf returns the empty board of a game like this one.
func trialOf(game protocol.State) (protocol.State, error) {
	game.Moves = nil
	p, err := client.Position(game)
	if err != nil {
		return game, err
	}
	trial := StateOf(p, uuid.NewString(), 0)
	if game.Clock != nil {
		most := max(game.Clock.O, game.Clock.X)
		trial.Clock = &protocol.Clock{O: most, X: most}
	}
	return trial, nil
}

// firstStateOf returns how a tournament's games begin.
func firstStateOf(options protocol.Options) (protocol.State, error) {
	p, err := engine.New(options.Rules())
	if err != nil {
		return protocol.State{}, err
	}
	state := StateOf(p, "", 0)
	if clock := options.Clock; clock != nil {
		state.Clock = &protocol.Clock{O: clock.InitialMS, X: clock.InitialMS}
	}
	return state, nil
}
