package hub

import (
	"tttd/internal/mode/quick"
	"tttd/protocol"
	"tttd/room"
)

// PublishRoomChange wakes whoever depends on a room, after a change to it has been stored.
// A plain move has changed only the board and the clocks.
func (h *Hub) PublishRoomChange(change room.Change, isPlainMove bool) {
	r := &change.Record
	publish := func(kind Kind) { h.Publish(Hint{Kind: kind, Room: r.Code, Tournament: r.PartOf}) }

	if r.BotMark() != "" {
		publish(BotRoomChanged)
	}
	if isPlainMove {
		h.PublishForPlayers(Hint{Kind: MoveForPlayer, Room: r.Code}, room.PeopleIn(r.Seats))
		if r.Options.Listed {
			publish(ListedRoomMoved)
		}
		if r.PartOf != "" {
			publish(MatchRoomMoved)
		}
		return
	}

	// Whoever follows every room reads them all, so one hint with no code does for any number.
	h.Publish(Hint{Kind: RoomChanged})
	h.PublishForPlayers(Hint{Kind: NewsForPlayer}, room.PeopleIn(r.Seats))
	if before := room.PeopleIn(change.Before.Seats); before != room.PeopleIn(r.Seats) {
		h.PublishForPlayers(Hint{Kind: NewsForPlayer}, before)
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
			h.PublishForPlayers(Hint{Kind: RivalsChanged}, pair)
		}
	}
	if change.Ended != nil && change.Ended.Rated {
		h.Publish(Hint{Kind: RatedGameEnded})
	}
}

// PublishForPlayers publishes a hint once for each of two players.
func (h *Hub) PublishForPlayers(hint Hint, seats protocol.Sides[string]) {
	for _, id := range []string{seats.O, seats.X} {
		if id != "" {
			hint.Player = id
			h.Publish(hint)
		}
	}
}

// PublishRoomRelease wakes whoever shows a room that has just left a server's memory.
func (h *Hub) PublishRoomRelease(code string, listed bool, seats protocol.Sides[string]) {
	h.PublishForPlayers(Hint{Kind: NewsForPlayer}, seats)
	h.Publish(Hint{Kind: RoomChanged})
	if listed {
		h.Publish(Hint{Kind: ListedRoomChanged, Room: code})
	}
}
