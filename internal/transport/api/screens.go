package api

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// A screen is a topic that our own pages follow. The screens for guests' phones stay under 3 KB a
// second, so that forty phones can share a network.

// findScreen returns the topic of the screen with the given name. The screen "me" is not here, but
// in [subscription.arrive].
func (s *Server) findScreen(r *request, name string, viewer live.Viewer) (live.Topic, error) {
	code, err := s.tournamentInQuery(r)
	switch {
	case name == "home":
		return live.Topic{Name: "home screen", Cost: gate.Heavy, Events: lobbyEvents, Pace: 100 * time.Millisecond, BytesPerSecond: 2500, Read: live.ForAll(s.readHome)}, err
	case name == "wall":
		return wall.Source{Lobby: s.Lobby, Audience: s.Audience, Seasons: s.Seasons}.ScreenTopic(code), err
	case name == "changes":
		return s.changesTopic(r)
	case name == "host" && r.caller.Host:
		events := hub.All(hub.RoomChanged, hub.TournamentListChanged, hub.HostSettingsChanged)
		return live.Topic{Name: "host screen", Cost: gate.Heavy, Events: events, Pace: 250 * time.Millisecond, BytesPerSecond: 25_000, Read: live.ForAll(s.readHost)}, err
	case name == "remote" && r.caller.Host:
		events := hub.All(hub.TournamentChanged, hub.EveningChanged, hub.HostSettingsChanged)
		return live.Topic{Name: "remote screen", Cost: gate.Heavy, Events: events, Pace: 4 * live.AtOnce, BytesPerSecond: 10_000, CountsDown: true, Read: s.readRemote}, err
	case name == "reach" && r.caller.Host:
		return s.reachTopic(r), err
	case name == "invite":
		return s.inviteTopic(r), err
	case name == "host", name == "remote", name == "reach":
		return live.Topic{}, errNotHost
	case code == "": // the rest are about a tournament
	case name == "place":
		topic := s.tournamentTopic("place screen", code, tournament.More{}, func(t *screen.Tournament, v live.Viewer) any { return t.Place(v.Player, v.Room) })
		topic.BytesPerSecond, topic.CountsDown = 1200, true
		// This skips the gate, because it tells a player of their match, and all the players share
		// one feed.
		topic.Cost = gate.Light
		return topic, err
	case name == "evening":
		return s.eveningTopic(code), err
	case name == "audience":
		return s.audienceTopic(code), err
	case name == "reactions":
		return reactionsTopic(code), err
	case name == "tables":
		return s.tournamentTopic("tables screen", code, tournament.More{Round: viewer.Round, Recent: true}, func(t *screen.Tournament, v live.Viewer) any {
			return t.Tables(v.Player, v.StandingsPage, v.Round, v.MatchesPage)
		}), err
	case name == "manage":
		topic := s.tournamentTopic("manage screen", code, tournament.More{}, func(t *screen.Tournament, _ live.Viewer) any { return t.Manage() })
		topic.BytesPerSecond = 10_000
		return topic, err
	case name == "next":
		return live.Topic{Name: "next screen " + code, Cost: gate.Light, Pace: 4 * live.AtOnce, Read: live.ForAll(func(ctx context.Context) (screen.NextScreen, error) {
			return s.readNext(ctx, code)
		})}, err
	}
	if err != nil {
		return live.Topic{}, err
	}
	return live.Topic{}, protocol.Errorf(protocol.CodeNotFound, "there is no such screen")
}

// viewer reads from the query whose view of a screen is wanted, and which pages of it. No token is
// needed, as all that a viewer is sent is public. A malformed player or room is ignored.
func (r *request) viewer() live.Viewer {
	const most = protocol.MaxEntrants
	viewer := live.Viewer{StandingsPage: r.number("standings", 0, most), Round: r.number("round", 0, most), MatchesPage: r.number("matches", 0, most)}
	if id, err := uuid.Parse(r.query("player")); err == nil {
		viewer.Player = id.String()
	}
	viewer.Room, _ = protocol.ParseShortCode(r.query("room"))
	return viewer
}

func (s *Server) readHome(ctx context.Context) (screen.HomeScreen, error) {
	rooms, tournaments, err := s.Lobby.Listed(ctx)
	return screen.Home(rooms, tournaments), err
}

func (s *Server) readHost(ctx context.Context) (screen.HostScreen, error) {
	view, err := s.Host.View(ctx)
	if err != nil {
		return screen.HostScreen{}, err
	}
	latest, err := s.Evenings.Latest(ctx)
	if errors.Is(err, evening.ErrNotFound) || err == nil && !latest.IsOn() {
		return screen.Host(view, nil), nil
	}
	if err != nil {
		return screen.HostScreen{}, err
	}
	return screen.Host(view, new(latest.Public())), nil
}

// tournamentTopic returns a topic that reads a tournament once, and calls frame for each viewer.
func (s *Server) tournamentTopic(name, code string, more tournament.More, frame func(*screen.Tournament, live.Viewer) any) live.Topic {
	return live.Topic{
		Name: fmt.Sprint(name, " ", code, more), Cost: gate.Heavy, Pace: 4 * live.AtOnce, BytesPerSecond: 1000,
		Read: func(ctx context.Context, _ hub.Events) (live.Reading, error) {
			t, err := s.readTournament(ctx, code, more)
			return live.Reading{Frame: func(viewer live.Viewer) any { return frame(t, viewer) }}, err
		},
	}
}

func (s *Server) readTournament(ctx context.Context, code string, more tournament.More) (*screen.Tournament, error) {
	hub.DependOn(ctx, hub.Pattern{Kind: hub.TournamentChanged, Tournament: code})
	t, err := s.Tournaments.WithMore(ctx, code, more)
	if err != nil {
		return nil, err
	}
	t, err = s.Evenings.Annotate(ctx, t)
	return screen.Index(t), err
}
