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
