package mode_test

import (
	"fmt"
	"testing"
	"time"

	"tttd/engine"
	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

const voteTime = 10 * time.Second

var againstCrowd = protocol.Options{Opponent: protocol.OpponentCrowd}

func vote(v *roomtest.Visitor, cell int) { v.Must(v.State().Vote(cell)) }

func tally(v *roomtest.Visitor) string {
	time.Sleep(400 * time.Millisecond)
	tallies := roomtest.FramesOf[protocol.Votes](v)
	return fmt.Sprint(tallies[len(tallies)-1].Votes)
}

func TestTheCrowdPlaysTheMostWantedCellWhenTimeIsUp(t *testing.T) {
	roomtest.AtTable(t, againstCrowd, func(tb *roomtest.Table) {
		ana, bo, bosLaptop, cy, di := tb.Join("Ana"), tb.Join("Bo"), tb.Join("Bo"), tb.Watch("Cy"), tb.Watch("Di")
		tb.Watch("Undecided")
		ana.Must(roomtest.Move(4))
		seq := ana.State().Seq
		vote(bo, 0)
		vote(bosLaptop, 1)
		vote(cy, 2)
		vote(cy, 8)
		vote(di, 8)
		di.Leave()
		roomtest.Equal(t, tally(cy), "[{8 2} {1 1}]")
		roomtest.Equal(t, roomtest.FramesOf[protocol.Voted](bo)[1].Cell, 1)
		roomtest.Equal(t, roomtest.FramesOf[protocol.Voted](tb.Watch("Cy"))[0].Cell, 8)
		time.Sleep(voteTime - time.Second)
		roomtest.Equal(t, ana.State().Seq, seq)
		time.Sleep(time.Second)
		roomtest.Equal(t, ana.State().Board, "....O...X")
	})
}

func TestTheMoveComesSoonerOnceEveryoneThereHasVoted(t *testing.T) {
	roomtest.AtTable(t, againstCrowd, func(tb *roomtest.Table) {
		ana, bo, leaver := tb.Join("Ana"), tb.Watch("Bo"), tb.Watch("Cy")
		tb.Watch("Ana")
		wall := tb.MustEnter(room.Guest{Observe: true})
		ana.Must(roomtest.Move(4))
		wall.Gets(protocol.CodeForbidden, wall.State().Vote(0))
		vote(bo, 0)
		time.Sleep(time.Second)
		roomtest.Equal(t, ana.State().Ply, 1)
		leaver.Leave()
		time.Sleep(time.Second)
		roomtest.Equal(t, ana.State().Board, "X...O....")
	})
}

func TestWithNoVotesTheCrowdGetsMoreTimeAndACrashLosesOnlyTheOpenVote(t *testing.T) {
	roomtest.AtTable(t, againstCrowd, func(tb *roomtest.Table) {
		ana, bo := tb.Join("Ana"), tb.Watch("Bo")
		tb.Watch("Cy")
		ana.Must(roomtest.Move(4))
		time.Sleep(5*voteTime + time.Second)
		vote(bo, 0)
		tb.Rooms.Unload()

		bo = tb.Watch("Bo")
		roomtest.Equal(t, tally(bo)+bo.State().Board, "[]....O....")
		vote(bo, 1)
		time.Sleep(2 * time.Second)
		roomtest.Equal(t, bo.State().Ply, 1) // Cy may be on the way back
		time.Sleep(time.Second)
		roomtest.Equal(t, bo.State().Board, ".X..O....")
	})
}

func TestATieIsDrawnByLot(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Opponent: protocol.OpponentCrowd, OpponentOpens: true}, func(tb *roomtest.Table) {
		ana, bo, cy, drawn := tb.Join("Ana"), tb.Watch("Bo"), tb.Watch("Cy"), map[int]bool{}
		for range 64 {
			vote(bo, 0)
			vote(cy, 8)
			time.Sleep(time.Second)
			drawn[*ana.State().Last] = true
			ana.Must(roomtest.Typed(`{"type":"reset","options":{"first":"O"}}`))
		}
		roomtest.Equal(t, ana.State().Score.O, 64) // a restart in mid-game resigns
		roomtest.Equal(t, fmt.Sprint(drawn), "map[0:true 8:true]")
	})
}

