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
		equal(tb, field(bo.state(), "seats", "O", "newcomer")+field(bo.state(), "pair_score"), "nullnull")

		ana.must(command(protocol.CommandStand))
		cy := tb.join("Cy")
		equal(tb, field(cy.state(), "seats", "O", "newcomer"), "true")
		equal(tb, field(cy.state(), "seats", "X", "newcomer"), "null")
		equal(tb, field(cy.state(), "pair_score"), `{"O":0,"X":0,"draws":0}`)

		cy.must(command(protocol.CommandReset))
		cy.must(command(protocol.CommandResign))
		equal(tb, field(cy.state(), "seats", "O", "newcomer"), "null")
		equal(tb, field(cy.state(), "pair_score"), `{"O":0,"X":1,"draws":0}`)
		equal(tb, cy.state().Score, protocol.Score{O: 1, X: 1})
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
