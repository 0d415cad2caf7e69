package api

// The topics of our own pages. Those for guests' phones stay under 3 KB a second, which forty can share.

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"tttd/internal/hub"
	"tttd/internal/live"
	"tttd/internal/screen"
	"tttd/internal/wall"
	"tttd/protocol"
)

// findScreen returns the topic of any screen but a player's own.
func (s *Server) findScreen(r *http.Request, name string, viewer live.Viewer, token string) (live.Topic, error) {
	code, err := s.tournamentInQuery(r)
	switch {
	case err != nil:
		return live.Topic{}, err
	case name == "home":
		return s.homeTopic(), nil
	case name == "wall":
		return wall.Source{Lobby: s.Lobby}.ScreenTopic(code), nil
	case name == "changes":
		return s.changesTopic(r)
	case name == "host" && s.Host.Is(token):
		return s.hostTopic(), nil
	case name == "host":
		return live.Topic{}, errNotHost
	case code == "":
	case name == "place":
		return s.placeTopic(code), nil
	case name == "tables":
		return s.tablesTopic(code, viewer), nil
	case name == "manage":
		return s.manageTopic(code), nil
	case name == "next":
		return s.nextTopic(code), nil
	}
	return live.Topic{}, protocol.Errorf(protocol.CodeNotFound, "there is no such screen")
}

// viewerInQuery needs no token: all that a viewer is sent is public. A player or room that cannot be read is none.
func viewerInQuery(r *http.Request) (viewer live.Viewer, err error) {
	if id, err := uuid.Parse(r.URL.Query().Get("player")); err == nil {
		viewer.Player = id.String()
	}
	viewer.Room, _ = protocol.ParseShortCode(r.URL.Query().Get("room"))
	viewer.StandingsPage, err = numberParam(r, "standings", 0, protocol.MaxEntrants)
	if err != nil {
		return viewer, err
	}
	viewer.Round, err = numberParam(r, "round", 0, protocol.MaxEntrants)
	if err != nil {
		return viewer, err
	}
	viewer.MatchesPage, err = numberParam(r, "matches", 0, protocol.MaxEntrants)
	return viewer, err
}

func (s *Server) homeTopic() live.Topic {
	return live.Topic{
		Name: "home screen", Hints: lobbyHints, Pace: 100 * time.Millisecond, BytesPerSecond: 2500,
		Read: func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
			rooms, err := s.Lobby.ListedRooms(ctx)
			if err != nil {
				return live.Reading{}, err
			}
			tournaments, err := s.Lobby.ListedTournaments(ctx)
			return live.Reading{Frame: live.Same(screen.Home(rooms, tournaments))}, err
		},
	}
}

func (s *Server) placeTopic(code string) live.Topic {
	topic := s.aboutTournament("place screen", code, func(t *screen.Tournament, v live.Viewer) any { return t.Place(v.Player, v.Room) })
	topic.Pace, topic.BytesPerSecond, topic.CountsDown = 4*live.AtOnce, 1200, true
	return topic
}

func (s *Server) tablesTopic(code string, viewer live.Viewer) live.Topic {
	frame := func(t *screen.Tournament, v live.Viewer) any {
		return t.Tables(v.Player, v.StandingsPage, v.Round, v.MatchesPage)
	}
	topic := s.aboutTournament(fmt.Sprint("tables screen ", viewer.Round), code, frame)
	if viewer.Round > 0 {
		topic.Read = readTournament(frame, func(ctx context.Context) (protocol.Tournament, error) {
			return s.Tournaments.WithRound(ctx, code, viewer.Round)
		})
	}
	topic.Pace, topic.BytesPerSecond = 4*live.AtOnce, 1000
	return topic
}

func (s *Server) manageTopic(code string) live.Topic {
	topic := s.aboutTournament("manage screen", code, func(t *screen.Tournament, _ live.Viewer) any { return t.Manage() })
	topic.Pace, topic.BytesPerSecond = 4*live.AtOnce, 10_000
	return topic
}

func (s *Server) hostTopic() live.Topic {
	return live.Topic{
		Name: "host screen", Hints: hub.All(hub.RoomChanged, hub.TournamentListChanged, hub.HostDecided),
		Pace: 250 * time.Millisecond, BytesPerSecond: 25_000,
		Read: func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
			view, err := s.Host.View(ctx)
			return live.Reading{Frame: live.Same(screen.Host(view))}, err
		},
	}
}

// nextTopic is the call for everyone who is looking at any part of an event.
func (s *Server) nextTopic(code string) live.Topic {
	return live.Topic{
		Name: "next screen " + code, Pace: 4 * live.AtOnce,
		Read: func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
			next, err := s.Calls.After(ctx, code)
			return live.Reading{Frame: live.Same(screen.NextScreen{Type: screen.FrameNext, Call: next})}, err
		},
	}
}
