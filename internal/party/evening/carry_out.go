package evening

import (
	"context"
	"errors"
	"slices"
	"time"

	"tttd/internal/mode/crowd"
	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/protocol"
	"tttd/room"
)

// countdownToStart is the countdown before an arena's time begins. Nobody is paired during it.
const countdownToStart = 5 * time.Second

// Follow calls [Service.carryOut] for any evening whose move to a new step was stored but not
// completed, as after a crash. It runs until the context ends.
func (s *Service) Follow(ctx context.Context, events *hub.Hub) {
	events.Follow(ctx, "carry out an evening's step", hub.All(hub.EveningChanged), func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		pending, err := s.Store.PendingEvenings(ctx)
		for _, row := range pending {
			err = errors.Join(err, s.carryOut(ctx, row.Code))
		}
		return hub.Never, err
	})
}

// carryOut starts or ends an evening's arena, play-off and game against the champion, as its stored
// step requires, and then clears [Record.IsPending]. It may be repeated, and may run on two servers
// at once.
func (s *Service) carryOut(ctx context.Context, code string) error {
	r, err := s.With(ctx, code)
	if errors.Is(err, ErrNotFound) {
		return nil // it cannot be read, or was a rehearsal and has just been discarded
	}
	if err != nil || !r.IsPending {
		return err
	}
	for {
		if r.IsRehearsal && !r.IsOn() {
			return s.discard(ctx, r)
		}
		if err := s.makeParts(ctx, r); err != nil {
			return err
		}
		if r.IsPending {
			done := r
			done.IsPending, done.Seeds = false, nil
			if saved, err := s.Store.SaveEvening(ctx, done.nextRow()); saved || err != nil {
				return err
			}
		}
		// If a later step was taken meanwhile, what has just been made may have to be ended.
		now, err := s.With(ctx, code)
		if errors.Is(err, ErrNotFound) && r.IsRehearsal {
			return s.discard(ctx, r)
		}
		if err != nil || now.Step() == r.Step() && !now.IsPending {
			return err
		}
		r = now
	}
}

func (s *Service) makeParts(ctx context.Context, r Record) error {
	for _, makePart := range []func(context.Context, Record) error{s.makeArena, s.makePlayOff, s.makeCrowdGame} {
		// A tournament that the host has deleted needs nothing more.
		if err := makePart(ctx, r); err != nil && !tournament.IsGone(err) {
			return err
		}
	}
	return nil
}

// makeArena creates the evening's arena, and starts or concludes it according to how far the
// evening has got.
func (s *Service) makeArena(ctx context.Context, r Record) error {
	if _, err := s.Tournaments.CreateAs(ctx, r.Code, asHost, r.Settings); err != nil {
		return err
	}
	switch {
	case r.HasReached(protocol.StepPlayOff):
		return s.Tournaments.Conclude(ctx, r.Code, asHost)
	case r.HasReached(protocol.StepArena):
		if err := s.Tournaments.Start(ctx, r.Code, asHost, countdownToStart); protocol.CodeOf(err) != protocol.CodeConflict {
			// A conflict is no failure: it says that the arena has started.
			return err
		}
	}
	return nil
}

// makePlayOff starts the evening's play-off once it has a code, or concludes it once the evening
// has reached the podium.
func (s *Service) makePlayOff(ctx context.Context, r Record) error {
	switch {
	case r.PlayOff == "":
		return nil
	case r.HasReached(protocol.StepPodium):
		return s.Tournaments.Conclude(ctx, r.PlayOff, asHost)
	}
	v, err := s.ViewOf(ctx, r)
	if err != nil || v.PlayOff != nil {
		return err
	}
	wanted := protocol.PlayOff{Players: v.Seeds(), Bronze: true}
	// Use the stored seeds, without any whom the host has removed since.
	if r.Seeds != nil {
		wanted.Players = slices.DeleteFunc(slices.Clone(r.Seeds), func(id string) bool {
			return !slices.ContainsFunc(v.Candidates, func(one protocol.Candidate) bool { return one.Player == id })
		})
	}
	if len(wanted.Players) < 2 {
		return nil
	}
	wanted.TieBreak = r.tieBreak(v.Arena.Options.Variant)
	_, err = s.Tournaments.PlayOffAs(ctx, r.PlayOff, r.Code, asHost, wanted, r.playOffPace(), func(int) error { return nil })
	return err
}

// makeCrowdGame opens the room in which everybody plays the champion, or closes that room when the
// evening is over.
func (s *Service) makeCrowdGame(ctx context.Context, r Record) error {
	if r.CrowdRoom == "" {
		return nil
	}
	if !r.IsOn() {
		return s.orderIfThere(ctx, r.CrowdRoom, room.OrderClose)
	}
	v, err := s.ViewOf(ctx, r)
	if err != nil || !v.championCanPlay() {
		return err
	}
	setup := crowd.AgainstChampion(v.Part().TournamentSummary, v.Podium[0])
	setup.Code = r.CrowdRoom
	if _, err := s.Rooms.Create(ctx, setup); err != nil && !errors.Is(err, room.ErrCodeTaken) {
		return err
	}
	// Nobody is called to a room until it is loaded.
	return s.orderIfThere(ctx, r.CrowdRoom, room.OrderWake)
}

// orderIfThere sends an order to a room. A room that does not exist is not an error.
func (s *Service) orderIfThere(ctx context.Context, code string, kind room.OrderKind) error {
	err := s.Rooms.Order(ctx, code, room.Order{Kind: kind})
	if protocol.CodeOf(err) == protocol.CodeRoomNotFound {
		return nil
	}
	return err
}
