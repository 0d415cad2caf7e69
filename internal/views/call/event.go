package call

import (
	"context"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A Next says where everyone who is looking at an evening or a tournament should go next. Its Call
// is zero if there is nowhere to go.
type Next struct {
	protocol.Call
	// Event is the code of the first tournament: the evening's arena, or the tournament that a
	// play-off follows.
	Event string
	// ToResults is set if everyone is being sent to an evening's results. IsOn is set during an
	// evening.
	ToResults, IsOn bool
	Announcement    string
}

// InEvening returns where everyone at an evening should go: to the game against the champion, or to
// the evening's results.
func InEvening(v evening.View) Next {
	next := Next{Event: v.Code, IsOn: v.IsOn(), Announcement: v.Announcement}
	if v.Crowd != "" {
		next.Room = v.Crowd
	} else if v.HasReached(protocol.StepPodium) {
		next.Tournament, next.ToResults = v.Code, true
	}
	return next
}

// After returns where everyone who is looking at a tournament should go: to the game against the
// champion, or else to the play-off. code may also be that of the play-off, even a deleted
// play-off.
func (c *Calls) After(ctx context.Context, code string) (Next, error) {
	next := Next{Event: c.Tournaments.OriginalTournament(ctx, code)}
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