func TestAVoteThatCannotBeHadIsRefused(t *testing.T) {
	vote := func(fields string) protocol.Command { return roomtest.Typed(`{"type":"vote"` + fields + `}`) }
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) { tb.Watch("Bo").Gets(protocol.CodeForbidden, vote(`,"cell":0`)) })
	roomtest.AtTable(t, protocol.Options{Opponent: protocol.OpponentCrowd, Variant: protocol.Ultimate}, func(tb *roomtest.Table) {
		bo := tb.Watch("Bo")
		bo.Gets(protocol.CodeNotStarted, vote(`,"cell":0`))
		ana := tb.Join("Ana")
		bo.Gets(protocol.CodeNotYourTurn, vote(`,"cell":0`))
		ana.Must(roomtest.Move(0))
		for fields, code := range map[string]protocol.Code{
			``: protocol.CodeBadCell, `,"cell":81`: protocol.CodeBadCell, `,"cell":0`: protocol.CodeCellTaken, `,"cell":80`: protocol.CodeIllegalMove,
			`,"cell":1,"ply":0`: protocol.CodeStale, `,"cell":1,"game":2`: protocol.CodeStale,
		} {
			bo.Gets(code, vote(fields))
		}
		bo.Gets(protocol.CodeNotSeated, roomtest.Move(1))
		tb.Watch("Ana").Gets(protocol.CodeForbidden, vote(`,"cell":1`))
		ana.Gets(protocol.CodeForbidden, roomtest.About(protocol.CommandOffer, protocol.OfferTakeback))
		ana.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandFreeSeat))
		ana.Must(roomtest.Command(protocol.CommandResign))
		bo.Gets(protocol.CodeGameOver, vote(`,"cell":1`))
	})
}

func TestTheCrowdPlaysEveryVariant(t *testing.T) {
	for _, variant := range engine.Variants() {
		options := protocol.Options{Opponent: protocol.OpponentCrowd, Variant: protocol.Variant(variant)}
		if variant == "custom" {
			options.Width, options.Height, options.K = 4, 4, 3
		}
		roomtest.AtTable(t, options, func(tb *roomtest.Table) {
			ana, bo := tb.Join("Ana"), tb.Watch("Bo")
			for s := ana.State(); s.Result == nil; s = ana.State() {
				if s.Turn == protocol.O {
					ana.Must(s.Move(s.Legal[0]))
				} else {
					vote(bo, s.Legal[len(s.Legal)-1])
					time.Sleep(time.Second)
					roomtest.Equal(t, ana.State().Ply, s.Ply+1)
				}
			}
			if x := tb.Store.EndedGames()[0].Players.X; !x.Crowd {
				t.Errorf("the record has %+v as X, want the crowd", *x)
			}
		})
	}
}

func TestNobodyGetsMoreThanFourTalliesInAnySecond(t *testing.T) {
	roomtest.AtTable(t, againstCrowd, func(tb *roomtest.Table) {
		ana, bo := tb.Join("Ana"), tb.Watch("Bo")
		tb.Watch("Undecided")
		ana.Must(roomtest.Move(4))
		cy := tb.Watch("Cy")
		received := []int{0}
		for step := range 300 {
			vote(bo, step%4)
			time.Sleep(10 * time.Millisecond)
			received = append(received, len(roomtest.FramesOf[protocol.Votes](cy)))
			if inASecond := received[step+1] - received[max(0, step-100)]; inASecond > 4 || step > 100 && inASecond < 2 {
				t.Fatalf("got %d tallies in the second before step %d, want 2 to 4", inASecond, step)
			}
		}
	})
}

func TestARemovedVotersVoteDoesNotCountAsSomebodyElses(t *testing.T) {
	roomtest.AtTable(t, againstCrowd, func(tb *roomtest.Table) {
		ana, bo, cy := tb.Join("Ana"), tb.Watch("Bo"), tb.Watch("Cy")
		ana.Must(roomtest.Move(4))
		tb.Watch("Undecided")
		vote(bo, 0)
		vote(cy, 8)
		removal := room.Order{Kind: room.OrderRemove, Player: roomtest.PlayerOf("Cy")}
		roomtest.Equal(t, tb.Rooms.Order(tb.Context(), tb.Code, removal), nil)
		cy.Leave()
		time.Sleep(voteTime / 2)
		roomtest.Equal(t, ana.State().Ply, 1)
		time.Sleep(voteTime)
		roomtest.Equal(t, ana.State().Board, "X...O....")
	})
}
