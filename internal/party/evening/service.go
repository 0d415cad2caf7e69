package evening

import (
	"context"
	"errors"
	"strings"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// Rooms makes the room of the game against the champion and sends it commands ([room.Order]), on
// whichever server it runs.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// A Service reads and changes evenings. It may be used from many goroutines, and on many servers,
// at once. It checks no permissions: its callers must check that a change comes from the host.
type Service struct {
	Store       Store
	Tournaments *tournament.Service
	Rooms       Rooms
}

// asHost is the caller as whom an evening manages its tournaments.
var asHost = player.Caller{Host: true}

// decodeFound decodes the result of a search of the store. An evening that cannot be read is
// logged, and counts as not found.
func (s *Service) decodeFound(row store.EveningRow, err error) (Record, error) {
	if err != nil {
		return Record{}, err
	}
	r, err := decode(row)
	if err != nil && !errors.Is(err, ErrNotFound) {
		s.Store.ReportUnreadable("evening", row.Code, err)
		return Record{}, ErrNotFound
	}
	return r, err
}

// With returns the evening that has a tournament as its arena or its play-off. It fails with
// [ErrNotFound] if there is no such evening.
func (s *Service) With(ctx context.Context, tournament string) (Record, error) {
	return s.decodeFound(s.Store.EveningWith(ctx, tournament))
}

// WithRoom returns the evening that a room belongs to, as a match or as the game against the
// champion. It fails with [ErrNotFound] if there is no such evening.
func (s *Service) WithRoom(ctx context.Context, r room.Record) (Record, error) {
	switch {
	case r.PartOf != "":
		return s.With(ctx, r.PartOf)
	case r.Options.Opponent == protocol.OpponentCrowd:
		return s.decodeFound(s.Store.EveningWithRoom(ctx, r.Code))
	}
	return Record{}, ErrNotFound
}

// Latest returns the evening that is on, or else the last evening. It fails with [ErrNotFound] if
// there has been no evening, or if that evening's arena has been deleted.
func (s *Service) Latest(ctx context.Context) (View, error) {
	hub.DependOn(ctx, hub.All(hub.EveningChanged)...)
	r, err := s.decodeFound(s.Store.LatestEvening(ctx))
	if err != nil {
		return View{}, err
	}
	view, err := s.ViewOf(ctx, r)
	if tournament.IsGone(err) {
		return View{}, ErrNotFound
	}
	return view, err
}

// Of returns the latest evenings at which a player was a guest.
func (s *Service) Of(ctx context.Context, id string, limit int) (records []Record, err error) {
	rows, err := s.Store.EveningsOf(ctx, id, limit)
	for _, row := range rows {
		if r, err := s.decodeFound(row, nil); err == nil {
			records = append(records, r)
		}
	}
	return records, err
}

// Current returns the evening that is on. It fails with [ErrNotFound] if there is none.
func (s *Service) Current(ctx context.Context) (Record, error) {
	r, err := s.decodeFound(s.Store.LatestEvening(ctx))
	if err == nil && !r.IsOn() {
		return Record{}, ErrNotFound
	}
	return r, err
}

// Begin starts an evening, whose arena is then open for entries, and returns the evening's code. It
// ends any rehearsal. While another evening is on, Begin returns that evening's code instead.
func (s *Service) Begin(ctx context.Context, options protocol.EveningOptions) (code string, err error) {
	return s.begin(ctx, Record{Settings: options.TournamentOptions, OffSeason: options.OffSeason})
}

// begin stores a new evening, of which the caller gives the settings and whether it is a rehearsal.
func (s *Service) begin(ctx context.Context, r Record) (code string, err error) {
	if format := r.Settings.Format; format != "" && !strings.EqualFold(string(format), string(protocol.Arena)) {
		return "", protocol.Errorf(protocol.CodeBadOptions, `an evening's "format" is arena`)
	}
	r.Settings.Format = protocol.Arena
	if r.Settings, err = r.Settings.Normalize(); err != nil {
		return "", err
	}
	for ctx.Err() == nil {
		running, err := s.stillRunning(ctx)
		switch {
		case err != nil:
			return "", err
		case running == nil:
		case running.IsRehearsal == r.IsRehearsal:
			return running.Code, nil
		case r.IsRehearsal:
			return "", errEveningIsOn
		default:
			if err := s.End(ctx, *running); err != nil {
				return "", err
			}
		}
		now := time.Now().UnixMilli()
		r.Code, r.Steps, r.BeganMS, r.StepMS, r.IsPending = protocol.NewShortCode(), steps[:1], now, now, true
		created, err := s.Store.CreateEvening(ctx, r.nextRow())
		if err != nil {
			return "", err
		}
		if created {
			return r.Code, s.carryOut(ctx, r.Code)
		}
	}
	return "", ctx.Err()
}

// stillRunning returns the evening that is on, or nil. It first ends an evening whose record cannot
// be read, or whose arena has been deleted.
func (s *Service) stillRunning(ctx context.Context) (*Record, error) {
	row, err := s.Store.LatestEvening(ctx)
	if err != nil || row.Code == "" {
		return nil, err
	}
	r, err := decode(row)
	if err != nil {
		row.Version++
		_, err = s.Store.SaveEvening(ctx, row)
		return nil, err
	}
	if !r.IsOn() {
		return nil, nil
	}
	if r.IsPending {
		if err := s.carryOut(ctx, r.Code); err != nil {
			return nil, err
		}
	}
	if err := s.Tournaments.Find(ctx, r.Code); !tournament.IsGone(err) {
		return &r, err
	}
	return nil, s.End(ctx, r)
}

// End takes an evening's last step, from whichever step it is at. It may be repeated, even for a
// rehearsal, which is then gone.
func (s *Service) End(ctx context.Context, r Record) error {
	err := s.Take(ctx, r.Code, protocol.StepRequest{From: r.Step(), To: protocol.StepOver})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// Announce sets the line of text that the wall and the phones show. An empty text takes the line
// down.
func (s *Service) Announce(ctx context.Context, code string, typed protocol.Announcement) error {
	text, err := typed.Clean()
	if err != nil {
		return err
	}
	return s.update(ctx, code, func(r *Record) error {
		r.Announcement = text
		return nil
	})
}

// update changes an evening's record and saves it. If another change is saved first, update calls
// change again on that version.
func (s *Service) update(ctx context.Context, code string, change func(*Record) error) error {
	for {
		r, err := s.With(ctx, code)
		if err != nil {
			return err
		}
		if err := change(&r); err != nil {
			return err
		}
		if saved, err := s.Store.SaveEvening(ctx, r.nextRow()); saved || err != nil {
			return err
		}
	}
}

// Rename gives a guest one name in both of an evening's tournaments.
func (s *Service) Rename(ctx context.Context, r Record, id, typed string) error {
	arenaErr := s.Tournaments.Rename(ctx, r.Code, asHost, id, typed)
	if r.PlayOff == "" || arenaErr != nil && protocol.CodeOf(arenaErr) != protocol.CodeNotFound {
		return arenaErr
	}
	if err := s.Tournaments.Rename(ctx, r.PlayOff, asHost, id, typed); protocol.CodeOf(err) != protocol.CodeNotFound {
		return err
	}
	// The guest is not in the play-off.
	return arenaErr
}
