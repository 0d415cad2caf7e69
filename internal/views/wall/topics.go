package wall

import (
	"context"
	"slices"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/views/live"
	"tttd/protocol"
)

const (
	bestOnWall = 10
	// tonight is how far back the leaderboard on the wall's page goes.
	tonight = 12 * time.Hour
	// LookForMissingEvery is how often a screen looks for players who have left a match. Polling is
	// needed because the hub has no events for who is present.
	LookForMissingEvery = 3 * time.Second
)

var wallEvents = hub.All(hub.ListedRoomChanged, hub.ListedRoomMoved, hub.MatchRoomChanged, hub.MatchRoomMoved,
	hub.TournamentChanged, hub.EveningChanged, hub.RatingsChanged, hub.HostSettingsChanged)

// Topic returns the wall's topic for the public API. code, if set, pins a tournament for good.
func (s Source) Topic(code string) live.Topic {
	var best leaders
	return live.Topic{
		Name: "wall " + code, Cost: gate.Heavy, Events: wallEvents, Pace: live.AtOnce, BytesPerSecond: 2_000_000,
		Read: func(ctx context.Context, events hub.Events) (live.Reading, error) {
			best.notice(events)
			scene, err := s.Scene(ctx, Pin{Code: code})
			if err == nil {
				err = best.addTo(ctx, &scene, s)
			}
			frame := protocol.Wall{Type: protocol.FrameWall, Rooms: s.Summaries(scene.Rooms), Tournament: scene.Tournament, Leaderboard: scene.Leaderboard}
			return live.Reading{Frame: live.Same(frame), Until: scene.Until}, err
		},
	}
}

// A reader reads from the store what the wall's page shows, and keeps what must be remembered from
// one read to the next.
type reader struct {
	Source
	pin  Pin
	wall Projector
	best leaders
	// seasons has the season's table that was read last, by the number that was asked for.
	seasons map[int]protocol.Season
	// until is when the last frame runs out, if ever.
	until time.Time
	// isArena is set while the wall shows a running arena, which has too many rooms to reread for
	// each room's change.
	isArena bool

	missing  map[string]bool
	lookedAt time.Time
}

// ScreenTopic returns the topic of the wall's page. code, if set, pins a tournament until some time
// after that tournament is over.
func (s Source) ScreenTopic(code string) live.Topic {
	r := &reader{Source: s, pin: Pin{Code: code, Loose: true}, wall: Projector{Summaries: s.Summaries}, best: leaders{within: tonight}}
	return live.Topic{Name: "wall screen " + code, Cost: gate.Heavy, Events: wallEvents, Pace: live.AtOnce, Read: r.read}
}

func (w *reader) couldShow(event hub.Event) bool {
	switch event.Kind {
	case hub.ListedRoomMoved, hub.MatchRoomMoved:
		return w.wall.stage.shows(event.Room)
	case hub.MatchRoomChanged, hub.RatingsChanged:
		return !w.isArena || w.wall.stage.shows(event.Room)
	}
	return true
}

func (w *reader) read(ctx context.Context, events hub.Events) (live.Reading, error) {
	now := time.Now()
	w.best.notice(events)
	w.noticeSeason(events)
	if (w.until.IsZero() || now.Before(w.until)) && !slices.ContainsFunc(events, w.couldShow) {
		return live.Reading{Until: w.until}, nil
	}
	w.pin.Showing = w.wall.stage.rooms()
	scene, err := w.Scene(ctx, w.pin)
	if err != nil {
		return live.Reading{}, err
	}
	t := scene.Tournament
	running := t != nil && t.Status == protocol.TournamentRunning
	w.isArena = running && t.Format == protocol.Arena
	if t == nil {
		err = w.best.addTo(ctx, &scene, w.Source)
	} else {
		scene.Teams, err = w.teamsOf(ctx, scene)
	}
	if err != nil {
		return live.Reading{}, err
	}
	if scene.Extras, err = w.readExtras(ctx, scene); err != nil {
		return live.Reading{}, err
	}
	if running {
		if now.Sub(w.lookedAt) >= LookForMissingEvery {
			w.missing, w.lookedAt = w.Missing(ctx, t), now
		}
		scene.Missing = w.missing
		scene.endsBy(w.lookedAt.Add(LookForMissingEvery))
	}
	games, err := w.CrowdGames(ctx, scene)
	if err != nil {
		return live.Reading{}, err
	}
	if len(games) > 0 {
		scene.Crowd = w.FirstAttended(ctx, games)
		scene.endsBy(now.Add(LookForMissingEvery))
	}
	var frame Projection
	frame, w.until = w.wall.Show(scene, now)
	return live.Reading{Frame: live.Same(frame), Until: w.until}, nil
}
