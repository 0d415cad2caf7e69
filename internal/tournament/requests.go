package tournament

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"tttd/internal/player"
	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

func (r *record) permit(c player.Caller) error {
	if c.Host || c.Player == r.Organiser {
		return nil
	}
	return protocol.Errorf(protocol.CodeForbidden, "only the tournament's organiser or the host can do that")
}

// manage is update for the organiser and the host.
func (s *Service) manage(ctx context.Context, code string, c player.Caller, change func(*record) error) error {
	return s.update(ctx, code, func(r *record) error {
		if err := r.permit(c); err != nil {
			return err
		}
		return change(r)
	})
}

// Create returns the code of a new tournament, which is open for entries.
func (s *Service) Create(ctx context.Context, c player.Caller, options protocol.TournamentOptions) (string, error) {
	settings, err := options.Normalize()
	if err != nil {
		return "", err
	}
	for {
		r := record{head: head{Code: protocol.NewShortCode(), Organiser: c.Player, Settings: settings, Status: protocol.TournamentOpen}}
		r.changedAt = time.Now()
		created, err := s.store.CreateTournament(ctx, r.rowSince(&record{}))
		if err != nil {
			return "", err
		}
		if created {
			return r.Code, nil
		}
	}
}

// Enter gives the caller a place, or with a transfer code somebody's existing one.
func (s *Service) Enter(ctx context.Context, code string, c player.Caller, entry protocol.Entry) (err error) {
	if entry.TransferCode != "" {
		transferCode, _ := protocol.ParseShortCode(entry.TransferCode) // if it cannot be read, it matches nobody
		return s.update(ctx, code, func(r *record) error { return r.transfer(transferCode, c.Player) })
	}
	if entry.Name != "" {
		entry.Name, err = protocol.CleanName(entry.Name)
		if err != nil {
			return err
		}
	}
	return s.update(ctx, code, func(r *record) error { return r.enter(c.Player, entry.Name) })
}

// Withdraw takes a player out. Anyone may take themselves out.
func (s *Service) Withdraw(ctx context.Context, code string, c player.Caller, id string) error {
	if c.Player == id {
		return s.update(ctx, code, func(r *record) error { return r.withdraw(id) })
	}
	return s.manage(ctx, code, c, func(r *record) error {
		r.Barred = append(r.Barred, id)
		return r.withdraw(id)
	})
}

// Rename changes an entrant's name.
func (s *Service) Rename(ctx context.Context, code string, c player.Caller, id, typed string) error {
	name, err := protocol.CleanName(typed)
	if err != nil {
		return err
	}
	return s.manage(ctx, code, c, func(r *record) error { return r.rename(id, name) })
}

// OfferTransfer returns the code with which another device takes over an entrant's place.
func (s *Service) OfferTransfer(ctx context.Context, code string, c player.Caller, id string) (string, error) {
	transferCode := protocol.NewShortCode()
	return transferCode, s.manage(ctx, code, c, func(r *record) error { return r.offerTransfer(id, transferCode) })
}

// Start draws the lot and begins round 1.
func (s *Service) Start(ctx context.Context, code string, c player.Caller) error {
	return s.manage(ctx, code, c, func(r *record) error { return r.start(rand.Shuffle) })
}

// Pause holds back new games and rounds, and the no-show time. Games in play go on.
func (s *Service) Pause(ctx context.Context, code string, c player.Caller, paused bool) error {
	return s.manage(ctx, code, c, func(r *record) error {
		if r.Status != protocol.TournamentRunning {
			return protocol.Errorf(protocol.CodeConflict, "the tournament is not running")
		}
		r.Paused = paused
		return nil
	})
}

// Settle decides a match that is not over. With no winner it is a draw.
func (s *Service) Settle(ctx context.Context, code string, c player.Caller, match int, winner string) error {
	return s.manage(ctx, code, c, func(r *record) error { return r.settle(match, winner) })
}

// Delete removes a tournament, and closes the rooms of its unfinished matches. It may be repeated.
func (s *Service) Delete(ctx context.Context, code string, c player.Caller) error {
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
	var closing sync.WaitGroup
	for _, open := range r.openRooms() {
		// The director closes any that cannot be reached now.
		closing.Go(func() { _ = s.order(ctx, open, room.Order{Kind: room.OrderClose}) })
	}
	closing.Wait()
	return nil
}

// Moderate carries the host's decision about a player into every unfinished tournament that they have entered.
func (s *Service) Moderate(ctx context.Context, id string, change protocol.PlayerChange) error {
	removed, renamed := change.Removed != nil && *change.Removed, change.Name != nil && *change.Name != ""
	if !removed && !renamed {
		return nil
	}
	codes, err := s.store.UnfinishedTournamentsOf(ctx, id)
	errs := []error{err}
	host := player.Caller{Host: true}
	for _, code := range codes {
		if removed {
			err = s.Withdraw(ctx, code, host, id)
		} else {
			err = s.Rename(ctx, code, host, id, *change.Name)
		}
		if protocol.CodeOf(err) == protocol.CodeUnavailable { // any other refusal only says that they are not in it
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
