package call

import (
	"context"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A Next is the call for everyone who is looking at an event: an evening, or a tournament with whatever follows it.
type Next struct {
	protocol.Call
	// Event is the code of its first tournament.
	Event string
	// ToResults is set if the call is to an evening's results, and IsOn while the event is an evening that is not over.
	ToResults, IsOn bool
	Announcement    string
}

// InEvening returns the call for everyone at an evening: to the game against the champion, or to its results.
func InEvening(v evening.View) Next {
	next := Next{Event: v.Code, IsOn: v.IsOn(), Announcement: v.Announcement}
	if v.Crowd != "" {
		next.Room = v.Crowd
	} else if v.HasReached(protocol.StepPodium) {
		next.Tournament, next.ToResults = v.Code, true
	}
	return next
}

// After returns the call for everyone who is looking at a tournament, or at its play-off, deleted or not:
// to the game against the champion, or else to the play-off.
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
		if next.Announcement = t.Announcement; t.PlayOffOf != "" {
			next.Call = protocol.Call{Tournament: code}
		}
		if t.CrowdRoom != "" {
			next.Call = protocol.Call{Room: t.CrowdRoom}
		}
		code = t.PlayOff
	}
	return next, nil
}
