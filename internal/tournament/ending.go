package tournament

// The organiser's say in when a tournament ends.

import (
	"context"
	"time"

	"tttd/internal/player"
	"tttd/protocol"
)

var errNotRunning = protocol.Errorf(protocol.CodeConflict, "the tournament is not running")

// Finish pairs nothing more, so that it ends when the matches in play have. It may be repeated. A knockout fails with conflict.
func (s *Service) Finish(ctx context.Context, code string, c player.Caller) error {
	return s.manage(ctx, code, c, func(r *record) error {
		switch {
		case r.format().eliminates():
			return protocol.Errorf(protocol.CodeConflict, "a knockout ends only with its final; settle its matches, or delete it")
		case r.Status == protocol.TournamentOpen:
			return errNotRunning
		case r.Status == protocol.TournamentRunning:
			r.Paused = false
			r.format().stopPairing(&r.head)
		}
		return nil
	})
}

// Extend gives an arena more time, even while its last games are played.
func (s *Service) Extend(ctx context.Context, code string, c player.Caller, extension protocol.Extension) error {
	return s.manage(ctx, code, c, func(r *record) error {
		switch {
		case r.Settings.Format != protocol.Arena:
			return protocol.Errorf(protocol.CodeConflict, "only an arena has a time to extend")
		case r.Status == protocol.TournamentFinished:
			return errFinished
		}
		if err := extension.Check(r.Settings.DurationMS); err != nil {
			return err
		}
		r.Settings.DurationMS += extension.ByMS
		if r.Status == protocol.TournamentRunning {
			r.setTimeLeft(r.timeLeft(time.Now()) + extension.ByMS)
		}
		return nil
	})
}

func (h *head) setTimeLeft(ms int64) { h.LeftMS, h.TimeChanges = ms, h.TimeChanges+1 }

// Conclude makes a tournament's result final, and may be repeated. One that is not over ends at once, and its matches in play
// count for nobody. A knockout is then called off, as it has no result before its final.
func (s *Service) Conclude(ctx context.Context, code string, c player.Caller) error {
	var concluded head
	err := s.manage(ctx, code, c, func(r *record) error {
		if r.Status == protocol.TournamentOpen {
			if err := r.start(); err != nil {
				return err
			}
		}
		switch {
		case r.Status == protocol.TournamentFinished:
		case r.format().eliminates():
			r.CalledOff = true
			r.abandon()
		default:
			r.format().stopPairing(&r.head)
			r.cutShort(protocol.DecidedByWalkover)
		}
		r.Concluded, concluded = true, r.head
		return nil
	})
	if err != nil || !concluded.CalledOff {
		return err
	}
	return s.unlinkPlayOff(ctx, concluded)
}
