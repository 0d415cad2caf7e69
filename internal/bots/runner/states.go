package runner

// States that are made up here, for duels and for trying a program out. They must lack no field by
// which a program could tell them from a server's.

import (
	"github.com/google/uuid"

	"tttd/client"
	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

// StateOf returns the state that shows p as a game between two programs, in no room. The game must
// not be over.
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

// trialOf returns the state on which a program is tried out: an empty board with the rules of game,
// and with a clock if game has one.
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

// firstStateOf returns the state of an empty board under a tournament's options.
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
