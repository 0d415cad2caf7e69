package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/views/call"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func (s *Server) beginEvening(r *request, options protocol.EveningOptions) (any, error) {
	code, err := s.Host.BeginEvening(r.ctx, options)
	if err != nil {
		return nil, err
	}
	return protocol.EveningInvite{Evening: code, URL: s.inviteToTournament(r, code).URL}, nil
}

func (s *Server) evening(r *request) (any, error) {
	view, err := s.Evenings.View(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	evening := view.Public()
	evening.Awards, err = s.Evenings.Awards(r.ctx, view)
	return evening, err
}

func (s *Server) changeEvening(r *request, change protocol.EveningChange) (any, error) {
	if err := s.Evenings.SetOffSeason(r.ctx, r.code, change.OffSeason); err != nil {
		return nil, err
	}
	return s.evening(r)
}

func (s *Server) takeStep(r *request, request protocol.StepRequest) (any, error) {
	if err := s.Evenings.Take(r.ctx, r.code, request); err != nil {
		return nil, err
	}
	evening, err := s.evening(r)
	if protocol.CodeOf(err) == protocol.CodeNotFound {
		// A rehearsal is deleted as it ends.
		return protocol.Evening{Evening: r.code, Step: protocol.StepOver, NextSteps: []protocol.Step{}}, nil
	}
	return evening, err
}

// eveningOf returns the evening that the request's tournament is part of, or nil if there is none.
// It also returns nil if the caller is not the host, which leaves the tournament to refuse them.
func (s *Server) eveningOf(r *request) (*evening.Record, error) {
	if !r.caller.Host {
		return nil, nil
	}
	record, err := s.Evenings.With(r.ctx, r.code)
	if errors.Is(err, evening.ErrNotFound) {
		return nil, nil
	}
	return &record, err
}

// advanceEvening moves an evening on to a step of its programme, such as the play-off, unless it
// has already been there. A tournament's routes, such as start, use it when the tournament is part
// of an evening.
func (s *Server) advanceEvening(r *request, record evening.Record, step protocol.Step, players []string) (evening.View, error) {
	if !slices.Contains(record.Steps, step) {
		if err := s.Evenings.Take(r.ctx, record.Code, protocol.StepRequest{From: record.Step(), To: step, Players: players}); err != nil {
			return evening.View{}, err
		}
	}
	return s.Evenings.View(r.ctx, record.Code)
}

func (s *Server) noteKnowsGame(r *request) (any, error) {
	return nil, s.Tournaments.NoteKnowsGame(r.ctx, r.code, r.caller)
}

// keepsake returns the caller's souvenir of a finished evening or tournament.
func (s *Server) keepsake(r *request) (any, error) {
	view, err := s.Evenings.View(r.ctx, r.code)
	podium := view.Podium
	if errors.Is(err, evening.ErrNotFound) {
		podium, err = s.Tournaments.FinalPodium(r.ctx, r.code)
	}
	if err != nil {
		return nil, err
	}
	return s.Tournaments.Keepsake(r.ctx, r.code, r.caller.ID, podium)
}

// readRemote reads the screen from which the host steers an evening.
func (s *Server) readRemote(ctx context.Context, _ hub.Events) (live.Reading, error) {
	remote, err := s.Host.Remote(ctx)
	if err != nil {
		return live.Reading{}, err
	}
	return live.Reading{Frame: live.Same(screen.Remote(remote)), Until: time.Now().Add(wall.LookForMissingEvery)}, nil
}

// eveningTopic returns the topic of a guest's page at an evening. It never queues with costly work,
// because it tells a guest of their match, and all the guests share one feed.
func (s *Server) eveningTopic(code string) live.Topic {
	return live.Topic{
		Name: "evening screen " + code, Cost: gate.Light, Pace: 4 * live.AtOnce, BytesPerSecond: 1200, CountsDown: true,
		Read: func(ctx context.Context, _ hub.Events) (live.Reading, error) {
			began := time.Now()
			e, err := s.readEvening(ctx, code)
			if err != nil {
				return live.Reading{}, err
			}
			reading := live.Reading{Frame: func(viewer live.Viewer) any { return e.For(viewer.Player) }}
			// If the podium was revealed during the reading, what follows it has not been read.
			if e.RevealedAt().After(began) {
				reading.Until = e.RevealedAt()
			}
			return reading, nil
		},
	}
}

// readEvening reads an evening with its arena and any play-off. If the evening is no longer on and
// a later one is, Next has the later one's code.
func (s *Server) readEvening(ctx context.Context, code string) (e screen.Evening, err error) {
	if e.View, err = s.Evenings.View(ctx, code); err != nil {
		// Only the arena can tell a rehearsal that has been deleted from a code that never was.
		return e, cmp.Or(s.Tournaments.Find(ctx, code), err)
	}
	if e.Arena, err = s.readTournament(ctx, e.Code, tournament.More{}); err != nil {
		return e, err
	}
	if e.Part = e.Arena; e.PlayOff != nil {
		if e.Part, err = s.readTournament(ctx, e.PlayOff.Tournament, tournament.More{}); err != nil {
			return e, err
		}
	}
	if err := s.readEnding(ctx, &e); err != nil {
		return e, err
	}
	if e.IsOn() {
		e.Claims, err = s.People.Claims(ctx)
		return e, err
	}
	latest, err := s.Evenings.Latest(ctx)
	if errors.Is(err, evening.ErrNotFound) {
		return e, nil
	}
	if err == nil && latest.IsOn() {
		e.Next = latest.Code
	}
	return e, err
}

// readEnding adds an evening's awards and its guests' moves in the season, once the wall has shown
// the podium.
func (s *Server) readEnding(ctx context.Context, e *screen.Evening) (err error) {
	if !e.IsRevealed() {
		return nil
	}
	if e.Awards, err = s.Evenings.Awards(ctx, e.View); err != nil || e.CountsIn() == 0 {
		return err
	}
	e.Moves, err = s.Seasons.MovesAt(ctx, e.Code, e.CountsIn())
	return err
}

// readNext reads where everybody at an evening or a tournament should go next, such as to its
// play-off.
func (s *Server) readNext(ctx context.Context, code string) (screen.NextScreen, error) {
	view, err := s.Evenings.View(ctx, code)
	var next call.Next
	switch {
	case err == nil:
		next = call.InEvening(view)
	case protocol.CodeOf(err) == protocol.CodeNotFound:
		next, err = s.Calls.After(ctx, code)
	}
	return screen.NextScreen{
		Type: screen.FrameNext, Call: next.Call, Event: next.Event, ToResults: next.ToResults, IsOn: next.IsOn, Announcement: next.Announcement,
	}, err
}
