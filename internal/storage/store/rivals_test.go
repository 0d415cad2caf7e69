package store

import (
	"fmt"
	"sync"
	"testing"

	"tttd/protocol"
	"tttd/room"
)

func TestRivalsAreCountedWithTheirGamesEvenSeveralInOneBatch(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		ana, bo := &protocol.Player{Player: "ana"}, &protocol.Player{Player: "bo"}
		var committing sync.WaitGroup
		for i := range 24 {
			record, epoch, _ := f.Claim(f.Context(), f.create(protocol.Options{}))
			record.Seq++
			result := []protocol.Result{{Winner: protocol.O}, {Winner: protocol.O}, {}, {Reason: protocol.ReasonAborted}}[i%4]
			game := protocol.Game{GameID: record.Game.ID, Moves: []int{4}, Result: &result, Players: protocol.Sides[*protocol.Player]{O: ana, X: bo}}
			if i == 0 {
				game.Players.O, game.Players.X = bo, ana
			}
			committing.Go(func() { is(f, f.Commit(f.Context(), room.Change{Epoch: epoch, Record: record, Ended: &game}), nil) })
		}
		committing.Wait()
		hers, his := must(f.Rivalry(f.Context(), "ana", "bo")), must(f.Rivalry(f.Context(), "bo", "ana"))
		if got := fmt.Sprint(hers.Wins, hers.Draws, hers.Losses, his.Wins, his.Draws, his.Losses); got != "11 6 1 1 6 11" {
			f.Errorf("got the records %s", got)
		}
	})
}
