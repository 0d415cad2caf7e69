package rival

import (
	"context"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// Counting shares the store's writer with moves, so it takes short turns.
const gamesAtOnce, restBetween = 200, 250 * time.Millisecond

// Count adds each ended game to its pair's record, until the context ends.
func (s *Rivals) Count(ctx context.Context, hints *hub.Hub) {
	hints.Follow(ctx, "count rivals' games", hub.All(hub.PairsGameEnded), func(ctx context.Context, _ hub.Hints) (time.Duration, error) {
		games, err := s.Store.GamesToCount(ctx, gamesAtOnce)
		if len(games) == 0 {
			return hub.Never, err
		}
		worth := map[string][]store.Rivalry{}
		for _, game := range games {
			worth[game.GameID] = worthOf(game)
		}
		err = s.Store.CountGames(ctx, worth)
		if len(games) < gamesAtOnce {
			hub.Pause(ctx, restBetween)
		}
		return 0, err
	})
}

// worthOf is nothing unless two people have played a game to a result.
func worthOf(game protocol.Game) (sides []store.Rivalry) {
	result := game.Result
	if result == nil || len(game.Moves) <= game.StartPly || result.Reason == protocol.ReasonAborted || result.Reason == protocol.ReasonSettled {
		return nil
	}
	for _, mark := range protocol.Marks {
		who, other := game.Players.Of(mark), game.Players.Of(mark.Other())
		if who == nil || other == nil || who.Program || player.IsStandIn(who.Player) {
			return nil
		}
		side := store.Rivalry{Player: who.Player, Rival: other.Player}
		switch result.Winner {
		case mark:
			side.Wins = 1
		case "":
			side.Draws = 1
		default:
			side.Losses = 1
		}
		sides = append(sides, side)
	}
	return sides
}
