package server

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tttd/internal/feed"
	"tttd/internal/hub"
	"tttd/internal/screen"
	"tttd/protocol"
)

// atOnce is the pace of what people wait for: too short to notice, and long enough to gather a burst of hints.
const atOnce = 25 * time.Millisecond

var lobbyHints = hub.All(hub.ListedRoomChanged, hub.TournamentListChanged, hub.HostDecided)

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

func (s *Server) tournamentTopic(code string, _ feed.Viewer) feed.Topic {
	topic := s.aboutTournament("tournament", code, func(t *screen.Tournament, _ feed.Viewer) any { return t.Tournament })
	topic.Pace, topic.BytesPerSecond = atOnce, 200_000
	return topic
}

func (s *Server) aboutTournament(name, code string, frame frameOfTournament) feed.Topic {
	return feed.Topic{
		Name: name + " " + code, Hints: []hub.Pattern{{Kind: hub.TournamentChanged, Tournament: code}},
		Read: readTournament(frame, func(ctx context.Context) (protocol.Tournament, error) { return s.Tournaments.Live(ctx, code) }),
	}
}

type frameOfTournament func(*screen.Tournament, feed.Viewer) any

func readTournament(frame frameOfTournament, read func(context.Context) (protocol.Tournament, error)) func(context.Context, hub.Hints) (feed.Reading, error) {
	return func(ctx context.Context, _ hub.Hints) (feed.Reading, error) {
		view, err := read(ctx)
		t := screen.Index(view)
		return feed.Reading{Frame: func(viewer feed.Viewer) any { return frame(t, viewer) }}, err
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

func (s *Server) placeTopic(code string, _ feed.Viewer) feed.Topic {
	topic := s.aboutTournament("place screen", code, func(t *screen.Tournament, v feed.Viewer) any { return t.Place(v.Player, v.Room) })
	topic.Pace, topic.BytesPerSecond, topic.CountsDown = 4*atOnce, 1200, true
	return topic
}

func (s *Server) tablesTopic(code string, viewer feed.Viewer) feed.Topic {
	frame := func(t *screen.Tournament, v feed.Viewer) any {
		return t.Tables(v.Player, v.StandingsPage, v.Round, v.MatchesPage)
	}
	topic := s.aboutTournament(fmt.Sprint("tables screen ", viewer.Round), code, frame)
	if viewer.Round > 0 {
		topic.Read = readTournament(frame, func(ctx context.Context) (protocol.Tournament, error) {
			return s.Tournaments.WithRound(ctx, code, viewer.Round)
		})
	}
	topic.Pace, topic.BytesPerSecond = 4*atOnce, 1000
	return topic
}

func (s *Server) manageTopic(code string, _ feed.Viewer) feed.Topic {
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
