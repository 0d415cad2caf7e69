package lobby

import (
	"context"
	"slices"

	"tttd/internal/mode/quick"
	"tttd/internal/views/call"
	"tttd/protocol"
	"tttd/room"
)

// IsTurnOf reports whether a room waits for a player's move.
func IsTurnOf(r room.Record, id string) bool {
	return r.Turn() != "" && r.Seats.Of(r.Turn()).Player == id
}

// OpenRooms returns the rooms that a player's home page lists, in this order: rooms with a call for
// the player, games in play against people, games on one device or against a bot, and rooms that
// wait for an opponent. A quick match that has not begun is left out, as the page that is searching
// shows it.
func OpenRooms(agenda call.Agenda) []room.Record {
	var calling, playing, practice, waiting []room.Record
	isListed := map[string]bool{}
	add := func(list *[]room.Record, r room.Record) {
		if !isListed[r.Code] && !quick.IsSeeking(r) {
			*list, isListed[r.Code] = append(*list, r), true
		}
	}
	for _, c := range agenda.Calls {
		add(&calling, c.Record)
	}
	for _, r := range agenda.Unfinished {
		switch {
		case r.Status() != protocol.StatusPlaying:
			add(&waiting, r)
		case r.BotMark() != "" || r.Options.Opponent == protocol.OpponentLocal:
			add(&practice, r)
		default:
			add(&playing, r)
		}
	}
	return slices.Concat(calling, playing, practice, waiting)
}

// RoomsOf returns a page of all a player's rooms: first the rooms in which it is the player's turn,
// and then the most recently opened. more says that there is another page.
func (l *Lobby) RoomsOf(ctx context.Context, id string, agenda call.Agenda, skip, size int) (page []room.Record, more bool, err error) {
	var codes []string
	isTheirTurn := map[string]bool{}
	for _, r := range agenda.Unfinished {
		if IsTurnOf(r, id) {
			codes, isTheirTurn[r.Code] = append(codes, r.Code), true
		}
	}
	opened, err := l.Store.RoomCodesOf(ctx, id, skip+size+1)
	if err != nil {
		return nil, false, err
	}
	codes = append(codes, slices.DeleteFunc(opened, func(code string) bool { return isTheirTurn[code] })...)
	page, err = l.Store.Rooms(ctx, codes[min(skip, len(codes)):min(skip+size, len(codes))])
	if err != nil {
		return nil, false, err
	}
	return page, len(codes) > skip+size, l.People.NameRooms(ctx, page)
}

// OwnRooms returns the summaries of a player's rooms, each marked if it is that player's turn.
func (l *Lobby) OwnRooms(records []room.Record, id string) []protocol.OwnRoom {
	own := []protocol.OwnRoom{}
	for _, summary := range l.Summaries(records) {
		own = append(own, protocol.OwnRoom{RoomSummary: summary, YourTurn: summary.Turn != "" && summary.Players.Of(summary.Turn).Player == id})
	}
	return own
}
