package evening

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A tournament does not know that it is part of an evening. Code that shows a tournament adds the
// evening's details with the methods in this file.

// find returns the evening that a tournament is part of, or nil. It subscribes the context's
// [hub.Watch], if there is one, to changes of any evening.
func (s *Service) find(ctx context.Context, code string) (*Record, error) {
	hub.DependOn(ctx, hub.All(hub.EveningChanged)...)
	r, err := s.With(ctx, code)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return &r, err
}

func (r Record) annotate(t *protocol.TournamentSummary) {
	t.Evening, t.Step, t.CrowdRoom = r.Code, r.Step(), cmp.Or(r.CrowdRoom, t.CrowdRoom)
	t.EveningBeganAt = time.UnixMilli(r.BeganMS).UTC()
}

// Annotate returns a tournament with its evening's code, step, crowd room and announcement. A
// tournament that is no part of an evening is returned as it is.
func (s *Service) Annotate(ctx context.Context, t protocol.Tournament) (protocol.Tournament, error) {
	if !t.ByHost {
		return t, nil
	}
	r, err := s.find(ctx, t.Tournament)
	if r != nil && err == nil {
		r.annotate(&t.TournamentSummary)
		t.Announcement = r.Announcement
	}
	return t, err
}

// AnnotateList adds each tournament's evening to a list, in place. A tournament of an evening keeps
// its podium only if no play-off follows it, and the evening has reached the podium's step.
func (s *Service) AnnotateList(ctx context.Context, list []tournament.Listing) error {
	for i := range list {
		t := &list[i]
		if !t.ByHost {
			continue
		}
		r, err := s.find(ctx, t.Tournament)
		if err != nil {
			return err
		}
		if r == nil {
			continue
		}
		r.annotate(&t.TournamentSummary)
		t.Podium = r.podiumFrom(t.Podium)
		if !r.HasReached(protocol.StepPodium) || t.PlayOff != "" {
			t.Podium = nil
		}
	}
	return nil
}
