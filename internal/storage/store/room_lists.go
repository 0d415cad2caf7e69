package store

import (
	"context"
	"slices"

	"tttd/room"
)

// listRooms returns the rooms that some SQL clauses select. It leaves out rooms that cannot be
// read, so that one damaged room does not fail a whole list.
func (s RoomStore) listRooms(ctx context.Context, condition string, args ...any) ([]room.Record, error) {
	found, err := read(ctx, s.database, scanRoom, selectRooms+condition, args...)
	records := make([]room.Record, 0, len(found))
	for _, stored := range found {
		if record, err := s.decodeRoom(stored); err == nil {
			records = append(records, record)
		}
	}
	return records, err
}

// ListedRooms returns a page of listed rooms, newest first. after is the code of the previous
// page's last room, or "" for the first page. next is the value of after for the next page, or ""
// if there are no more rooms.
func (s RoomStore) ListedRooms(ctx context.Context, after string, size int) (records []room.Record, next string, err error) {
	condition, args := `listed`, []any{size + 1}
	if after != "" {
		condition += ` AND (created_ms, code) < (SELECT created_ms, code FROM rooms WHERE code = $2)`
		args = append(args, after)
	}
	const newestFirst = ` ORDER BY created_ms DESC, code DESC`
	codes, err := read(ctx, s.database, scanValue[string], `SELECT code FROM rooms WHERE `+condition+newestFirst+` LIMIT $1`, args...)
	if err != nil {
		return nil, "", err
	}
	if len(codes) > size {
		codes, next = codes[:size], codes[size-1]
	}
	records, err = s.Rooms(ctx, codes)
	return records, next, err
}

// Rooms returns some rooms as last stored, in the order of the codes. It leaves out rooms that do
// not exist or cannot be read.
func (s RoomStore) Rooms(ctx context.Context, codes []string) ([]room.Record, error) {
	if len(codes) == 0 {
		return nil, nil
	}
	records, err := s.listRooms(ctx, `WHERE code IN (`+placeholders(1, len(codes))+`)`, arguments(codes)...)
	place := make(map[string]int, len(codes))
	for i, code := range codes {
		place[code] = i
	}
	slices.SortFunc(records, func(a, b room.Record) int { return place[a.Code] - place[b.Code] })
	return records, err
}

// RoomsInUse returns the rooms that any server has in memory, newest first.
func (s RoomStore) RoomsInUse(ctx context.Context, limit int) ([]room.Record, error) {
	// The "+ 0" rules out the index on created_ms, so that the search starts from the few rooms in
	// use, and not from every room ever made.
	return s.listRooms(ctx, `WHERE owner <> '' AND `+s.inMemory+` ORDER BY created_ms + 0 DESC, code LIMIT $1`, limit)
}

// LobbyRooms returns the listed rooms in memory in which a person has a seat: featured rooms first,
// and then the newest. Above the limit, rooms whose game is over are left out first.
func (s RoomStore) LobbyRooms(ctx context.Context, limit int) ([]room.Record, error) {
	const featuredFirst = `ORDER BY featured DESC, `
	return s.listRooms(ctx, `WHERE code IN (SELECT code FROM rooms WHERE owner <> '' AND `+s.inMemory+`
		AND (listed OR FALSE) AND coalesce(player_o, player_x) IS NOT NULL `+featuredFirst+`status = 'finished', created_ms + 0 DESC LIMIT $1)
		`+featuredFirst+`created_ms DESC, code`, limit)
}

// RoomsHere returns the codes of the rooms that this server has in memory.
func (s RoomStore) RoomsHere(ctx context.Context) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT code FROM rooms WHERE owner <> '' AND owner = $1`, s.node)
}

// BotRoomsHere returns the rooms with a bot that this server has in memory.
func (s RoomStore) BotRoomsHere(ctx context.Context) ([]room.Record, error) {
	return s.listRooms(ctx, `WHERE owner <> '' AND owner = $1 AND has_bot`, s.node)
}

// WaitingRoomsInUse returns the rooms of a mode that are in memory, on any server, and whose game
// has not begun.
func (s RoomStore) WaitingRoomsInUse(ctx context.Context, mode string) ([]room.Record, error) {
	return s.listRooms(ctx, `WHERE owner <> '' AND `+s.inMemory+` AND status = 'waiting' AND mode = $1`, mode)
}

// OrphanedDeadlines returns the codes of the rooms that have a deadline, but that no server has in
// memory. Such a room must be loaded for its deadline to take effect.
func (s RoomStore) OrphanedDeadlines(ctx context.Context) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT code FROM rooms WHERE clock_runs AND NOT `+s.inMemory)
}
