package room_test

import (
	"fmt"
	"testing"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
)

func TestANewcomerInheritsNeitherTheResultNorTheScore(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Play(ana, bo, 0, 3, 1, 4, 2)
		ana.Must(roomtest.Command(protocol.CommandStand))
		ana.Must(roomtest.Command(protocol.CommandSit))
		roomtest.Equal(tb, roomtest.Field(bo.State(), "seats", "O", "newcomer"), "null")
		roomtest.Equal(tb, bo.State().Score, protocol.Score{O: 1})

		ana.Must(roomtest.Command(protocol.CommandStand))
		cy := tb.Join("Cy")
		roomtest.Equal(tb, roomtest.Field(cy.State(), "seats", "O", "newcomer"), "true")
		roomtest.Equal(tb, roomtest.Field(cy.State(), "seats", "X", "newcomer"), "null")
		roomtest.Equal(tb, cy.State().Score, protocol.Score{})

		cy.Must(roomtest.Command(protocol.CommandReset))
		cy.Must(roomtest.Command(protocol.CommandResign))
		roomtest.Equal(tb, roomtest.Field(cy.State(), "seats", "O", "newcomer"), "null")
		roomtest.Equal(tb, cy.State().Score, protocol.Score{X: 1})
	})
}

func TestAScoreBelongsToItsPair(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		send := func(who *roomtest.Visitor, kinds ...protocol.CommandType) {
			for _, kind := range kinds {
				who.Must(roomtest.Command(kind))
			}
		}
		send(bo, protocol.CommandResign, protocol.CommandReset, protocol.CommandResign, protocol.CommandReset, protocol.CommandStand)
		send(tb.Join("Cy"), protocol.CommandAbort, protocol.CommandStand)
		send(bo, protocol.CommandSit)
		roomtest.Equal(tb, ana.State().Score, protocol.Score{O: 2})

		send(bo, protocol.CommandStand)
		send(ana, protocol.CommandReset, protocol.CommandCallBot, protocol.CommandResign)
		roomtest.Equal(tb, ana.State().Score, protocol.Score{X: 1})
		send(ana, protocol.CommandFreeSeat, protocol.CommandStand)
		send(bo, protocol.CommandSit)
		send(ana, protocol.CommandSit)
		roomtest.Equal(tb, ana.HeldMarks(), "X")
		roomtest.Equal(tb, ana.State().Score, protocol.Score{X: 2})
	})
}

func TestAGameRecordsWhoMadeTheMovesOfASeatThatChangedHands(t *testing.T) {
	handover := func(name string, ply int) string {
		return fmt.Sprintf(`[{"from":{"name":"","player":%q},"mark":"O","ply":%d}]`, roomtest.PlayerOf(name).Player, ply)
	}
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Play(ana, bo, 0, 3, 1, 4)
		for range 3 {
			ana.Must(roomtest.Command(protocol.CommandStand))
			ana.Must(roomtest.Command(protocol.CommandSit))
		}
		ana.Must(roomtest.Command(protocol.CommandStand))
		tb.Join("Di").Must(roomtest.Command(protocol.CommandStand)) // with no move
		cy := tb.Join("Cy")
		cy.Must(askTakeback)
		bo.Must(acceptTakeback)
		tb.Play(cy, bo, 2, 4, 1)
		roomtest.Equal(tb, roomtest.Field(tb.Store.EndedGames()[0], "handovers"), handover("Ana", 2))
	})
}
