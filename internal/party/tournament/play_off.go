package tournament

import (
	"cmp"
	"context"

	"tttd/internal/people/player"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

var errNotOver = protocol.Errorf(protocol.CodeConflict, "a play-off follows a tournament that is over")

// PlayOff starts a knockout between some of a finished tournament's entrants, and returns the
// knockout's code. If the tournament already has a play-off, PlayOff returns that code. It fails
// with conflict before the tournament's end.
func (s *Service) PlayOff(ctx context.Context, code string, c player.Caller, wanted protocol.PlayOff, allow BotAllowance) (string, error) {
	return s.PlayOffAs(ctx, "", code, c, wanted, Pace{}, allow)
}

// A Pace has the times of a play-off that an audience watches. A zero field leaves the usual time.
type Pace struct {
	// NoShowMS is the time to come to a match, and MoveMS the time for a move while no clock runs.
	NoShowMS, MoveMS int64
	// LeadInMS is how long each match is held back, before its players' time to come begins.
	LeadInMS int64
}

// PlayOffAs is [Service.PlayOff] under a code and at a pace that the caller has chosen.
//
// The knockout is first stored as a draft, which nobody is shown. The draft is then linked to its
// tournament, which only one of two racing requests can do, and started. After a crash, a director
// starts any draft that was linked.
func (s *Service) PlayOffAs(ctx context.Context, chosen, code string, c player.Caller, wanted protocol.PlayOff, pace Pace, allow BotAllowance) (string, error) {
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
	settings.NoShowMS = cmp.Or(pace.NoShowMS, settings.NoShowMS)
	linked := before.PlayOff
	if existing, err := s.loadEvenIfDeleted(ctx, linked); IsGone(err) || err == nil && existing.Status == store.TournamentDeleted {
		draft := head{
			Code: chosen, Status: store.TournamentDraft, Organiser: before.Organiser, ByHost: before.ByHost,
			Settings: settings, Entrants: seeds, PlayOffOf: before.Code, MoveMS: pace.MoveMS, LeadInMS: pace.LeadInMS,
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

// linkDraft stores a draft and makes it the tournament's play-off. It returns the play-off's code,
// which is that of another request's draft if that request was quicker.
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

// startIfLinked starts a draft play-off if its tournament links to it. A draft that is never linked
// expires.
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

// unlinkPlayOff detaches a play-off that was deleted or called off from its tournament, so that the
// tournament can have another play-off.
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

// OriginalTournament returns the code of the original tournament that a play-off follows, even if
// either has been deleted. Any other code is returned as it is.
func (s *Records) OriginalTournament(ctx context.Context, code string) string {
	if r, err := s.loadEvenIfDeleted(ctx, code); err == nil && r.PlayOffOf != "" {
		return s.OriginalTournament(ctx, r.PlayOffOf)
	}
	return code
}

// playOffSettings returns the settings for a tournament's play-off, most of which are the
// tournament's own. After an arena with several variants, it plays the last that was reached.
func (h *head) playOffSettings(wanted protocol.PlayOff) (protocol.TournamentOptions, error) {
	was := h.Settings
	settings := protocol.TournamentOptions{
		Name: was.Name, PauseMS: was.PauseMS, Options: h.gameNow(), Unrated: was.Unrated, Listed: was.Listed,
		GamesPerMatch: was.GamesPerMatch, Bronze: wanted.Bronze, TieBreak: wanted.TieBreak, Openings: was.Openings,
	}
	// An arena's time to come is too short to lose a knockout match by.
	if !h.isArena() {
		settings.NoShowMS = was.NoShowMS
	}
	return settings.Normalize()
}
