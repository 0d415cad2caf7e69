package tournament

import (
	"cmp"
	"context"
	"errors"

	"tttd/internal/player"
	"tttd/protocol"
)

const playOffEntrants = 4

// PlayOff starts a knockout between the best of a finished tournament, and returns its code. If there is one, it returns that.
func (s *Service) PlayOff(ctx context.Context, code string, c player.Caller, wanted protocol.PlayOff) (string, error) {
	before, err := s.load(ctx, code)
	if err != nil {
		return "", err
	}
	if err := before.permit(c); err != nil {
		return "", err
	}
	seeds, settings, err := before.playOff(wanted)
	if err != nil {
		return "", err
	}
	next := before.PlayOff
	if next == "" || IsGone(s.Find(ctx, next)) {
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
	made, err := s.create(ctx, head{Organiser: before.Organiser, ByHost: before.ByHost, Settings: settings, PlayOffOf: before.Code})
	if err != nil {
		return "", err
	}
	err = s.update(ctx, before.Code, func(r *record) error {
		if r.PlayOff == before.PlayOff {
			r.PlayOff = made
		}
		linked = r.PlayOff
		return nil
	})
	if linked != made { // another request was quicker
		err = errors.Join(err, s.update(ctx, made, func(r *record) error {
			r.delete()
			return nil
		}))
	}
	return linked, err
}

// unlinkPlayOff lets a tournament whose play-off has been deleted have another.
func (s *Service) unlinkPlayOff(ctx context.Context, code, deleted string) error {
	if code == "" {
		return nil
	}
	err := s.update(ctx, code, func(r *record) error {
		if r.PlayOff == deleted {
			r.PlayOff = ""
		}
		return nil
	})
	if IsGone(err) {
		return nil
	}
	return err
}

// playOff returns the entrants in the order of their seeds, and settings like the tournament's own.
func (r *record) playOff(wanted protocol.PlayOff) (seeds []entrant, settings protocol.TournamentOptions, err error) {
	size := cmp.Or(wanted.Entrants, playOffEntrants)
	if size < 2 || size > protocol.MaxEntrants {
		return nil, settings, protocol.Errorf(protocol.CodeBadOptions, `"entrants" must be from 2 to %d`, protocol.MaxEntrants)
	}
	if r.Status != protocol.TournamentFinished {
		return nil, settings, protocol.Errorf(protocol.CodeConflict, "a play-off follows a tournament that is over")
	}
	for _, row := range r.standings() {
		e, played := r.Entrants[row.number], row.Wins+row.Draws+row.Losses+row.ForfeitsWon > 0
		if played && !e.Withdrawn && !player.IsStandIn(e.Player) && len(seeds) < size {
			seeds = append(seeds, entrant{Player: e.Player, Name: e.Name, OwnName: e.OwnName, GivenName: e.GivenName, Bot: e.Bot, Program: e.Program})
		}
	}
	if len(seeds) < 2 {
		return nil, settings, errTooFew
	}
	was := r.Settings
	settings = protocol.TournamentOptions{
		Name: was.Name, PauseMS: was.PauseMS, Options: was.Options, Unrated: was.Unrated, Listed: was.Listed,
		GamesPerMatch: was.GamesPerMatch, Bronze: wanted.Bronze, TieBreak: wanted.TieBreak,
	}
	if !r.isArena() {
		settings.NoShowMS = was.NoShowMS
	}
	settings, err = settings.Normalize()
	return seeds, settings, err
}
