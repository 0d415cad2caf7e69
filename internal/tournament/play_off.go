package tournament

import (
	"cmp"
	"context"
	"errors"

	"tttd/internal/player"
	"tttd/protocol"
)

var errNotOver = protocol.Errorf(protocol.CodeConflict, "a play-off follows a tournament that is over")

// PlayOff starts a knockout between some of a finished tournament's entrants, and returns its code. If there is one, it returns that.
func (s *Service) PlayOff(ctx context.Context, code string, c player.Caller, wanted protocol.PlayOff, allow BotAllowance) (string, error) {
	before, candidates, err := s.loadCandidates(ctx, code, c)
	if err != nil {
		return "", err
	}
	seeds, seedsErr := seedsAmong(candidates, wanted)
	settings, err := before.playOffSettings(wanted)
	if err = cmp.Or(seedsErr, err); err != nil {
		return "", err
	}
	next := before.PlayOff
	if next == "" || IsGone(s.Find(ctx, next)) {
		field := head{Settings: settings, Entrants: seeds}
		if err := allow(field.mostBotGames()); err != nil {
			return "", err
		}
		next, err = s.openPlayOff(ctx, before, settings)
		if err != nil {
			return "", err
		}
	}
	return next, s.update(ctx, next, func(r *record) error {
		if r.Status != protocol.TournamentOpen {
			return nil
		}
		r.Entrants = seeds
		return r.start(func(int, func(int, int)) {})
	})
}

// openPlayOff makes the knockout before it links to it, so that nobody is sent to one that is not there.
func (s *Service) openPlayOff(ctx context.Context, before *record, settings protocol.TournamentOptions) (linked string, err error) {
	next := head{Organiser: before.Organiser, ByHost: before.ByHost, Settings: settings, PlayOffOf: before.Code}
	if before.Step == protocol.StepArena {
		next.Step, next.Announcement, next.AnnouncedBy = protocol.StepPlayOff, before.Announcement, before.AnnouncedBy
	}
	made, err := s.create(ctx, next)
	if err != nil {
		return "", err
	}
	err = s.update(ctx, before.Code, func(r *record) error {
		if r.Status != protocol.TournamentFinished { // somebody has just been let back
			return errNotOver
		}
		if r.PlayOff == before.PlayOff {
			r.PlayOff = made
		}
		linked = r.PlayOff
		return nil
	})
	if linked != made { // another request was quicker
		err = errors.Join(err, s.updateIfThere(ctx, made, (*record).delete))
	}
	return linked, err
}

// FirstOfEvent returns the tournament from which a play-off has come, even a deleted one, or else the code that it is given.
func (s *Records) FirstOfEvent(ctx context.Context, code string) string {
	if r, err := s.loadEvenIfDeleted(ctx, code); err == nil && r.PlayOffOf != "" {
		return s.FirstOfEvent(ctx, r.PlayOffOf)
	}
	return code
}

// playOffSettings are like the tournament's own.
func (h *head) playOffSettings(wanted protocol.PlayOff) (protocol.TournamentOptions, error) {
	was := h.Settings
	settings := protocol.TournamentOptions{
		Name: was.Name, PauseMS: was.PauseMS, Options: was.Options, Unrated: was.Unrated, Listed: was.Listed,
		GamesPerMatch: was.GamesPerMatch, Bronze: wanted.Bronze, TieBreak: wanted.TieBreak, Openings: was.Openings,
	}
	if !h.limits().forgiving { // there the time to come is too short to lose a match by
		settings.NoShowMS = was.NoShowMS
	}
	return settings.Normalize()
}
