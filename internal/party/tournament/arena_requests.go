package tournament

import (
	"context"
	"time"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// Extend gives an arena more time, even while its last games are played. It fails with conflict for
// another format, or for an arena that has finished.
func (s *Service) Extend(ctx context.Context, code string, c player.Caller, extension protocol.Extension) error {
	return s.manage(ctx, code, c, func(r *record) error {
		switch {
		case !r.isArena():
			return protocol.Errorf(protocol.CodeConflict, "only an arena has a time to extend")
		case r.Status == protocol.TournamentFinished:
			return errFinished
		}
		if err := extension.Check(r.Settings.DurationMS); err != nil {
			return err
		}
		r.Settings.DurationMS += extension.ByMS
		if r.Status == protocol.TournamentRunning {
			r.SetTimeLeft(r.timeLeft(time.Now()) + extension.ByMS)
		}
		return nil
	})
}

// Rest leaves an entrant of an arena out of the pairings, or takes them back. Entrants may do so
// for themselves, and the organiser and the host for anybody.
func (s *Service) Rest(ctx context.Context, code string, c player.Caller, id string, resting bool) error {
	rest := func(r *record) error { return r.rest(id, resting) }
	if c.ID == id {
		return s.update(ctx, code, rest)
	}
	return s.manage(ctx, code, c, rest)
}

func (r *record) rest(player string, resting bool) error {
	number := r.numberOf(player)
	switch {
	case !r.isArena():
		return protocol.Errorf(protocol.CodeConflict, "only an arena lets its entrants rest")
	case number < 0 || r.Entrants[number].Withdrawn:
		return errNotEntered
	case r.Status == protocol.TournamentFinished:
		return errFinished
	}
	r.Entrants[number].Resting, r.Entrants[number].NoShows = resting, 0
	return nil
}
