package lobby

import (
	"context"
	"slices"

	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

// recentRooms is how many of a player's rooms are searched for their turn, so that the cost does not grow with their history.
const recentRooms = 200

// IsTurnOf reports whether a room waits for a player's move.
func IsTurnOf(r room.Record, id string) bool {
	return r.Turn() != "" && r.Seats.Of(r.Turn()).Player == id
}

// RoomsOf returns a page of a player's rooms: those in which it is their turn, and then the last to be opened first.
func (l *Lobby) RoomsOf(ctx context.Context, id string, skip, size int) (page []room.Record, more bool, err error) {
	seats, err := l.Store.SeatsOf(ctx, id, max(recentRooms, skip+size+1))
	if err != nil {
		return nil, false, err
	}
	inPlay, err := l.inPlayAmong(ctx, seats[:min(len(seats), recentRooms)])
	if err != nil {
		return nil, false, err
	}
	var waiting, others []string
	for _, seat := range seats {
		if r, found := inPlay[seat.Room]; found && IsTurnOf(r, id) {
			waiting = append(waiting, seat.Room)
		} else {
			others = append(others, seat.Room)
		}
	}
	codes := slices.Concat(waiting, others)[min(skip, len(seats)):min(skip+size, len(seats))]
	page, err = l.Store.Rooms(ctx, codes)
	if err != nil {
		return nil, false, err
	}
	slices.SortFunc(page, func(a, b room.Record) int { return slices.Index(codes, a.Code) - slices.Index(codes, b.Code) })
	return page, len(seats) > skip+size, l.People.NameRooms(ctx, page)
}

func (l *Lobby) inPlayAmong(ctx context.Context, seats []store.Seat) (map[string]room.Record, error) {
	var codes []string
	for _, seat := range seats {
		if seat.Status == protocol.StatusPlaying {
			codes = append(codes, seat.Room)
		}
	}
	records, err := l.Store.Rooms(ctx, codes)
	byCode := map[string]room.Record{}
	for _, r := range records {
		byCode[r.Code] = r
	}
	return byCode, err
}

// OwnRooms returns rooms as their player's list has them.
func (l *Lobby) OwnRooms(records []room.Record, id string) []protocol.OwnRoom {
	own := []protocol.OwnRoom{}
	for _, summary := range l.Summaries(records) {
		own = append(own, protocol.OwnRoom{RoomSummary: summary, YourTurn: summary.Turn != "" && summary.Players.Of(summary.Turn).Player == id})
	}
	return own
}
