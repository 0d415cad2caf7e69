package tournament

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"tttd/protocol"
	"tttd/room"
)

// A Caller is who makes a request.
type Caller struct {
	Player string
	Host   bool
}

func (r *record) permit(c Caller) error {
	if c.Host || c.Player == r.Creator {
		return nil
	}
	return protocol.Errorf(protocol.CodeForbidden, "only the tournament's creator or the host can do that")
}

// manage is update for the creator and the host.
func (s *Service) manage(ctx context.Context, code string, c Caller, change func(*record) error) error {
	return s.update(ctx, code, func(r *record) error {
		if err := r.permit(c); err != nil {
			return err
		}
		return change(r)
	})
}

// Create returns the code of a new tournament, which is open for entries.
func (s *Service) Create(ctx context.Context, c Caller, options protocol.TournamentOptions) (string, error) {
	settings, err := options.Normalize()
	for saved := false; err == nil; {
		r := record{Code: protocol.NewShortCode(), Creator: c.Player, Settings: settings, Status: protocol.TournamentOpen}
		if saved, err = s.store.SaveTournament(ctx, r.Code, 0, r.Status, r); saved && err == nil {
			return r.Code, nil
		}
	}
	return "", err
}

// Enter gives the caller a place, or with a transfer code somebody's existing one.
func (s *Service) Enter(ctx context.Context, code string, c Caller, entry protocol.Entry) (err error) {
	if entry.TransferCode != "" {
		transferCode, _ := protocol.ParseShortCode(entry.TransferCode) // if it cannot be read, it matches nobody
		return s.update(ctx, code, func(r *record) error { return r.transfer(transferCode, c.Player) })
	}
	if entry.Name != "" {
		if entry.Name, err = protocol.CleanName(entry.Name); err != nil {
			return err
		}
	}
	return s.update(ctx, code, func(r *record) error { return r.enter(c.Player, entry.Name) })
}

// Withdraw takes a player out. Anyone may take themselves out.
func (s *Service) Withdraw(ctx context.Context, code string, c Caller, player string) error {
	if c.Player == player {
		return s.update(ctx, code, func(r *record) error { return r.withdraw(player) })
	}
	return s.manage(ctx, code, c, func(r *record) error {
		r.Barred = append(slices.Clip(r.Barred), player)
		return r.withdraw(player)
	})
}

// Rename changes an entrant's name.
func (s *Service) Rename(ctx context.Context, code string, c Caller, player, typed string) error {
	name, err := protocol.CleanName(typed)
	if err != nil {
		return err
	}
	return s.manage(ctx, code, c, func(r *record) error { return r.rename(player, name) })
}

// OfferTransfer returns the code with which another device takes over an entrant's place.
func (s *Service) OfferTransfer(ctx context.Context, code string, c Caller, player string) (string, error) {
	transferCode := protocol.NewShortCode()
	return transferCode, s.manage(ctx, code, c, func(r *record) error { return r.offerTransfer(player, transferCode) })
}

// Start draws the lot and begins round 1.
func (s *Service) Start(ctx context.Context, code string, c Caller) error {
	return s.manage(ctx, code, c, func(r *record) error { return r.start(rand.Shuffle) })
}

// Pause holds back new games and rounds, and the no-show time. Games in play go on.
func (s *Service) Pause(ctx context.Context, code string, c Caller, paused bool) error {
	return s.manage(ctx, code, c, func(r *record) error {
		if r.Status != protocol.TournamentRunning {
			return protocol.Errorf(protocol.CodeConflict, "the tournament is not running")
		}
		r.Paused = paused
		return nil
	})
}

// Settle decides a match that is not over. With no winner it is a draw.
func (s *Service) Settle(ctx context.Context, code string, c Caller, match int, winner string) error {
	return s.manage(ctx, code, c, func(r *record) error { return r.settle(match, winner) })
}

// Delete removes a tournament, and closes the rooms of its unfinished matches.
func (s *Service) Delete(ctx context.Context, code string, c Caller) error {
	r, err := s.load(ctx, code)
	if err == nil {
		err = r.permit(c)
	}
	if err == nil {
		err = s.store.DeleteTournament(ctx, code)
	}
	if err != nil {
		return err
	}
	for _, m := range r.currentMatches() {
		if m.RoomOpen {
			if err := s.rooms.Order(ctx, m.Room, room.Order{Kind: room.OrderClose}); err != nil && !errors.Is(err, room.ErrNotFound) {
				return err
			}
		}
	}
	return nil
}
