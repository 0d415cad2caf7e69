package tournament

import (
	"context"

	"tttd/internal/people/player"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

var errNotOver = protocol.Errorf(protocol.CodeConflict, "a play-off follows a tournament that is over")

// PlayOff starts a knockout between some of a finished tournament's entrants, and returns its code. If there is one, it returns that.
func (s *Service) PlayOff(ctx context.Context, code string, c player.Caller, wanted protocol.PlayOff, allow BotAllowance) (string, error) {
	return s.PlayOffAs(ctx, "", code, c, wanted, allow)
}

// PlayOffAs is [Service.PlayOff] under a code that the caller has chosen.
//
// The knockout is stored as a draft, which nobody is shown. It is then linked to its tournament, which one of two
// requests wins, and started. After a crash, its director starts a draft that was linked.
func (s *Service) PlayOffAs(ctx context.Context, chosen, code string, c player.Caller, wanted protocol.PlayOff, allow BotAllowance) (string, error) {
	before, candidates, err := s.loadCandidates(ctx, code, c)
	if err != nil {
		return "", err
	}
	seeds, err := seedsAmong(candidates, wanted)
	if err != nil {
		return "", err
	}
	settings, err := before.playOffSettings(wanted)
	if err != nil {
		return "", err
	}
	linked := before.PlayOff
	if existing, err := s.loadEvenIfDeleted(ctx, linked); IsGone(err) || err == nil && existing.Status == store.TournamentDeleted {
		draft := head{
			Code: chosen, Status: store.TournamentDraft, Organiser: before.Organiser, ByHost: before.ByHost,
			Settings: settings, Entrants: seeds, PlayOffOf: before.Code,
		}
		if err := allow(draft.mostBotGames()); err != nil {
			return "", err
		}
		if linked, err = s.linkDraft(ctx, before, draft); err != nil {
			return "", err
		}
	}
	return linked, s.updateFrom(ctx, linked, s.loadEvenIfDeleted, (*record).startDraft)
}

// linkDraft returns the code of the tournament's play-off, which is another request's if that was quicker.
func (s *Service) linkDraft(ctx context.Context, before *record, draft head) (linked string, err error) {
	made, err := s.create(ctx, draft)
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
	return linked, err
}

func (r *record) startDraft() error {
	if r.Status != store.TournamentDraft {
		return nil
	}
	r.Status = protocol.TournamentOpen
	return r.start()
}

// startIfLinked is a director's only job with a draft. One that is never linked expires.
func (d *director) startIfLinked(ctx context.Context, draft *record) error {
	first, err := d.load(ctx, draft.PlayOffOf)
	if IsGone(err) || err == nil && first.PlayOff != draft.Code {
		return errNothingToDirect
	}
	if err != nil {
		return err
	}
	started := draft.clone()
	if err := started.startDraft(); err != nil {
		return err
	}
	_, err = d.save(ctx, draft, started)
	return err
}

// unlinkPlayOff follows the end of a play-off that decides nothing, so that its tournament can have another.
func (s *Service) unlinkPlayOff(ctx context.Context, playOff head) error {
	err := s.update(ctx, playOff.PlayOffOf, func(first *record) error {
		if first.PlayOff == playOff.Code {
			first.PlayOff = ""
		}
		return nil
	})
	if IsGone(err) {
		return nil
	}
	return err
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
	if !h.isArena() { // there the time to come is too short to lose a match by
		settings.NoShowMS = was.NoShowMS
	}
	return settings.Normalize()
}
