package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"tttd/internal/search"
	"tttd/protocol"
	"tttd/room"
)

// hintsAtOnce bounds the pool's queue. It is enough for a class.
const hintsAtOnce = 64

// Hint returns the hard bot's move in a room in which that cheats nobody.
func (a *Analyst) Hint(ctx context.Context, record room.Record) (protocol.Hint, error) {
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
	cell, err := searchOnce(ctx, a, func(deadline time.Time, random *rand.Rand) int {
		return search.Choose(position, protocol.Hard, deadline, random)
	})
	return protocol.Hint{Cell: cell, Game: record.Game.Number, Ply: position.Ply()}, err
}

// searchOnce fails with rate_limited if too many are waiting.
func searchOnce[T any](ctx context.Context, a *Analyst, find func(deadline time.Time, random *rand.Rand) T) (none T, err error) {
	select {
	case a.hints <- struct{}{}:
	default:
		return none, &protocol.Error{
			Code: protocol.CodeRateLimited, Message: "too many hints are being asked for; try again shortly", RetryMS: answerWithin.Milliseconds(),
		}
	}
	found := make(chan T, 1)
	a.pool.submit(task{time.Now().Add(answerWithin), func(deadline time.Time, random *rand.Rand) {
		defer func() { <-a.hints }()
		found <- find(deadline, random)
	}})
	select {
	case answer := <-found:
		return answer, nil
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func isPractice(r room.Record) bool {
	return r.PartOf == "" && (r.BotMark() != "" || r.Options.Opponent == protocol.OpponentLocal)
}
