package lobby

import (
	"cmp"
	"context"
	"slices"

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
	all, allErr := l.Store.SeatsOf(ctx, id, max(recentRooms, skip+size+1), "")
	playing, playingErr := l.Store.SeatsOf(ctx, id, recentRooms, protocol.StatusPlaying)
	inPlay, inPlayErr := l.Store.Rooms(ctx, playing)
	var waiting []string
	for _, r := range inPlay {
		if IsTurnOf(r, id) {
			waiting = append(waiting, r.Code)
		}
	}
	codes := slices.Concat(waiting, slices.DeleteFunc(all, func(code string) bool { return slices.Contains(waiting, code) }))
	page, err = l.Store.Rooms(ctx, codes[min(skip, len(codes)):min(skip+size, len(codes))])
	return page, len(codes) > skip+size, cmp.Or(allErr, playingErr, inPlayErr, err, l.People.NameRooms(ctx, page))
}

// OwnRooms returns rooms as their player's list has them.
func (l *Lobby) OwnRooms(records []room.Record, id string) []protocol.OwnRoom {
	own := []protocol.OwnRoom{}
	for _, summary := range l.Summaries(records) {
		own = append(own, protocol.OwnRoom{RoomSummary: summary, YourTurn: summary.Turn != "" && summary.Players.Of(summary.Turn).Player == id})
	}
	return own
}
