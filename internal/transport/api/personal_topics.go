package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/people/rating"
	"tttd/internal/people/rival"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/views/call"
	"tttd/internal/views/live"
	"tttd/internal/views/lobby"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

// callsInFrame is the most calls (things that wait for the player) that one frame lists for a
// player.
const callsInFrame = 20

const rivalsShown, eveningsShown = 4, 20

// personalTopic returns the settings that all topics about one player share. The caller adds Read.
func (s *Server) personalTopic(name, id string) live.Topic {
	return live.Topic{
		Name: name, Events: hub.About(id, hub.NewsForPlayer, hub.MoveForPlayer), Pace: live.AtOnce, OnePerPage: true, CountsDown: true,
		Cost: gate.Light, IsHeavyNow: func(ctx context.Context) bool { return s.Calls.IsHeavy(ctx, id) },
	}
}

// meTopic returns the topic of the public API's personal socket, /api/v1/me/ws.
func (s *Server) meTopic(id string) live.Topic {
	topic := s.personalTopic("me "+id, id)
	topic.Read = func(ctx context.Context, _ hub.Events) (live.Reading, error) {
		me, err := s.readMe(ctx, id)
		if err != nil {
			return live.Reading{}, err
		}
		frame := protocol.Me{Type: protocol.FrameMe, Player: id, Name: protocol.FriendlyName(id), Call: me.agenda.Summons}
		if me.who.Named() && !me.who.Removed {
			frame.Name = me.who.Own()
		}
		for _, e := range me.entered {
			frame.Entered = append(frame.Entered, e.Tournament)
		}
		calls := me.firstCalls()
		return live.Reading{Frame: func(live.Viewer) any {
			frame.Calls = call.AsOfNow(calls)
			return frame
		}}, nil
	}
	return topic
}

// A mePage is what one of our pages asks to know about its player.
type mePage struct {
	player string
	// room is set on a room's page, which is told how the room's newest game changed the rating.
	room string
	// isSeated is set if the page is a room's page, and holds the player's seat there. The page
	// then learns of the room's moves from the room itself, so they need not wake this topic.
	isSeated bool
	// hasLists is set if the page also lists the player's rooms, tournaments, evenings and rivals.
	hasLists bool
}

// meScreenTopic returns the topic of the screen "me", which tells a page about its player, and what
// waits for that player.
func (s *Server) meScreenTopic(page mePage) live.Topic {
	topic := s.personalTopic(fmt.Sprint("me screen ", page), page.player)
	if page.isSeated {
		topic.Ignores = func(event hub.Event) bool { return event.Kind == hub.MoveForPlayer && event.Room == page.room }
	}
	if page.hasLists {
		topic.Events = slices.Concat(topic.Events, hub.About(page.player, hub.RivalsChanged))
		topic.Pace, topic.BytesPerSecond = 10*live.AtOnce, 100_000
	}
	topic.Read = func(ctx context.Context, _ hub.Events) (live.Reading, error) {
		frame, err := s.readMeScreen(ctx, page)
		return live.Reading{Frame: func(live.Viewer) any { return frame.AsOfNow() }}, err
	}
	return topic
}

// A meReading is a player, the tournaments that they have entered, and their agenda. The last two
// are empty for a player whom the host has removed.
type meReading struct {
	who     player.Person
	entered []tournament.Entered
	agenda  call.Agenda
}

func (me meReading) firstCalls() []call.Call {
	return slices.Clone(me.agenda.Calls[:min(len(me.agenda.Calls), callsInFrame)])
}

func (s *Server) readMe(ctx context.Context, id string) (me meReading, err error) {
	if me.who, err = s.People.Find(ctx, id); err != nil || me.who.Removed {
		return me, err
	}
	if me.entered, err = s.Tournaments.EnteredBy(ctx, id); err != nil {
		return me, err
	}
	me.agenda, err = s.Calls.Of(ctx, id)
	return me, err
}

func (s *Server) readMeScreen(ctx context.Context, page mePage) (frame screen.MeScreen, err error) {
	me, err := s.readMe(ctx, page.player)
	if err != nil {
		return frame, err
	}
	if frame = screen.Me(me.who, me.entered); frame.Removed {
		return frame, nil
	}
	evenings, err := s.readEveningsOf(ctx, page)
	if err != nil {
		return frame, err
	}
	if len(evenings) > 0 && evenings[0].IsOn() {
		frame.Evening, frame.Announcement = evenings[0].Code, cmp.Or(evenings[0].Announcement, frame.Announcement)
	}
	for _, c := range me.firstCalls() {
		if c.Record, err = s.People.NameRoom(ctx, c.Record); err != nil {
			return frame, err
		}
		frame.Calls = append(frame.Calls, screen.CardOf(c))
	}
	if page.room != "" {
		if frame.Rating, err = rating.ChangeIn(ctx, s.Store, page.player, page.room); err != nil {
			return frame, err
		}
	}
	if page.hasLists {
		frame.Own, err = s.readOwnThings(ctx, me, evenings)
	}
	return frame, err
}

// readEveningsOf returns a player's latest evening, or for a page with lists their latest few.
func (s *Server) readEveningsOf(ctx context.Context, page mePage) ([]evening.Record, error) {
	limit := 1
	if page.hasLists {
		limit = eveningsShown
	}
	evenings, err := s.Evenings.Of(ctx, page.player, limit)
	if err != nil || len(evenings) == 0 || !evenings[0].IsOn() {
		return evenings, err
	}
	// The topic depends on the evening only from here on. So read the evening again, in case it has
	// changed since the read above.
	hub.DependOn(ctx, hub.Pattern{Kind: hub.EveningChanged, Tournament: evenings[0].Code})
	evenings[0], err = s.Evenings.With(ctx, evenings[0].Code)
	return evenings, err
}

// readOwnThings reads a player's own lists, such as of rooms, tournaments and rivals. A tournament
// that is part of one of the evenings is listed only as that evening.
func (s *Server) readOwnThings(ctx context.Context, me meReading, evenings []evening.Record) (*screen.OwnThings, error) {
	id, own := me.who.ID, &screen.OwnThings{Tournaments: slices.Clone(me.entered)}
	for _, e := range evenings {
		own.Evenings = append(own.Evenings, screen.RowOf(e))
		own.Tournaments = slices.DeleteFunc(own.Tournaments, func(t tournament.Entered) bool { return t.Tournament == e.Code || t.Tournament == e.PlayOff })
	}
	rooms := lobby.OpenRooms(me.agenda)
	if err := s.People.NameRooms(ctx, rooms); err != nil {
		return nil, err
	}
	own.Rooms = screen.OwnRoomRows(rooms, id)
	rivals, err := s.Rivals.List(ctx, id, me.agenda, rival.Page{Before: uuid.Max.String(), Size: rivalsShown})
	if err != nil {
		return nil, err
	}
	own.Rivals = rivals.Rivals
	if own.Devices, err = s.Store.CountDevices(ctx, id); err != nil {
		return nil, err
	}
	own.Recoverable, err = s.Store.HasRecoveryCode(ctx, id)
	return own, err
}
