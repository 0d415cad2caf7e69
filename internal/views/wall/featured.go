package wall

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/host"
	"tttd/internal/party/tournament"
	"tttd/internal/views/lobby"
	"tttd/protocol"
)

// This file chooses which tournament or evening the wall features.

// afterEnd is how long a finished tournament stays on the wall, unless it was abandoned or has a
// play-off. An evening stays from its first step to its last.
const afterEnd = time.Minute

// featured returns the scene of the first of these that is due on the wall: the tournament named in
// the wall's URL, the host's choice, the evening, and the public tournaments in the order of
// [byPriority]. A guest's tournament waits for an evening's closing screen.
func (s Source) featured(ctx context.Context, pinned string) (scene Scene, err error) {
	settings, err := host.ReadSettings(ctx, s.Store)
	if err != nil {
		return Scene{}, err
	}
	current, err := s.Evenings.Latest(ctx)
	if err != nil && !errors.Is(err, evening.ErrNotFound) {
		return Scene{}, err
	}
	isEveningOn := err == nil && current.IsOn()
	own, err := s.latestOf(ctx, pinned, true)
	if err != nil {
		return Scene{}, err
	}
	chosen, err := s.latestOf(ctx, settings.Wall, false)
	if err != nil {
		return Scene{}, err
	}
	others := []tournament.Listing{current.Part()}
	if !isEveningOn {
		if others, err = s.listed(ctx, settings); err != nil {
			return Scene{}, err
		}
	}
	if isClosing(current) {
		scene.Closed = &current
		others = slices.DeleteFunc(others, func(t tournament.Listing) bool { return !t.ByHost })
	}
	candidates := slices.Concat(own, chosen, others)
	if err := s.Evenings.AnnotateList(ctx, candidates); err != nil {
		return Scene{}, err
	}
	for _, t := range candidates {
		until := onUntil(t)
		switch {
		case isEveningOn && t.Evening == current.Code:
			return s.sceneOfEvening(ctx, current)
		case t.Evening != "": // that one is over
		case !until.IsZero() && !time.Now().Before(until):
			scene.crowdRoom = cmp.Or(scene.crowdRoom, t.CrowdRoom)
		default:
			// A tournament that has just been deleted, or cannot be read, is passed over.
			if live, err := s.Tournaments.Live(ctx, t.Tournament); !tournament.IsGone(err) {
				return Scene{Tournament: &live, ChangedAt: t.ChangedAt, Until: until, crowdRoom: t.CrowdRoom}, err
			}
		}
	}
	return scene, nil
}

func (s Source) sceneOfEvening(ctx context.Context, v evening.View) (Scene, error) {
	live, err := s.Tournaments.Live(ctx, v.Part().Tournament)
	if err != nil {
		return Scene{}, err
	}
	live, err = s.Evenings.Annotate(ctx, live)
	return Scene{Tournament: &live, Evening: &v, ChangedAt: v.Part().ChangedAt}, err
}

// listed returns the public tournaments that are unfinished or have lately ended, in the order of
// [byPriority].
func (s Source) listed(ctx context.Context, settings host.Settings) ([]tournament.Listing, error) {
	search := lobby.ListedUnder(settings)
	unfinished, err := s.Tournaments.Unfinished(ctx, search)
	if err != nil {
		return nil, err
	}
	search.Status, search.HostsFirst, search.ChangedAfter = protocol.TournamentFinished, true, time.Now().Add(-afterEnd)
	finished, _, err := s.Tournaments.List(ctx, search)
	return slices.SortedFunc(slices.Values(slices.Concat(unfinished, finished)), byPriority), err
}

// onUntil returns when a finished tournament leaves the wall. It returns zero for a tournament that
// has not ended.
func onUntil(t tournament.Listing) time.Time {
	switch {
	case t.Status != protocol.TournamentFinished:
		return time.Time{}
	case t.Abandoned || t.PlayOff != "":
		return t.ChangedAt
	}
	return t.ChangedAt.Add(afterEnd)
}

// byPriority sorts the host's tournaments first, then running before finished before open, and then
// the biggest first.
func byPriority(a, b tournament.Listing) int {
	progress := []protocol.TournamentStatus{protocol.TournamentRunning, protocol.TournamentFinished, protocol.TournamentOpen}
	return cmp.Or(lobby.HostsFirst(a.TournamentSummary, b.TournamentSummary), slices.Index(progress, a.Status)-slices.Index(progress, b.Status),
		b.Entrants-a.Entrants, cmp.Compare(a.Tournament, b.Tournament))
}

// latestOf follows the chain from a tournament to its play-off, and so on, and returns the last
// tournament as a list of one. The list is empty if the tournament is gone. The play-off of a
// guest's tournament is followed only if evenAGuests is set, so that the host's choice for the wall
// does not pass to a play-off that a guest made.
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
