package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"tttd/internal/hub"
	"tttd/internal/limit"
	"tttd/internal/live"
	"tttd/internal/player"
	"tttd/internal/rating"
	"tttd/internal/screen"
	"tttd/internal/tournament"
	"tttd/protocol"
)

// ownRoomsShown is how many of a player's rooms the home page may choose from.
const ownRoomsShown = 6

const rivalsShown = 4

func (s *Server) meTopic(id string) live.Topic {
	return live.Topic{
		Name: "me " + id, Hints: hub.About(id, hub.NewsForPlayer), Pace: live.AtOnce, Cost: limit.Light, OnePerPage: true,
		Read: live.ForAll(func(ctx context.Context) (protocol.Me, error) {
			me, entered, err := s.readMe(ctx, id)
			frame := protocol.Me{Type: protocol.FrameMe, Player: id, Name: cmp.Or(me.Name, protocol.FriendlyName(id)), Call: me.Call}
			for _, e := range entered {
				frame.Entered = append(frame.Entered, e.Tournament)
			}
			return frame, err
		}),
	}
}

// meScreenTopic has what a room's newest game did to the rating, if there is a room.
func (s *Server) meScreenTopic(id, code string, withLists bool) live.Topic {
	topic := live.Topic{
		Name: fmt.Sprint("me screen ", id, code, withLists), Hints: hub.About(id, hub.NewsForPlayer),
		Pace: live.AtOnce, Cost: limit.Light, OnePerPage: true, CountsDown: true,
	}
	if withLists {
		topic.Hints = slices.Concat(topic.Hints, hub.About(id, hub.MoveForPlayer, hub.RivalsChanged))
		topic.Pace = 10 * live.AtOnce
	}
	topic.Read = func(ctx context.Context, _ hub.Hints) (live.Reading, error) {
		me, entered, err := s.readMe(ctx, id)
		if me.Removed {
			return live.Reading{Frame: live.Same(me)}, nil
		}
		if err == nil {
			me.Search, err = s.Lobby.SearchOf(ctx, id)
		}
		if err == nil && me.Call != nil && me.Call.From != "" {
			var who player.Person
			who, err = s.People.Find(ctx, me.Call.From)
			me.Challenger = screen.Who{Name: who.Shown(), Appearance: who.Appearance()}
		}
		if err == nil && code != "" {
			me.Rating, err = rating.ChangeIn(ctx, s.Store, id, code)
		}
		if err == nil && withLists {
			me.Own, err = s.readOwnThings(ctx, id, entered)
		}
		return live.Reading{Frame: func(live.Viewer) any { return me.AsOfNow() }}, err
	}
	return topic
}

func (s *Server) readMe(ctx context.Context, id string) (screen.MeScreen, []tournament.Entered, error) {
	who, whoErr := s.People.Find(ctx, id)
	entered, enteredErr := s.Tournaments.EnteredBy(ctx, id)
	call, err := s.Calls.For(ctx, id)
	return screen.Me(who, call, entered), entered, cmp.Or(whoErr, enteredErr, err)
}

func (s *Server) readOwnThings(ctx context.Context, id string, entered []tournament.Entered) (*screen.OwnThings, error) {
	rooms, _, roomsErr := s.Lobby.RoomsOf(ctx, id, 0, ownRoomsShown)
	devices, devicesErr := s.Store.CountDevices(ctx, id)
	recoverable, err := s.Store.HasRecoveryCode(ctx, id)
	rivals, rivalsErr := s.Rivals.List(ctx, id, uuid.Max.String(), rivalsShown)
	own := &screen.OwnThings{Rivals: rivals.Rivals, Rooms: screen.OwnRoomRows(rooms, id), Tournaments: entered, Devices: devices, Recoverable: recoverable}
	return own, cmp.Or(roomsErr, devicesErr, rivalsErr, err)
}
