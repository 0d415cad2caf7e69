package tournament

// This file has the requests with which an organiser ends a tournament early.

import (
	"context"

	"tttd/internal/people/player"
	"tttd/protocol"
)

var errNotRunning = protocol.Errorf(protocol.CodeConflict, "the tournament is not running")

// Finish stops the pairing, so that the tournament ends when the matches in play have ended. It may
// be repeated. It fails with conflict for a knockout, or before the start.
func (s *Service) Finish(ctx context.Context, code string, c player.Caller) error {
	return s.manage(ctx, code, c, func(r *record) error {
		switch {
		case r.terms().eliminates:
			return protocol.Errorf(protocol.CodeConflict, "a knockout ends only with its final; settle its matches, or delete it")
		case r.Status == protocol.TournamentOpen:
			return errNotRunning
		case r.Status == protocol.TournamentRunning:
			r.Paused = false
			r.schedule().stopPairing(&r.head)
		}
		return nil
	})
}

// Conclude makes a tournament's result final, and may be repeated. A tournament that is not over
// ends at once, and its matches in play count for nobody. An unfinished knockout is called off, as
// it has no result before its final.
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
		case r.terms().eliminates:
			r.CalledOff = true
			r.abandon()
		default:
			r.schedule().stopPairing(&r.head)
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
