package tournament

// An evening is an arena, and perhaps its play-off, with a step. Each step is made of what any organiser can do.

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"tttd/internal/player"
	"tttd/protocol"
	"tttd/room"
)

// countdownToStart is added to an arena's time, and nobody is paired during it.
const countdownToStart = 5 * time.Second

var steps = []protocol.Step{
	protocol.StepGather, protocol.StepLearn, protocol.StepWarmUp, protocol.StepArena,
	protocol.StepPlayOff, protocol.StepPodium, protocol.StepCrowd, protocol.StepOver,
}

// A Stride is one press of the host's button. It names the step that they saw, so a second press does nothing.
type Stride struct {
	From protocol.Step `json:"from"`
	To   protocol.Step `json:"to"`
}

// CreateEvening is like [Service.Create].
func (s *Service) CreateEvening(ctx context.Context, c player.Caller, options protocol.TournamentOptions) (string, error) {
	options.Format = protocol.Arena
	settings, err := options.Normalize()
	if err != nil {
		return "", err
	}
	return s.create(ctx, head{Organiser: c.ID, ByHost: c.Host, Settings: settings, Step: protocol.StepGather})
}

// Latest returns the code of an evening's play-off once that has begun, and otherwise that of its arena.
func (s *Records) Latest(ctx context.Context, arena string) (string, error) {
	r, err := s.load(ctx, arena)
	if err != nil || r.PlayOff == "" {
		return arena, err
	}
	next, err := s.load(ctx, r.PlayOff)
	if IsGone(err) || err == nil && (next.Step == "" || next.Status == protocol.TournamentOpen) {
		return arena, nil
	}
	return r.PlayOff, err
}

// Advance takes an evening to a later step. Only an arena that is being played cannot be passed: that fails with conflict.
// The step is stored last, and what comes before can be repeated, so after a crash the same press does it.
func (s *Service) Advance(ctx context.Context, arena string, c player.Caller, stride Stride) error {
	from, to := slices.Index(steps, stride.From), slices.Index(steps, stride.To)
	if from < 0 || to <= from {
		return protocol.Errorf(protocol.CodeBadRequest, `"from" and "to" must be steps of an evening, in that order`)
	}
	code, err := s.Latest(ctx, arena)
	if err != nil {
		return err
	}
	r, err := s.load(ctx, code)
	switch {
	case err != nil || r.Step != stride.From:
		return err
	case to <= slices.Index(steps, protocol.StepArena):
		return s.setStep(ctx, code, c, stride)
	case r.Status == protocol.TournamentOpen:
		return s.goOnAfter(ctx, arena, c, stride.To, s.manage(ctx, arena, c, (*record).skip))
	case r.Status == protocol.TournamentRunning && code != arena:
		return s.goOnAfter(ctx, arena, c, stride.To, s.Delete(ctx, code, c))
	case r.Status == protocol.TournamentRunning:
		return protocol.Errorf(protocol.CodeConflict, "the arena is still being played")
	case stride.To == protocol.StepPlayOff:
		_, err := s.PlayOff(ctx, code, c, r.eveningsPlayOff(), func(int) error { return nil })
		return err
	case stride.To == protocol.StepCrowd:
		if _, err := s.CrowdGame(ctx, code, c); err != nil {
			return err
		}
	case r.CrowdRoom != "":
		s.orderEach(ctx, []string{r.CrowdRoom}, room.Order{Kind: room.OrderClose})
	}
	return s.setStep(ctx, code, c, stride)
}

// goOnAfter follows a skip, which leaves an evening at the end of its arena.
func (s *Service) goOnAfter(ctx context.Context, arena string, c player.Caller, to protocol.Step, skipErr error) error {
	if skipErr != nil {
		return skipErr
	}
	return s.Advance(ctx, arena, c, Stride{protocol.StepArena, to})
}

func (s *Service) setStep(ctx context.Context, code string, c player.Caller, stride Stride) error {
	return s.manage(ctx, code, c, func(r *record) error {
		if r.Step != stride.From {
			return nil
		}
		if stride.To != protocol.StepArena {
			r.Step = stride.To
			return nil
		}
		return r.start(rand.Shuffle)
	})
}

// beginEvening follows the start of an arena, whichever button did that.
func (h *head) beginEvening() {
	if h.Step != "" {
		h.Step = protocol.StepArena
		h.LeftMS += countdownToStart.Milliseconds()
	}
}

// skip ends an arena before it has begun.
func (r *record) skip() error {
	if r.Status == protocol.TournamentOpen {
		_ = r.start(rand.Shuffle) // an arena needs nobody
		r.LeftMS = 0
		r.finish()
	}
	return nil
}

func (r *record) wasSkipped() bool { return r.Step != "" && len(r.Matches) == 0 }

// eveningsPlayOff is between the best four or, with no arena to say who they are, everybody.
func (r *record) eveningsPlayOff() (wanted protocol.PlayOff) {
	wanted.Bronze = true
	if r.Settings.Options.Variant == protocol.Classic { // which is so often drawn
		wanted.TieBreak = protocol.Vanishing
	}
	if r.wasSkipped() {
		wanted.Entrants = protocol.MaxEntrants
	}
	return wanted
}

// Announce puts up a line, or takes it down.
func (s *Service) Announce(ctx context.Context, code string, c player.Caller, typed protocol.Announcement) error {
	return s.manage(ctx, code, c, func(r *record) (err error) {
		if r.Announcement, err = typed.Clean(); err != nil || r.Announcement == "" {
			return err
		}
		r.AnnouncedBy = authorOf(c)
		return s.allowText(c)
	})
}

// NoteKnowsGame is an entrant's own word that they are through the lesson.
func (s *Service) NoteKnowsGame(ctx context.Context, code string, c player.Caller) error {
	return s.update(ctx, code, func(r *record) error {
		number := r.numberOf(c.ID)
		if number < 0 {
			return errNotEntered
		}
		r.Entrants[number].KnowsGame = true
		return nil
	})
}
