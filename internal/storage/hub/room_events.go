package hub

import (
	"tttd/internal/mode/quick"
	"tttd/protocol"
	"tttd/room"
)

// PublishRoomChange publishes every event that follows from a stored change to a room. isPlainMove
// says that the change touched only the board and the clocks.
func (h *Hub) PublishRoomChange(change room.Change, isPlainMove bool) {
	r := &change.Record
	publish := func(kind Kind) { h.Publish(Event{Kind: kind, Room: r.Code, Tournament: r.PartOf}) }

	if r.BotMark() != "" {
		publish(BotRoomChanged)
	}
	if isPlainMove {
		h.PublishForPlayers(Event{Kind: MoveForPlayer, Room: r.Code}, room.PeopleIn(r.Seats))
		if r.Options.Listed {
			publish(ListedRoomMoved)
		}
		if r.PartOf != "" {
			publish(MatchRoomMoved)
		}
		return
	}

	// A subscriber to RoomChanged rereads all rooms. The event has no code, so that the events of
	// any number of rooms merge into one.
	h.Publish(Event{Kind: RoomChanged})
	h.PublishForPlayers(Event{Kind: NewsForPlayer}, room.PeopleIn(r.Seats))
	if before := room.PeopleIn(change.Before.Seats); before != room.PeopleIn(r.Seats) {
		h.PublishForPlayers(Event{Kind: NewsForPlayer}, before)
	}
	if r.Options.Listed {
		publish(ListedRoomChanged)
	}
	if r.PartOf != "" {
		publish(MatchRoomChanged)
	} else if r.Mode == quick.Name && r.Status() == protocol.StatusWaiting {
		publish(QuickRoomWaits)
	}
	if change.Ended != nil {
		if pair := room.PeopleIn(change.Ended.Players); pair.O != "" && pair.X != "" && pair.O != pair.X {
			h.PublishForPlayers(Event{Kind: RivalsChanged}, pair)
		}
	}
	if change.Ended != nil && change.Ended.Rated {
		h.Publish(Event{Kind: RatedGameEnded})
	}
}

// PublishForPlayers publishes a copy of an event for the player in each seat, skipping empty seats.
func (h *Hub) PublishForPlayers(event Event, seats protocol.Sides[string]) {
	for _, id := range []string{seats.O, seats.X} {
		if id != "" {
			event.Player = id
			h.Publish(event)
		}
	}
}

// PublishRoomRelease publishes the events for a room that has just left a server's memory.
func (h *Hub) PublishRoomRelease(code string, listed bool, seats protocol.Sides[string]) {
	h.PublishForPlayers(Event{Kind: NewsForPlayer}, seats)
	h.Publish(Event{Kind: RoomChanged})
	if listed {
		h.Publish(Event{Kind: ListedRoomChanged, Room: code})
	}
}
