package server

import (
	"context"
	"slices"
	"time"

	"tttd/internal/feed"
	"tttd/internal/hub"
	"tttd/internal/screen"
)

// atOnce is the pace of what people wait for: too short to notice, and long enough to gather a burst of hints.
const atOnce = 25 * time.Millisecond

var (
	lobbyHints = hub.All(hub.ListedRoomChanged, hub.TournamentListChanged)
	wallHints  = hub.All(hub.ListedRoomChanged, hub.ListedRoomMoved, hub.MatchRoomChanged, hub.MatchRoomMoved,
		hub.TournamentChanged, hub.RatingsChanged, hub.NamesChanged)
)

// The feeds of the API, whose frames are complete.

func (s *Server) lobbyTopic() feed.Topic {
	return feed.Topic{
		Name: "lobby", Hints: slices.Concat(lobbyHints, hub.All(hub.ListedRoomMoved)), Pace: 100 * time.Millisecond, BytesPerSecond: 30_000,
		Read: func(ctx context.Context, _ hub.Hints) (feed.Reading, error) {
			view, err := s.Lobby.View(ctx)
			return feed.Reading{Frame: feed.Same(view)}, err
		},
	}
}

func (s *Server) wallTopic(code string) feed.Topic {
	return feed.Topic{
		Name: "wall " + code, Hints: wallHints, Pace: atOnce, BytesPerSecond: 2_000_000,
		Read: func(ctx context.Context, _ hub.Hints) (feed.Reading, error) {
			scene, err := s.Lobby.Scene(ctx, code)
			return feed.Reading{Frame: feed.Same(s.Lobby.Wall(scene)), Until: scene.Until}, err
		},
	}
}

func (s *Server) tournamentTopic(code string) feed.Topic {
	topic := s.aboutTournament("tournament", code, func(t *screen.Tournament, _ feed.Viewer) any { return t.Tournament })
	topic.Pace, topic.BytesPerSecond = atOnce, 200_000
	return topic
}

func (s *Server) aboutTournament(name, code string, frame func(*screen.Tournament, feed.Viewer) any) feed.Topic {
	return feed.Topic{
		Name: name + " " + code, Hints: []hub.Pattern{{Kind: hub.TournamentChanged, Tournament: code}},
		Read: func(ctx context.Context, _ hub.Hints) (feed.Reading, error) {
			live, err := s.Tournaments.Live(ctx, code)
			t := screen.Index(live)
			return feed.Reading{Frame: func(viewer feed.Viewer) any { return frame(t, viewer) }}, err
		},
	}
}

// The feeds of our own pages. Those for guests' phones stay under 3 KB a second, which forty can share.

func (s *Server) homeTopic() feed.Topic {
	return feed.Topic{
		Name: "home screen", Hints: lobbyHints, Pace: 100 * time.Millisecond, BytesPerSecond: 2500,
		Read: func(ctx context.Context, _ hub.Hints) (feed.Reading, error) {
			rooms, err := s.Lobby.ListedRooms(ctx)
			if err != nil {
				return feed.Reading{}, err
			}
			tournaments, err := s.Lobby.ListedTournaments(ctx)
			return feed.Reading{Frame: feed.Same(screen.Home(rooms, tournaments))}, err
		},
	}
}

func (s *Server) placeTopic(code string) feed.Topic {
	topic := s.aboutTournament("place screen", code, func(t *screen.Tournament, v feed.Viewer) any { return t.Place(v.Player, v.Room) })
	topic.Pace = 4 * atOnce
	return topic
}

func (s *Server) tablesTopic(code string) feed.Topic {
	topic := s.aboutTournament("tables screen", code, func(t *screen.Tournament, v feed.Viewer) any {
		return t.Tables(v.Player, v.StandingsPage, v.MatchesPage)
	})
	topic.Pace, topic.BytesPerSecond = 4*atOnce, 1000
	return topic
}

func (s *Server) manageTopic(code string) feed.Topic {
	topic := s.aboutTournament("manage screen", code, func(t *screen.Tournament, _ feed.Viewer) any { return t.Manage() })
	topic.Pace, topic.BytesPerSecond = 4*atOnce, 10_000
	return topic
}

func (s *Server) hostTopic() feed.Topic {
	return feed.Topic{
		Name: "host screen", Hints: hub.All(hub.RoomChanged, hub.TournamentListChanged, hub.HostDecided),
		Pace: 250 * time.Millisecond, BytesPerSecond: 25_000,
		Read: func(ctx context.Context, _ hub.Hints) (feed.Reading, error) {
			view, err := s.Host.View(ctx)
			return feed.Reading{Frame: feed.Same(screen.Host(view))}, err
		},
	}
}

func (s *Server) wallScreenTopic(code string) feed.Topic {
	wall := &screen.Wall{Summaries: s.Lobby.Summaries}
	var until time.Time
	couldShow := func(hint hub.Hint) bool {
		isMove := hint.Kind == hub.ListedRoomMoved || hint.Kind == hub.MatchRoomMoved
		return !isMove || wall.Shows(hint.Room)
	}
	return feed.Topic{
		Name: "wall screen " + code, Hints: wallHints, Pace: atOnce,
		Read: func(ctx context.Context, hints hub.Hints) (feed.Reading, error) {
			stillGood := until.IsZero() || time.Now().Before(until)
			if stillGood && !slices.ContainsFunc(hints, couldShow) {
				return feed.Reading{Until: until}, nil
			}
			scene, err := s.Lobby.Scene(ctx, code)
			if err != nil {
				return feed.Reading{}, err
			}
			var frame screen.WallScreen
			frame, until = wall.Show(scene, time.Now())
			return feed.Reading{Frame: feed.Same(frame), Until: until}, nil
		},
	}
}
