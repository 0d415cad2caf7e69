package room

import (
	"fmt"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// frameView returns the part of the state frame that comes from the record, with the clocks as of
// now. [Room.frame] adds the seats, presence and the mode's part.
func (s state) frameView(now time.Time) protocol.State {
	rules := s.position.Rules()
	frame := protocol.State{
		Type: protocol.FrameState, Room: s.Code, Seq: s.Seq, Game: s.Game.Number, GameID: s.Game.ID,
		Variant: s.Options.Variant, Width: rules.Width, Height: rules.Height, K: rules.K,
		First: s.Game.First, Moves: s.Game.Moves, Position: PositionView(s.position, s.Game.Moves), Legal: []int{},
		Status: s.Status(), Turn: s.Turn(), Result: s.Game.Result, Previous: s.Previous, Offer: s.Offer,
		Score: s.score(), Rated: s.Options.Rated, StartPly: s.Game.StartPly, Takebacks: s.Game.Takebacks,
	}
	if s.Openings.Own == nil {
		frame.Opening = s.Options.Opening
	}
	if frame.Status == protocol.StatusPlaying {
		frame.Legal, frame.Sends = s.position.Legal(), s.position.Sends()
	}
	if s.Options.Clock != nil {
		left := s.timeLeft(now)
		frame.Clock = &protocol.Clock{O: left.O, X: left.X}
		if s.ClockRuns() {
			frame.Clock.Running = frame.Turn
		}
	}
	return frame
}

func (s state) gameView() protocol.Game {
	rules := s.position.Rules()
	game := protocol.Game{
		GameID: s.Game.ID, Room: s.Code, Game: s.Game.Number,
		Variant: s.Options.Variant, Width: rules.Width, Height: rules.Height, K: rules.K,
		First: s.Game.First, Clock: s.Options.Clock, Rated: s.Options.Rated, Players: s.Seats,
		Moves: s.Game.Moves, Result: s.Game.Result, StartedAt: time.UnixMilli(s.Game.StartedMS).UTC(),
		StartPly: s.Game.StartPly, Handovers: s.Game.Handovers,
	}
	if game.Clock != nil {
		game.TimeLeft = new(s.Game.LeftMS)
	}
	return game
}

func (s state) summaryView() protocol.RoomSummary {
	rules := s.position.Rules()
	return protocol.RoomSummary{
		Room: s.Code, Game: s.Game.Number,
		Variant: s.Options.Variant, Width: rules.Width, Height: rules.Height, K: rules.K,
		Position: PositionView(s.position, s.Game.Moves), Status: s.Status(), Turn: s.Turn(), Result: s.Game.Result,
		Players: s.Seats, Score: s.score(), Clock: s.Options.Clock, Rated: s.Options.Rated,
	}
}

// PositionView returns a position in its wire form. moves must begin with the moves that led to p.
func PositionView(p engine.Position, moves []int) protocol.Position {
	view := protocol.Position{Ply: p.Ply(), Board: p.Board(), SmallBoards: p.SmallBoards()}
	if p.Ply() > 0 {
		view.Last = new(moves[p.Ply()-1])
	}
	if cell, ok := p.Fading(); ok {
		view.Fading = &cell
	}
	return view
}

// Replay returns a game's position before the first move and after each one,
// both as the engine holds it and as a board shows it.
func Replay(game protocol.Game) ([]engine.Position, []protocol.Position, error) {
	p, err := engine.New(engine.Rules{
		Variant: engine.Variant(game.Variant), Width: game.Width, Height: game.Height, K: game.K, First: engine.MarkOf(string(game.First)),
	})
	var positions []engine.Position
	var views []protocol.Position
	for err == nil {
		positions, views = append(positions, p), append(views, PositionView(p, game.Moves))
		if p.Ply() == len(game.Moves) {
			return positions, views, nil
		}
		p, err = p.Play(p.Turn(), game.Moves[p.Ply()])
	}
	return nil, nil, fmt.Errorf("replay game %s: %w", game.GameID, err)
}
