package api

// These are the routes and screens for the guests who watch an evening's play-off.

import (
	"context"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/internal/transport/limit"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/protocol"
	"tttd/room"
)

const (
	matchesOnPhone = 4
	// The wall gets at most reactionsPerFrame in each reactionsPace, however many servers send
	// them.
	reactionsPerFrame, reactionsPace = 2, 250 * time.Millisecond
)

func (s *Server) pick(r *request, body struct {
	Match int `json:"match"`
	Side  int `json:"side"`
}) (any, error) {
	evening, err := s.Evenings.With(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	guests, err := s.Tournaments.EntrantNames(r.ctx, evening.Code)
	if _, isGuest := guests[r.caller.ID]; err == nil && !isGuest {
		// An onlooker may pick too, but anybody can make up onlookers, and each stores a row.
		err = s.charge(r, limit.Newcomers, 1)
	}
	if err != nil {
		return nil, err
	}
	return nil, s.Audience.Pick(r.ctx, evening.PlayOff, store.Pick{Match: body.Match, Player: r.caller.ID, Side: body.Side})
}

func (s *Server) react(r *request, body struct {
	Emoji string `json:"emoji"`
}) (any, error) {
	if !s.Host.Chat.IsOn() {
		return nil, protocol.Errorf(protocol.CodeForbidden, "the host has turned chat and reactions off")
	}
	evening, err := s.Evenings.With(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	return nil, s.Audience.React(evening.Code, body.Emoji)
}

// audienceTopic returns the topic with the matches that are being played in a play-off. It never
// queues with costly work, as picks close within seconds, and all the guests share one feed.
func (s *Server) audienceTopic(playOff string) live.Topic {
	events := hub.All(hub.HostSettingsChanged)
	for _, kind := range []hub.Kind{hub.MatchRoomChanged, hub.MatchRoomMoved} {
		events = append(events, hub.Pattern{Kind: kind, Tournament: playOff})
	}
	return live.Topic{
		Name: "audience screen " + playOff, Cost: gate.Light, Events: events, Pace: 4 * live.AtOnce, BytesPerSecond: 1500,
		Read: func(ctx context.Context, _ hub.Events) (live.Reading, error) {
			t, err := s.readTournament(ctx, playOff, tournament.More{})
			if err != nil {
				return live.Reading{}, err
			}
			round, err := s.Audience.Round(ctx, t.Tournament, matchesOnPhone)
			if err != nil {
				return live.Reading{}, err
			}
			rooms := make([]room.Record, len(round))
			for i, m := range round {
				rooms[i] = m.Record
			}
			settings, err := s.Host.Settings(ctx)
			frameOf := t.Audience(round, s.Lobby.Summaries(rooms), settings.Chat)
			return live.Reading{Frame: func(viewer live.Viewer) any { return frameOf(viewer.Player) }}, err
		},
	}
}

// reactionsTopic returns the topic with the emoji that an evening's audience sends.
func reactionsTopic(evening string) live.Topic {
	batch := 0
	return live.Topic{
		Name: "reactions screen " + evening, Cost: gate.Light, Events: []hub.Pattern{{Kind: hub.Reacted, Tournament: evening}}, Pace: reactionsPace,
		Read: func(_ context.Context, events hub.Events) (live.Reading, error) {
			batch++
			frame := screen.ReactionsScreen{Type: screen.FrameReactions, Batch: batch}
			for _, event := range events {
				if event.Kind == hub.Reacted && len(frame.Emoji) < reactionsPerFrame {
					frame.Emoji = append(frame.Emoji, event.Emoji)
				}
			}
			return live.Reading{Frame: live.Same(frame)}, nil
		},
	}
}
