// Package lobby helps people find each other: what is on now, and quick match.
// It works from the store alone, so every server of a cluster shows the same.
package lobby

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tttd/internal/store"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

const (
	roomsShown, tournamentsShown, leadersShown = 40, 10, 10
	// A champion has the wall to themselves at first, and then until another tournament opens.
	championFirst, championAtMost = time.Minute, 10 * time.Minute
)

// A Lobby may be used from many goroutines at once.
type Lobby struct {
	Store       *store.Store
	Rooms       tournament.Rooms
	Tournaments *tournament.Service
}

// View returns what can be joined or watched now.
func (l *Lobby) View(ctx context.Context) (view protocol.Lobby, err error) {
	view.Type = protocol.FrameLobby
	if view.Rooms, err = l.listedRooms(ctx); err != nil {
		return view, err
	}
	view.Tournaments, err = l.Tournaments.List(ctx, tournamentsShown, protocol.TournamentOpen, protocol.TournamentRunning)
	// They come in the order of their last change, which would shuffle them under a finger.
	slices.SortFunc(view.Tournaments, func(a, b protocol.TournamentSummary) int {
		return cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(a.Tournament, b.Tournament))
	})
	return view, err
}

func (l *Lobby) listedRooms(ctx context.Context) ([]protocol.RoomSummary, error) {
	records, err := l.Store.RoomsInUse(ctx, true, roomsShown)
	if err != nil {
		return nil, err
	}
	return Summaries(slices.DeleteFunc(records, func(r room.Record) bool { return r.Seats.O == nil && r.Seats.X == nil }))
}

// Summaries returns rooms as a list shows them.
func Summaries(records []room.Record) (summaries []protocol.RoomSummary, err error) {
	summaries = make([]protocol.RoomSummary, len(records))
	for i, record := range records {
		if summaries[i], err = record.Summary(); err != nil {
			return nil, err
		}
	}
	return summaries, nil
}

// Wall returns the projector's frame, for a tournament or, with no code, for the one that matters most.
func (l *Lobby) Wall(ctx context.Context, code string) (wall protocol.Wall, err error) {
	wall.Type = protocol.FrameWall
	if wall.Leaderboard, err = l.Store.Leaderboard(ctx, "", leadersShown); err != nil {
		return wall, err
	}
	if code == "" {
		if code, err = l.featured(ctx); err != nil {
			return wall, err
		}
	}
	if code != "" {
		live, err := l.Tournaments.Live(ctx, code)
		if err != nil {
			return wall, err
		}
		if wall.Tournament = &live; live.Status == protocol.TournamentRunning {
			wall.Rooms, err = l.roomsOfRound(ctx, live)
			return wall, err
		}
	}
	wall.Rooms, err = l.listedRooms(ctx)
	return wall, err
}

func (l *Lobby) roomsOfRound(ctx context.Context, t protocol.Tournament) ([]protocol.RoomSummary, error) {
	var codes []string
	for _, m := range t.Matches {
		if m.Round == t.Round && m.Room != nil {
			codes = append(codes, *m.Room)
		}
	}
	records, err := l.Store.Rooms(ctx, codes)
	if err != nil {
		return nil, err
	}
	return Summaries(records)
}

// featured prefers a tournament in play, then a new champion, then one that is open, and the biggest of a kind.
func (l *Lobby) featured(ctx context.Context) (string, error) {
	list, err := l.Tournaments.List(ctx, tournamentsShown, protocol.TournamentRunning, protocol.TournamentOpen)
	if err != nil {
		return "", err
	}
	slices.SortFunc(list, func(a, b protocol.TournamentSummary) int {
		return cmp.Or(cmp.Compare(b.Entrants, a.Entrants), cmp.Compare(a.Tournament, b.Tournament))
	})
	biggest := func(status protocol.TournamentStatus, paused bool) string {
		if i := slices.IndexFunc(list, func(t protocol.TournamentSummary) bool { return t.Status == status && t.Paused == paused }); i >= 0 {
			return list[i].Tournament
		}
		return ""
	}
	finished, err := l.Store.Tournaments(ctx, protocol.TournamentFinished, 1)
	endedWithin := func(d time.Duration) string {
		if len(finished) == 0 || time.Since(time.UnixMilli(finished[0].UpdatedMS)) > d {
			return ""
		}
		return finished[0].Code
	}
	return cmp.Or(biggest(protocol.TournamentRunning, false), endedWithin(championFirst), biggest(protocol.TournamentOpen, false),
		biggest(protocol.TournamentRunning, true), endedWithin(championAtMost)), err
}
