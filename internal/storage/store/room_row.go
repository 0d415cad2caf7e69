package store

import (
	"reflect"
	"time"

	fastjson "github.com/goccy/go-json"

	"tttd/protocol"
	"tttd/room"
)

// A roomRow is a change, ready for SQL. Rooms build it on their own goroutines, to spare the one writer.
type roomRow struct {
	code string
	// One of these is set: the whole record, or the little that a move changed.
	record, moved                     string
	epoch, seq, nowMS                 int64
	listed, played, clockRuns, isOpen bool
	status                            protocol.Status
	// seats has "" for an empty seat and a bot's.
	seats    protocol.Sides[string]
	reseated bool

	// newGame and ended are empty unless a game began or ended.
	newGame       string
	newGameNumber int64
	ended         string
	endedRecord   string
	endedPlayers  protocol.Sides[string]
	toRate        bool
	// endedEmpty is set if nobody moved in it, unless it is a tournament's, whose results need every game.
	endedEmpty bool
}

func rowOf(change room.Change) roomRow {
	r := &change.Record
	row := roomRow{
		code: r.Code, epoch: change.Epoch, seq: r.Seq, nowMS: time.Now().UnixMilli(),
		listed: r.Options.Listed && !r.Closed, played: r.Played, clockRuns: change.HasDeadline,
		status: r.Status(), seats: seatColumns(r.Seats), isOpen: isOpen(r),
	}
	row.reseated = row.seats != seatColumns(change.Before.Seats)
	if r.Closed {
		row.status = RoomClosed
	}
	if isPlainMove(change) {
		row.moved = movesOf(r)
		return row
	}
	if change.NewGame {
		row.newGame, row.newGameNumber = r.Game.ID, int64(r.Game.Number)
	}
	if change.Ended != nil {
		row.ended, row.toRate = change.Ended.GameID, change.Ended.Rated
		row.endedEmpty = len(change.Ended.Moves) <= change.Ended.StartPly && r.PartOf == ""
		row.endedPlayers = seatColumns(change.Ended.Players)
		row.endedRecord = string(protocol.Encode(change.Ended))
	}
	row.record = string(protocol.Encode(*r))
	return row
}

// isPlainMove reports whether a change adds a move, and touches nothing but what [recordedMoves] has.
func isPlainMove(change room.Change) bool {
	before, after := change.Before, change.Record
	if len(after.Game.Moves) != len(before.Game.Moves)+1 || len(after.Game.TurnsMS) < len(before.Game.TurnsMS) ||
		change.HasDeadline != change.HadDeadline || after.ClockRuns() != before.ClockRuns() {
		return false
	}
	before.Seq, before.Game.Moves, before.Game.TurnsMS = after.Seq, after.Game.Moves, after.Game.TurnsMS
	before.Game.LeftMS, before.Game.MovedS, before.CountdownMS = after.Game.LeftMS, after.Game.MovedS, after.CountdownMS
	return reflect.DeepEqual(&before, &after)
}

// recordedMoves is the part of a [room.Record] that a move changes, under the same keys.
type recordedMoves struct {
	Seq         int64 `json:"seq"`
	CountdownMS int64 `json:"countdown_ms"`
	Game        struct {
		Moves   []int                 `json:"moves"`
		TurnsMS []int64               `json:"turns_ms,omitempty"`
		LeftMS  protocol.Sides[int64] `json:"left_ms"`
		MovedS  int64                 `json:"moved_s,omitempty"`
	} `json:"game"`
}

func movesOf(r *room.Record) string {
	moved := recordedMoves{Seq: r.Seq, CountdownMS: r.CountdownMS}
	moved.Game.Moves, moved.Game.TurnsMS, moved.Game.LeftMS = r.Game.Moves, r.Game.TurnsMS, r.Game.LeftMS
	moved.Game.MovedS = r.Game.MovedS
	text, _ := fastjson.Marshal(&moved) // JSON can hold every field
	return string(text)
}
