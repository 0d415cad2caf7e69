package store

import (
	"bytes"
	"slices"

	fastjson "github.com/goccy/go-json"

	"tttd/protocol"
	"tttd/room"
)

// Most changes are plain moves, which touch only the moves and the clocks. For a plain move the
// store writes only those fields, to the column "moved", and readers decode that column over the
// room's record. Writing the whole record costs 6% more CPU a move.

// isPlainMove reports whether a change adds a move, and touches only what [recordedMoves] has.
func isPlainMove(change *room.Change) bool {
	before, after := &change.Before, &change.Record
	return len(after.Game.Moves) == len(before.Game.Moves)+1 && len(after.Game.TurnsMS) >= len(before.Game.TurnsMS) &&
		change.HasDeadline == change.HadDeadline && after.ClockRuns() == before.ClockRuns() &&
		isSameRoom(before, after) && isSameGame(&before.Game, &after.Game)
}

// isSameRoom and isSameGame compare every field except those in [recordedMoves], which an ordinary
// move changes. They name each field, as [reflect.DeepEqual] on whole records costs 4% more CPU a
// move. A test fails if a field is missing.
func isSameRoom(a, b *room.Record) bool {
	return a.Code == b.Code && a.Options == b.Options && a.Mode == b.Mode && bytes.Equal(a.ModeState, b.ModeState) &&
		a.PartOf == b.PartOf && a.NamedIn == b.NamedIn && a.Featured == b.Featured && a.Paused == b.Paused &&
		a.Seats == b.Seats && a.LastTaken == b.LastTaken && a.Awaited == b.Awaited && a.Unseen == b.Unseen && a.Absent == b.Absent &&
		a.Finishers == b.Finishers && slices.Equal(a.Scores, b.Scores) &&
		a.Openings.At == b.Openings.At && slices.EqualFunc(a.Openings.Own, b.Openings.Own, slices.Equal) &&
		a.Previous == b.Previous && a.Offer == b.Offer && a.Played == b.Played && a.Closed == b.Closed
}

func isSameGame(a, b *room.GameRecord) bool {
	return a.ID == b.ID && a.Number == b.Number && a.First == b.First && a.Result == b.Result &&
		a.StartedMS == b.StartedMS && a.StartPly == b.StartPly && a.Takebacks == b.Takebacks &&
		slices.Equal(a.Refusals, b.Refusals) && slices.Equal(a.Handovers, b.Handovers)
}

// recordedMoves is the part of a [room.Record] that an ordinary move changes, chiefly the moves and
// the clocks, under the record's own JSON keys.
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
