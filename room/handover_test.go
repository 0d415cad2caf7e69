package room_test

import (
	"fmt"
	"testing"

	"tttd/protocol"
)

func TestANewcomerInheritsNeitherTheResultNorTheScore(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		tb.play(ana, bo, 0, 3, 1, 4, 2)
		ana.must(command(protocol.CommandStand))
		ana.must(command(protocol.CommandSit))
		equal(tb, field(bo.state(), "seats", "O", "newcomer"), "null")
		equal(tb, bo.state().Score, protocol.Score{O: 1})

		ana.must(command(protocol.CommandStand))
		cy := tb.join("Cy")
		equal(tb, field(cy.state(), "seats", "O", "newcomer"), "true")
		equal(tb, field(cy.state(), "seats", "X", "newcomer"), "null")
		equal(tb, cy.state().Score, protocol.Score{})

		cy.must(command(protocol.CommandReset))
		cy.must(command(protocol.CommandResign))
		equal(tb, field(cy.state(), "seats", "O", "newcomer"), "null")
		equal(tb, cy.state().Score, protocol.Score{X: 1})
	})
}

func TestAScoreBelongsToItsPair(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		send := func(who *visitor, kinds ...protocol.CommandType) {
			for _, kind := range kinds {
				who.must(command(kind))
			}
		}
		send(bo, protocol.CommandResign, protocol.CommandReset, protocol.CommandResign, protocol.CommandReset, protocol.CommandStand)
		send(tb.join("Cy"), protocol.CommandAbort, protocol.CommandStand)
		send(bo, protocol.CommandSit)
		equal(tb, ana.state().Score, protocol.Score{O: 2})

		send(bo, protocol.CommandStand)
		send(ana, protocol.CommandReset, protocol.CommandCallBot, protocol.CommandResign)
		equal(tb, ana.state().Score, protocol.Score{X: 1})
		send(ana, protocol.CommandFreeSeat, protocol.CommandStand)
		send(bo, protocol.CommandSit)
		send(ana, protocol.CommandSit)
		equal(tb, ana.marks(), "X")
		equal(tb, ana.state().Score, protocol.Score{X: 2})
	})
}

func TestAGameRecordsWhoMadeTheMovesOfASeatThatChangedHands(t *testing.T) {
	handover := func(name string, ply int) string {
		return fmt.Sprintf(`[{"from":{"name":"","player":%q},"mark":"O","ply":%d}]`, playerOf(name).Player, ply)
	}
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		tb.play(ana, bo, 0, 3, 1, 4)
		for range 3 {
			ana.must(command(protocol.CommandStand))
			ana.must(command(protocol.CommandSit))
		}
		ana.must(command(protocol.CommandStand))
		tb.join("Di").must(command(protocol.CommandStand)) // with no move
		cy := tb.join("Cy")
		cy.must(askTakeback)
		bo.must(acceptTakeback)
		tb.play(cy, bo, 2, 4, 1)
		equal(tb, field(tb.store.endedGames()[0], "handovers"), handover("Ana", 2))
	})
}
