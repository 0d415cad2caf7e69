package evening

import (
	"context"

	"tttd/internal/party/tournament"
	"tttd/protocol"
	"tttd/room"
)

// A rehearsal is an evening that is deleted when it ends.

// guestsAtRehearsal is how many made-up guests the server sends to a rehearsal.
const guestsAtRehearsal = 20

var errEveningIsOn = refusal("evening_is_on", "an evening is under way, so there can be no rehearsal")

// Rehearse starts a rehearsal, to which the server sends made-up guests, and returns its code. If a
// rehearsal is on, it returns that one's code. It fails with conflict during a real evening.
func (s *Service) Rehearse(ctx context.Context, options protocol.TournamentOptions) (code string, err error) {
	options.Unrated = true
	return s.begin(ctx, Record{Settings: options, IsRehearsal: true, SuppliedGuests: guestsAtRehearsal})
}

// MakeRehearsal turns an evening into a rehearsal, for a program that brings made-up guests of its
// own. It fails with conflict once the arena has begun, as real results would then be deleted.
func (s *Service) MakeRehearsal(ctx context.Context, code string) error {
	return s.update(ctx, code, func(r *Record) error {
		if !r.IsRehearsal && r.HasReached(protocol.StepArena) {
			return errEveningIsOn
		}
		r.IsRehearsal = true
		return nil
	})
}

// discard deletes a rehearsal and its parts. The record goes last, so that [Service.Follow] finds
// it again after a crash.
func (s *Service) discard(ctx context.Context, r Record) error {
	if r.CrowdRoom != "" {
		if err := s.orderIfThere(ctx, r.CrowdRoom, room.OrderClose); err != nil {
			return err
		}
		if err := s.Store.DeleteRooms(ctx, []string{r.CrowdRoom}); err != nil {
			return err
		}
	}
	for _, part := range []string{r.PlayOff, r.Code} {
		if err := s.Tournaments.Delete(ctx, part, asHost); err != nil && !tournament.IsGone(err) {
			return err
		}
	}
	return s.Store.DeleteEvening(ctx, r.Code)
}
