package bot

import (
	"math/rand/v2"
	"time"

	"tttd/internal/bots/search"
	"tttd/protocol"
	"tttd/room"
)

// hintWithin is the longest that a hint's search may take. It is short because the search holds one
// of the server's few slots for costly work (see package gate) throughout.
const hintWithin = 150 * time.Millisecond

// Hint suggests a move in a room, found by [search.Advise]. It fails with [room.ErrNotFound] for a
// closed room, [protocol.CodeForbidden] unless the room is for practice, and
// [protocol.CodeConflict] if the game is over.
func Hint(record room.Record) (protocol.Hint, error) {
	if record.Closed {
		return protocol.Hint{}, room.ErrNotFound
	}
	if !isPractice(record) {
		return protocol.Hint{}, protocol.Errorf(protocol.CodeForbidden, "hints are for a game with a bot, or on one device")
	}
	position, err := record.Position()
	if err != nil {
		return protocol.Hint{}, err
	}
	if record.Game.Result != nil {
		return protocol.Hint{}, protocol.Errorf(protocol.CodeConflict, "the game is over")
	}
	cell := search.Advise(position, time.Now().Add(hintWithin), rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return protocol.Hint{Cell: cell, Game: record.Game.Number, Ply: position.Ply()}, nil
}

// isPractice reports whether a hint would cheat nobody: the game is against a bot or on one device,
// and the room is not part of something larger, such as a tournament.
func isPractice(r room.Record) bool {
	return r.PartOf == "" && (r.BotMark() != "" || r.Options.Opponent == protocol.OpponentLocal)
}
