package store

import (
	"tttd/internal/mode/quick"
	"tttd/internal/storage/hub"
	"tttd/protocol"
	"tttd/room"
)

// hintAtRoom publishes the hints for a change that has been stored.
func (s *Store) hintAtRoom(change room.Change, isPlainMove bool) {
	r := &change.Record
	publish := func(kind hub.Kind) { s.hub.Publish(hub.Hint{Kind: kind, Room: r.Code, Tournament: r.PartOf}) }

	if r.BotMark() != "" {
		publish(hub.BotRoomChanged)
	}
	if isPlainMove {
		s.hintAtPlayers(hub.Hint{Kind: hub.MoveForPlayer, Room: r.Code}, seatColumns(r.Seats))
		if r.Options.Listed {
			publish(hub.ListedRoomMoved)
		}
		if r.PartOf != "" {
			publish(hub.MatchRoomMoved)
		}
		return
	}

	// Whoever follows every room reads them all, so one hint with no code does for any number.
	s.hub.Publish(hub.Hint{Kind: hub.RoomChanged})
	s.hintAtPlayers(hub.Hint{Kind: hub.NewsForPlayer}, seatColumns(r.Seats))
	if before := seatColumns(change.Before.Seats); before != seatColumns(r.Seats) {
		s.hintAtPlayers(hub.Hint{Kind: hub.NewsForPlayer}, before)
	}
	if r.Options.Listed {
		publish(hub.ListedRoomChanged)
	}
	if r.PartOf != "" {
		publish(hub.MatchRoomChanged)
	} else if r.Mode == quick.Name && r.Status() == protocol.StatusWaiting {
		publish(hub.QuickRoomWaits)
	}
	if change.Ended != nil {
		if pair := seatColumns(change.Ended.Players); pair.O != "" && pair.X != "" && pair.O != pair.X {
			s.hub.Publish(hub.Hint{Kind: hub.PairsGameEnded})
		}
	}
	if change.Ended != nil && change.Ended.Rated {
		s.hub.Publish(hub.Hint{Kind: hub.RatedGameEnded})
	}
}

// hintAtPlayers publishes a hint once for each of two players.
func (s *Store) hintAtPlayers(hint hub.Hint, seats protocol.Sides[string]) {
	for _, id := range []string{seats.O, seats.X} {
		if id != "" {
			hint.Player = id
			s.hub.Publish(hint)
		}
	}
}

func (s *Store) hintAtRelease(code string, listed bool, seats protocol.Sides[string]) {
	s.hintAtPlayers(hub.Hint{Kind: hub.NewsForPlayer}, seats)
	s.hub.Publish(hub.Hint{Kind: hub.RoomChanged})
	if listed {
		s.hub.Publish(hub.Hint{Kind: hub.ListedRoomChanged, Room: code})
	}
}
