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

// Delete removes a tournament, and closes the rooms of its unfinished matches. It deletes its
// made-up guests, and every room that has no game worth keeping. It may be repeated.
func (s *Service) Delete(ctx context.Context, code string, c player.Caller) error {
	ctx = context.WithoutCancel(ctx)
	var madeUp []string
	err := s.manage(ctx, code, c, func(r *record) error {
		madeUp = slices.DeleteFunc(idsOf(slices.Concat(r.Entrants, r.Removed)), func(id string) bool { return !protocol.IsMadeUp(id) })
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
	return errors.Join(err, s.deleteExpendable(ctx, rooms), s.store.DeletePlayers(ctx, madeUp), s.store.DeletePicks(ctx, code), s.unlinkPlayOff(ctx, r.head))
}

// deleteExpendable deletes each of the given rooms that has no game worth keeping.
func (s *Service) deleteExpendable(ctx context.Context, codes []string) error {
	const atOnce = 100
	for some := range slices.Chunk(codes, atOnce) {
		if err := s.store.DeleteBotOnlyRooms(ctx, some); err != nil {
			return err
		}
		expendable, err := s.expendableAmong(ctx, some)
		if err != nil {
			return err
		}
		if err := s.store.DeleteRooms(ctx, expendable); err != nil {
			return err
		}
		if err := gate.Yield(ctx); err != nil {
			return err
		}
	}
	return nil
}

// expendableAmong returns the codes of the given rooms in which play has ended, and no game is
// worth keeping.
func (s *Service) expendableAmong(ctx context.Context, codes []string) (expendable []string, err error) {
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
		if !slices.ContainsFunc(games, isWorthKeeping) {
			expendable = append(expendable, at.Code)
		}
	}
	return expendable, nil
}

// isWorthKeeping reports whether anybody but a built-in bot has moved in a game, and neither player
// is a made-up guest.
func isWorthKeeping(g protocol.Game) bool {
	if players := room.PeopleIn(g.Players); protocol.IsMadeUp(players.O) || protocol.IsMadeUp(players.X) {
		return false
	}
	mover := g.First
	for ply := range g.Moves {
		if who := g.Players.Of(mover); ply >= g.StartPly && (who == nil || who.Bot == "") {
			return true
		}
		mover = mover.Other()
	}
	return false
}
