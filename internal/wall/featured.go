package wall

// Which tournament has the wall.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tttd/internal/host"
	"tttd/internal/lobby"
	"tttd/internal/tournament"
	"tttd/protocol"
)

// A tournament is on from its opening until afterEnd, or until its play-off. An evening lasts until its last step,
// unless the host has gone home.
const afterEnd, eveningLeftAfter = time.Minute, time.Hour

// featured returns, of the tournaments that are on, the wall's own, the one that the host chose, or else the first by [ahead].
// It passes over one that has just been deleted, or cannot be read.
func (s Source) featured(ctx context.Context, pinned string) (scene Scene, err error) {
	settings, settingsErr := host.ReadSettings(ctx, s.Store)
	own, ownErr := s.latestOf(ctx, pinned, true)
	chosen, chosenErr := s.latestOf(ctx, settings.Wall, false)
	search := lobby.ListedUnder(settings)
	unfinished, unfinishedErr := s.Tournaments.Unfinished(ctx, search)
	search.Status, search.HostsFirst, search.ChangedAfter = protocol.TournamentFinished, true, time.Now().Add(-afterEnd)
	finished, _, err := s.Tournaments.List(ctx, search)
	if err = cmp.Or(settingsErr, ownErr, chosenErr, unfinishedErr, err); err != nil {
		return Scene{}, err
	}
	for _, t := range slices.Concat(own, chosen, slices.SortedFunc(slices.Values(slices.Concat(unfinished, finished)), ahead)) {
		until := onUntil(t)
		if !until.IsZero() && !time.Now().Before(until) {
			scene.crowdRoom = cmp.Or(scene.crowdRoom, t.CrowdRoom)
			continue
		}
		if live, err := s.Tournaments.Live(ctx, t.Tournament); !tournament.IsGone(err) {
			return Scene{Tournament: &live, ChangedAt: t.ChangedAt, Until: until, crowdRoom: t.CrowdRoom}, err
		}
	}
	return scene, nil
}

// onUntil is zero for one that has not ended.
func onUntil(t tournament.Listing) time.Time {
	switch {
	case t.Status != protocol.TournamentFinished:
		return time.Time{}
	case t.Abandoned || t.PlayOff != "" || t.Step == protocol.StepOver:
		return t.ChangedAt
	case t.Step != "":
		return t.ChangedAt.Add(eveningLeftAfter)
	}
	return t.ChangedAt.Add(afterEnd)
}

// ahead puts the host's first, then those that have begun, and then the biggest.
func ahead(a, b tournament.Listing) int {
	progress := []protocol.TournamentStatus{protocol.TournamentRunning, protocol.TournamentFinished, protocol.TournamentOpen}
	return cmp.Or(lobby.HostsFirst(a.TournamentSummary, b.TournamentSummary), slices.Index(progress, a.Status)-slices.Index(progress, b.Status),
		b.Entrants-a.Entrants, cmp.Compare(a.Tournament, b.Tournament))
}

// latestOf returns a tournament or its play-off, or nothing if it is gone. The host's choice does not pass to a guest's play-off.
func (s Source) latestOf(ctx context.Context, code string, evenAGuests bool) (last []tournament.Listing, err error) {
	for code != "" {
		t, err := s.Tournaments.Look(ctx, code)
		if tournament.IsGone(err) {
			break
		}
		if err != nil {
			return nil, err
		}
		if last, code = []tournament.Listing{t}, t.PlayOff; !t.ByHost && !evenAGuests {
			break
		}
	}
	return last, nil
}
