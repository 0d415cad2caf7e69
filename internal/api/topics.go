package api

import (
	"context"
	"slices"
	"time"

	"tttd/internal/hub"
	"tttd/internal/live"
	"tttd/internal/screen"
	"tttd/protocol"
)

var lobbyHints = hub.All(hub.ListedRoomChanged, hub.TournamentListChanged, hub.HostDecided)

// The feeds of the API, whose frames are complete.

func (s *Server) lobbyTopic() live.Topic {
	return live.Topic{
		Name: "lobby", Hints: slices.Concat(lobbyHints, hub.All(hub.ListedRoomMoved)), Pace: 100 * time.Millisecond, BytesPerSecond: 30_000,
		Read: func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
			view, err := s.Lobby.View(ctx)
			return live.Reading{Frame: live.Same(view)}, err
		},
	}
}

func (s *Server) tournamentTopic(code string) live.Topic {
	topic := s.aboutTournament("tournament", code, func(t *screen.Tournament, _ live.Viewer) any { return t.Tournament })
	topic.Pace, topic.BytesPerSecond = live.AtOnce, 200_000
	return topic
}

func (s *Server) aboutTournament(name, code string, frame frameOfTournament) live.Topic {
	return live.Topic{
		Name: name + " " + code, Hints: []hub.Pattern{{Kind: hub.TournamentChanged, Tournament: code}},
		Read: readTournament(frame, func(ctx context.Context) (protocol.Tournament, error) { return s.Tournaments.Live(ctx, code) }),
	}
}

type frameOfTournament func(*screen.Tournament, live.Viewer) any

func readTournament(frame frameOfTournament, read func(context.Context) (protocol.Tournament, error)) func(context.Context, hub.Hints) (live.Reading, error) {
	return func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
		view, err := read(ctx)
		t := screen.Index(view)
		return live.Reading{Frame: func(viewer live.Viewer) any { return frame(t, viewer) }}, err
	}
}
