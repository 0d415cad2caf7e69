package evening

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tttd/internal/party/tournament"
	"tttd/protocol"
)

// defaultSeeds is how many of the arena's best players are in the play-off, unless the host chooses
// others.
const defaultSeeds = 4

func refusal(reason, message string) error {
	return &protocol.Error{Code: protocol.CodeConflict, Reason: reason, Message: message}
}

var (
	errMovedOn     = refusal("moved_on", "the evening is at another step than that")
	errStillPlayed = refusal("still_played", "games are still being played")
	errNotPlayed   = refusal("not_played", "nothing has been played to its end, so there is no podium")
	errTooFew      = refusal("too_few", "a play-off needs at least two players")
	errTooMany     = refusal("too_many", fmt.Sprintf("with no arena everybody is in the play-off, which takes %d", protocol.MaxEntrants))
	errNoChampion  = refusal("no_champion", "there is no champion who can play the crowd")
)

// NextSteps returns the steps that can be taken now, in their order. It never returns nil.
func (v View) NextSteps() []protocol.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(to protocol.Step) bool { return v.WhyNot(to) != nil })
}

// WhyNot returns the reason why a step cannot be taken now, as a conflict, or nil if it can.
func (v View) WhyNot(to protocol.Step) error {
	playOffRuns := v.PlayOff != nil && v.PlayOff.Status == protocol.TournamentRunning
	switch {
	case v.HasReached(to):
		return errMovedOn
	case to == protocol.StepOver:
		return nil
	case v.IsPending:
		return errStillPlayed
	case isBefore(to, protocol.StepPlayOff):
		return nil
	case v.Arena.Status == protocol.TournamentRunning:
		return errStillPlayed
	case to == protocol.StepPlayOff && v.Arena.Matches == 0 && v.Arena.Entrants > protocol.MaxEntrants:
		return errTooMany
	case to == protocol.StepPlayOff && v.playersForPlayOff() < 2:
		return errTooFew
	case to == protocol.StepPlayOff:
		return nil
	case v.Arena.Status == protocol.TournamentOpen, playOffRuns && len(v.podiumSoFar) == 0:
		return errNotPlayed
	case to == protocol.StepCrowd && !v.championCanPlay():
		return errNoChampion
	}
	return nil
}

func (v View) playersForPlayOff() int {
	if v.Arena.Status == protocol.TournamentOpen {
		return v.Arena.Entrants
	}
	return len(v.Seeds())
}

// Seeds returns the ids of the play-off's players, unless the host chooses others: the best four
// who have not left, even if they are resting. If the arena was skipped, so that nobody is best,
// Seeds returns everybody who has not left.
func (v View) Seeds() (ids []string) {
	for _, one := range v.Candidates {
		if !one.Withdrawn && (len(ids) < defaultSeeds || !v.HadArena()) {
			ids = append(ids, one.Player)
		}
	}
	return ids
}

func (v View) championCanPlay() bool {
	if len(v.podiumSoFar) == 0 {
		return false
	}
	champion := v.podiumSoFar[0]
	return champion.Bot == "" && !champion.Program && !protocol.IsStandIn(champion.Player)
}

// Take moves an evening to another step, such as the play-off: it checks the move, stores it and
// carries it out. A repeated request changes nothing, and the step that ends the evening can always
// be taken. Take fails with conflict, having changed nothing, if the evening is not at the
// request's From or cannot go to its To.
func (s *Service) Take(ctx context.Context, code string, request protocol.StepRequest) error {
	request.From, request.To = normaliseStep(request.From), normaliseStep(request.To)
	if !slices.Contains(steps, request.From) || !slices.Contains(steps, request.To) {
		return protocol.Errorf(protocol.CodeBadRequest, `"from" and "to" must each be one of %v`, steps)
	}
	for {
		r, err := s.With(ctx, code)
		switch {
		case err != nil:
			return err
		// The previous step's parts must exist before the next step can be checked.
		case r.IsPending && request.To != protocol.StepOver:
			if err := s.carryOut(ctx, r.Code); err != nil {
				return err
			}
			continue
		case r.hasTaken(request) || request.To == protocol.StepOver && !r.IsOn():
			return s.carryOut(ctx, r.Code)
		}
		next, err := s.recordAfter(ctx, r, request)
		if err != nil {
			return err
		}
		saved, err := s.Store.SaveEvening(ctx, next.nextRow())
		if err != nil {
			return err
		}
		if saved {
			return s.carryOut(context.WithoutCancel(ctx), r.Code)
		}
	}
}

// normaliseStep turns a step as somebody typed it, such as "Play-off", into the protocol's
// spelling.
func normaliseStep(typed protocol.Step) protocol.Step {
	return protocol.Step(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(string(typed)))))
}

// recordAfter returns the record to store when an evening moves to the requested step, with a new
// code for any play-off or room that the step needs. It fails if the step cannot be taken.
func (s *Service) recordAfter(ctx context.Context, r Record, request protocol.StepRequest) (Record, error) {
	isEnd := request.To == protocol.StepOver
	if !isEnd && r.Step() != request.From {
		return r, errMovedOn
	}
	v, err := s.ViewOf(ctx, r)
	if isEnd && tournament.IsGone(err) { // an evening can be ended even without its arena
		v, err = View{Record: r}, nil
	}
	if err != nil {
		return r, err
	}
	if err := v.WhyNot(request.To); err != nil {
		return r, err
	}
	switch request.To {
	case protocol.StepPlayOff:
		if r.Seeds, err = v.chosenSeeds(request.Players); err != nil {
			return r, err
		}
		r.PlayOff = protocol.NewShortCode()
	case protocol.StepPodium:
		awards, err := s.awardsSoFar(ctx, v)
		if err != nil {
			return r, err
		}
		r.AwardsShown = len(awards)
	case protocol.StepCrowd:
		r.Vacated, r.CrowdRoom = v.vacated, protocol.NewShortCode()
	case protocol.StepOver:
		r.Vacated, r.Announcement = v.vacated, ""
	}
	if !r.HasReached(protocol.StepPodium) && !isBefore(request.To, protocol.StepPodium) {
		seasons, err := s.Store.Seasons(ctx)
		if err != nil {
			return r, err
		}
		r.Season = seasons[0].Number
	}
	r.Steps, r.StepMS, r.IsPending = append(slices.Clip(r.Steps), request.To), time.Now().UnixMilli(), true
	return r, nil
}

// chosenSeeds checks the players whom the host has chosen for the play-off, and returns them best
// first. With no choice it returns [View.Seeds]. That is nil if the arena is about to be skipped,
// and everybody then plays.
func (v View) chosenSeeds(chosen []string) ([]string, error) {
	if chosen == nil {
		return v.Seeds(), nil
	}
	var seeds []string
	for _, one := range v.Candidates {
		if slices.Contains(chosen, one.Player) {
			seeds = append(seeds, one.Player)
		}
	}
	switch {
	case len(seeds) < len(chosen):
		return nil, protocol.Errorf(protocol.CodeBadOptions, `"players" must have a place in the finished arena, each once`)
	case len(seeds) < 2:
		return nil, errTooFew
	}
	return seeds, nil
}
