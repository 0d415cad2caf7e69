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
	if c.Host || c.ID == r.Organiser {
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
		r := record{head: head{Code: protocol.NewShortCode(), Organiser: c.ID, Settings: settings, Status: protocol.TournamentOpen}}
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

// Enter gives the caller a place under a clean name.
func (s *Service) Enter(ctx context.Context, code string, c player.Caller, name string, unlessTaken bool) error {
	return s.update(ctx, code, func(r *record) error {
		taken := r.numberOf(c.ID) < 0 && isTaken(name, r.namesOfOthers(c.ID)...)
		if err := r.enter(c.ID, name); err != nil {
			return err
		}
		if taken && unlessTaken {
			return errNameTaken
		}
		return nil
	})
}

// Transfer gives the caller the place that a code is for. It returns whose that was, and what is played there.
func (s *Service) Transfer(ctx context.Context, code string, c player.Caller, typed string) (from string, variant protocol.Variant, err error) {
	transferCode, _ := protocol.ParseShortCode(typed) // if it cannot be read, it matches nobody
	err = s.update(ctx, code, func(r *record) (err error) {
		variant = r.Settings.Options.Variant
		from, err = r.transfer(transferCode, c.ID)
		return err
	})
	return from, variant, err
}

// Withdraw takes a player out. Anyone may take themselves out.
func (s *Service) Withdraw(ctx context.Context, code string, c player.Caller, id string) error {
	if c.ID == id {
		return s.update(ctx, code, func(r *record) error { return r.withdraw(id) })
	}
	return s.manage(ctx, code, c, func(r *record) error { return r.bar(id) })
}

// Unbar puts back somebody whom the organiser took out. It may be repeated.
func (s *Service) Unbar(ctx context.Context, code string, c player.Caller, who player.Person) error {
	return s.manage(ctx, code, c, func(r *record) error {
		r.unbar(who)
		return nil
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
