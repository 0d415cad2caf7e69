package api

import (
	"context"
	"slices"
	"time"

	"tttd/internal/hub"
	"tttd/internal/live"
	"tttd/internal/lobby"
	"tttd/internal/rating"
	"tttd/internal/screen"
	"tttd/protocol"
)

const (
	leadersOnWall = 10
	// tonight is as far back as the wall's own leaderboard goes.
	tonight = 12 * time.Hour
	// Presence has no hints, so the wall looks this often for players who have left a match.
	lookForMissingEvery = 3 * time.Second
)

var wallHints = hub.All(hub.ListedRoomChanged, hub.ListedRoomMoved, hub.MatchRoomChanged, hub.MatchRoomMoved,
	hub.TournamentChanged, hub.RatingsChanged, hub.HostDecided)

// wallTopic is the API's, whose pin holds for good.
func (s *Server) wallTopic(code string) live.Topic {
	return live.Topic{
		Name: "wall " + code, Hints: wallHints, Pace: atOnce, BytesPerSecond: 2_000_000,
		Read: func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
			scene, err := s.Lobby.Scene(ctx, lobby.Pin{Code: code})
			if err == nil {
				scene.Leaderboard, err = s.readLeaderboard(ctx, "", 0, leadersOnWall)
			}
			return live.Reading{Frame: live.Same(s.Lobby.Wall(scene)), Until: scene.Until}, err
		},
	}
}

// A wallReader is what the page's feed remembers between readings.
type wallReader struct {
	*Server
	pin  lobby.Pin
	wall screen.Wall
	// until is when the last frame runs out, if ever.
	until time.Time
	// isArena is set while it shows one, whose other rooms are too many to follow.
	isArena bool

	missing  map[string]bool
	lookedAt time.Time
}

func (s *Server) wallScreenTopic(code string) live.Topic {
	reader := &wallReader{Server: s, pin: lobby.Pin{Code: code, Loose: true}, wall: screen.Wall{Summaries: s.Lobby.Summaries}}
	return live.Topic{Name: "wall screen " + code, Hints: wallHints, Pace: atOnce, Read: reader.read}
}

func (w *wallReader) couldShow(hint hub.Hint) bool {
	switch hint.Kind {
	case hub.ListedRoomMoved, hub.MatchRoomMoved:
		return w.wall.Shows(hint.Room)
	case hub.MatchRoomChanged, hub.RatingsChanged:
		return !w.isArena || w.wall.Shows(hint.Room)
	}
	return true
}

func (w *wallReader) read(ctx context.Context, hints hub.Hints) (live.Reading, error) {
	now := time.Now()
	if (w.until.IsZero() || now.Before(w.until)) && !slices.ContainsFunc(hints, w.couldShow) {
		return live.Reading{Until: w.until}, nil
	}
	scene, err := w.Lobby.Scene(ctx, w.pin)
	if err != nil {
		return live.Reading{}, err
	}
	t := scene.Tournament
	running := t != nil && t.Status == protocol.TournamentRunning
	w.isArena = running && t.Format == protocol.Arena
	if t == nil {
		scene.Leaderboard, err = w.readLeaderboard(ctx, "", tonight, leadersOnWall)
	}
	if running {
		if now.Sub(w.lookedAt) >= lookForMissingEvery {
			w.missing, w.lookedAt = w.Lobby.Missing(ctx, t), now
		}
		scene.Missing, scene.Until = w.missing, w.lookedAt.Add(lookForMissingEvery)
	}
	if err == nil {
		err = w.findCrowd(ctx, &scene, now)
	}
	var frame screen.WallScreen
	frame, w.until = w.wall.Show(scene, now)
	return live.Reading{Frame: live.Same(frame), Until: w.until}, err
}

func (w *wallReader) findCrowd(ctx context.Context, scene *lobby.Scene, now time.Time) error {
	games, err := w.Lobby.CrowdGames(ctx, *scene)
	if len(games) > 0 {
		scene.Crowd, scene.Until = w.Lobby.FirstAttended(ctx, games), now.Add(lookForMissingEvery)
	}
	return err
}

// readLeaderboard is for all time unless within is set.
func (s *Server) readLeaderboard(ctx context.Context, variant protocol.Variant, within time.Duration, limit int) (board protocol.Leaderboard, err error) {
	if within > 0 {
		board, err = rating.Recent(ctx, s.Store, variant, within, limit)
	} else {
		board, err = rating.Leaderboard(ctx, s.Store, variant, limit)
	}
	if err != nil {
		return board, err
	}
	return board, s.People.NameRatings(ctx, board.Players)
}
