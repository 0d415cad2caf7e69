package store

import (
	"time"

	"tttd/protocol"
	"tttd/room"
)

// A roomRow is a [room.Change] encoded as column values. Each room builds its row on its own
// goroutine, to spare the single goroutine that writes batches.
type roomRow struct {
	code string
	// Exactly one of record and moved is set. record is the whole room as JSON. moved is the JSON
	// of [recordedMoves], for a move that changes nothing else.
	record, moved                                       string
	epoch, seq, nowMS                                   int64
	listed, played, clockRuns, isOpen, featured, hasBot bool
	status                                              protocol.Status
	mode, gameID                                        string
	// seats has the players' ids, with "" for an empty seat and for a bot's seat.
	seats protocol.Sides[string]
	// reseated and isNewGame say whether seats and gameID have changed.
	reseated, isNewGame bool
	// ended is the zero value unless the change has ended a game.
	ended gameRow
}

// A gameRow is a game that has ended. A game in play is only in its room's row.
type gameRow struct {
	id, record string
	number     int64
	players    protocol.Sides[string]
	toRate     bool
	// isEmpty is set if nobody moved in the game, which lets the game expire early. It is never set
	// for a tournament's game, as the results need every game.
	isEmpty bool
	// countsForRivals is set if two people have played the game to a result. winner is "" for a
	// draw.
	countsForRivals bool
	winner          protocol.Mark
}

func rowOf(change room.Change) roomRow {
	r := &change.Record
	row := roomRow{
		code: r.Code, epoch: change.Epoch, seq: r.Seq, nowMS: time.Now().UnixMilli(),
		listed: r.Options.Listed && !r.Closed, played: r.Played, clockRuns: change.HasDeadline,
		status: r.Status(), seats: room.PeopleIn(r.Seats), isOpen: isOpen(r),
		featured: r.Featured, hasBot: r.BotMark() != "", mode: r.Mode, gameID: r.Game.ID, isNewGame: change.NewGame,
	}
	row.reseated = row.seats != room.PeopleIn(change.Before.Seats)
	if r.Closed {
		row.status = RoomClosed
	}
	if isPlainMove(&change) {
		row.moved = movesOf(r)
		return row
	}
	if change.Ended != nil {
		row.ended = gameRowOf(*change.Ended, r.PartOf != "")
	}
	row.record = string(protocol.Encode(*r))
	return row
}

func gameRowOf(game protocol.Game, isInTournament bool) gameRow {
	hasMoves := len(game.Moves) > game.StartPly
	row := gameRow{
		id: game.GameID, record: string(protocol.Encode(game)), number: int64(game.Game), players: room.PeopleIn(game.Players),
		toRate: game.Rated, isEmpty: !hasMoves && !isInTournament,
	}
	if result := game.Result; hasMoves && result != nil && result.Reason != protocol.ReasonAborted && result.Reason != protocol.ReasonSettled {
		row.countsForRivals = canBeRival(game.Players.O) && canBeRival(game.Players.X) && row.players.O != row.players.X
		row.winner = result.Winner
	}
	return row
}

func canBeRival(who *protocol.Player) bool {
	return who != nil && !who.IsServers() && !who.Program && !protocol.IsStandIn(who.Player) && !protocol.IsMadeUp(who.Player)
}
