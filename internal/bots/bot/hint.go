package bot

import (
	"math/rand/v2"
	"time"

	"tttd/internal/bots/search"
	"tttd/protocol"
	"tttd/room"
)

// hintWithin is how long a hint searches. It is short because the search keeps its place at the gate throughout.
const hintWithin = 150 * time.Millisecond

// Hint returns the hard bot's move in a room in which that cheats nobody.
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
	cell := search.Choose(position, protocol.Hard, time.Now().Add(hintWithin), rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return protocol.Hint{Cell: cell, Game: record.Game.Number, Ply: position.Ply()}, nil
}

func isPractice(r room.Record) bool {
	return r.PartOf == "" && (r.BotMark() != "" || r.Options.Opponent == protocol.OpponentLocal)
}
