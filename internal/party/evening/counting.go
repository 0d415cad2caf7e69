package evening

import (
	"context"
	"errors"
	"time"

	"tttd/internal/party/season"
	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// This file keeps the seasons' tables equal to the evenings' results. An evening is counted again
// whenever it or one of its tournaments changes, so a link, an erasure or a deletion needs no rule
// of its own, and a crash only delays.

// countAtMostEvery bounds the work while an arena, which changes all the time, is being played.
const countAtMostEvery = time.Second

// KeepCounting calls [Service.Count] after each change, until the context ends.
func (s *Service) KeepCounting(ctx context.Context, events *hub.Hub) {
	changes := hub.All(hub.EveningChanged, hub.TournamentListChanged)
	events.Follow(ctx, "count evenings for their seasons", changes, func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		defer hub.Pause(ctx, countAtMostEvery)
		return hub.Never, s.Count(ctx)
	})
}

// Count stores what the guests have earned at each evening whose results have changed. It may run
// on several servers at once.
func (s *Service) Count(ctx context.Context) error {
	evenings, err := s.Store.UncountedEvenings(ctx)
	for _, one := range evenings {
		err = errors.Join(err, s.count(ctx, one))
	}
	return err
}

func (s *Service) count(ctx context.Context, e store.UncountedEvening) error {
	r, err := s.decodeFound(e.EveningRow, nil)
	if err != nil || r.IsRehearsal || !r.HasReached(protocol.StepPodium) {
		return nil //nolint:nilerr // decodeFound has logged an evening that cannot be read.
	}
	arena, err := s.Tournaments.Results(ctx, r.Code)
	if tournament.IsGone(err) {
		return s.Store.CountEvening(ctx, e, 0, nil)
	}
	if err != nil {
		return err
	}
	playOff, err := s.Tournaments.Results(ctx, r.PlayOff)
	if err != nil && !tournament.IsGone(err) {
		return err
	}
	return s.Store.CountEvening(ctx, e, r.CountsIn(), season.PointsOf(arena, playOff))
}

// CountsIn returns the number of the season in which an evening's results count, or 0 for none.
func (r Record) CountsIn() int {
	if r.OffSeason || r.IsRehearsal {
		return 0
	}
	return max(r.Season, 1)
}

// SetOffSeason leaves an evening out of its season, or counts it again.
func (s *Service) SetOffSeason(ctx context.Context, code string, offSeason bool) error {
	if err := s.update(ctx, code, func(r *Record) error {
		r.OffSeason = offSeason
		return nil
	}); err != nil {
		return err
	}
	return s.Count(ctx)
}
