package call

import (
	"context"

	"tttd/internal/hub"
	"tttd/internal/tournament"
	"tttd/protocol"
)

// A Next is the call for everyone who is looking at an event.
type Next struct {
	protocol.Call
	// Event is the code of its first tournament.
	Event string
	// ToResults is set if the call is to a tournament that is over, and IsOn while the event is an evening that is not.
	ToResults, IsOn bool
}

// After returns the call for everyone who is looking at a tournament, or at its play-off, deleted or not: to the game
// against the champion, to an evening's results, or else to the play-off.
func (c *Calls) After(ctx context.Context, code string) (Next, error) {
	next := Next{Event: c.Tournaments.FirstOfEvent(ctx, code)}
	for code = next.Event; code != ""; {
		hub.DependOn(ctx, hub.Pattern{Kind: hub.TournamentListChanged, Tournament: code})
		t, err := c.Tournaments.Look(ctx, code)
		if tournament.IsGone(err) {
			break
		}
		if err != nil {
			return Next{}, err
		}
		next.IsOn = t.Step != "" && t.Step != protocol.StepOver
		next.ToResults = t.Step == protocol.StepPodium || t.Step == protocol.StepOver
		if next.ToResults || t.PlayOffOf != "" {
			next.Call = protocol.Call{Tournament: code}
		}
		if t.CrowdRoom != "" && t.Step != protocol.StepOver {
			next.Call, next.ToResults = protocol.Call{Room: t.CrowdRoom}, false
		}
		code = t.PlayOff
	}
	return next, nil
}
