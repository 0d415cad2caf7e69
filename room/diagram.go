package room

import (
	"strings"

	"tttd/engine"
	"tttd/protocol"
)

// DiagramOf returns what a page needs to draw a position that is in no room, such as a lesson's.
func DiagramOf(p engine.Position) protocol.Diagram {
	rules, moves := p.Rules(), p.Moves()
	diagram := protocol.Diagram{Position: PositionView(p, moves), Width: rules.Width, Height: rules.Height, Legal: p.Legal(), Sends: p.Sends()}
	if outcome, isOver := p.Outcome(); isOver {
		diagram.Result = &protocol.Result{Winner: protocol.Mark(outcome.Winner.String()), Reason: protocol.ReasonLine, Line: outcome.Line}
	} else {
		diagram.Turn = protocol.Mark(p.Turn().String())
	}
	if rules.Variant == engine.Vanishing {
		diagram.ByAge = moves[len(moves)-(len(p.Board())-strings.Count(p.Board(), ".")):]
	}
	return diagram
}
