package tournament

import (
	"context"
	"errors"
	"math"
	"slices"

	"tttd/internal/people/player"
	"tttd/internal/process/gate"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// Delete removes a tournament, closes the rooms of its unfinished matches, and deletes the rooms in
// which no person has moved. It may be repeated.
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
	return errors.Join(err, s.deleteUnplayed(ctx, rooms), s.unlinkPlayOff(ctx, r.head))
}

// deleteUnplayed deletes each of the given rooms in which no person has made a move.
func (s *Service) deleteUnplayed(ctx context.Context, codes []string) error {
	const atOnce = 100
	for some := range slices.Chunk(codes, atOnce) {
		if err := s.store.DeleteBotOnlyRooms(ctx, some); err != nil {
			return err
		}
		unplayed, err := s.unplayedAmong(ctx, some)
		if err != nil {
			return err
		}
		if err := s.store.DeleteRooms(ctx, unplayed); err != nil {
			return err
		}
		if err := gate.Yield(ctx); err != nil {
			return err
		}
	}
	return nil
}

// unplayedAmong returns the codes of the given rooms in which play has ended and no person has
// moved in any game.
func (s *Service) unplayedAmong(ctx context.Context, codes []string) (unplayed []string, err error) {
	rooms, err := s.store.Rooms(ctx, codes)
	if err != nil {
		return nil, err
	}
	for _, at := range rooms {
		if !at.Closed && at.Game.Result == nil {
			continue
		}
		games, err := s.store.GamesOfRoom(ctx, at.Code, math.MaxInt32, mostGamesInARoom)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(games, hasPersonsMove) {
			unplayed = append(unplayed, at.Code)
		}
	}
	return unplayed, nil
}

// hasPersonsMove reports whether anybody but a built-in bot has moved in a game.
func hasPersonsMove(g protocol.Game) bool {
	mover := g.First
	for ply := range g.Moves {
		if who := g.Players.Of(mover); ply >= g.StartPly && (who == nil || who.Bot == "") {
			return true
		}
		mover = mover.Other()
	}
	return false
}
