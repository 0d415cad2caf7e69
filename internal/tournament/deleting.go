package tournament

import (
	"context"
	"errors"
	"slices"

	"tttd/internal/limit"
	"tttd/internal/player"
	"tttd/internal/store"
	"tttd/room"
)

// Delete removes a tournament with the rooms in which no person has moved, and closes those of its unfinished matches.
// It may be repeated.
func (s *Service) Delete(ctx context.Context, code string, c player.Caller) error {
	ctx = context.WithoutCancel(ctx)
	err := s.manage(ctx, code, c, func(r *record) error {
		r.delete()
		return nil
	})
	if err != nil && !errors.Is(err, store.ErrNoTournament) {
		return err
	}
	r, err := s.loadEvenIfDeleted(ctx, code)
	if err != nil {
		return err
	}
	if r.permit(c) != nil {
		return store.ErrNoTournament
	}
	s.orderEach(ctx, r.openRooms(), room.Order{Kind: room.OrderClose})
	var rooms []string
	err = s.eachMatch(ctx, r, func(_ int, m *match) error {
		rooms = append(rooms, m.rooms()...)
		return nil
	})
	return errors.Join(err, s.deleteUnplayed(ctx, rooms), s.updateIfThere(ctx, r.PlayOffOf, func(before *record) {
		if before.PlayOff == code {
			before.PlayOff = "" // so that it can have another
		}
	}))
}

// deleteUnplayed deletes those of some rooms in which only built-in bots have sat, or that have ended with no move.
func (s *Service) deleteUnplayed(ctx context.Context, codes []string) error {
	const atOnce = 100
	for some := range slices.Chunk(codes, atOnce) {
		rooms, err := s.store.Rooms(ctx, some)
		if err != nil {
			return err
		}
		var unplayed []string
		for _, at := range rooms {
			if at.Game.Number == 1 && !at.Begun() && (at.Closed || at.Game.Result != nil) {
				unplayed = append(unplayed, at.Code)
			}
		}
		if err := errors.Join(s.store.DeleteRooms(ctx, unplayed), s.store.DeleteRoomsOfNobody(ctx, some), limit.Yield(ctx)); err != nil {
			return err
		}
	}
	return nil
}
