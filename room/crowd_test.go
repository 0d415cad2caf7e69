package room_test

import (
	"fmt"
	"testing"
	"time"

	"tttd/engine"
	"tttd/protocol"
	"tttd/room"
)

const voteTime = 10 * time.Second

var againstCrowd = protocol.Options{Opponent: protocol.OpponentCrowd}

func (v *visitor) vote(cell int) { v.must(v.state().Vote(cell)) }

func (v *visitor) tally() string {
	time.Sleep(400 * time.Millisecond)
	tallies := framesOf[protocol.Votes](v)
	return fmt.Sprint(tallies[len(tallies)-1].Votes)
}

func TestTheCrowdPlaysTheMostWantedCellWhenTimeIsUp(t *testing.T) {
	atTable(t, againstCrowd, func(tb *table) {
		ana, bo, bosLaptop, cy, di := tb.join("Ana"), tb.join("Bo"), tb.join("Bo"), tb.watch("Cy"), tb.watch("Di")
		tb.watch("Undecided")
		ana.must(move(4))
		seq := ana.state().Seq
		bo.vote(0)
		bosLaptop.vote(1)
		cy.vote(2)
		cy.vote(8)
		di.vote(8)
		di.Leave()
		equal(t, cy.tally(), "[{8 2} {1 1}]")
		equal(t, framesOf[protocol.Voted](bo)[1].Cell, 1)
		equal(t, framesOf[protocol.Voted](tb.watch("Cy"))[0].Cell, 8)
		time.Sleep(voteTime - time.Second)
		equal(t, ana.state().Seq, seq)
		time.Sleep(time.Second)
		equal(t, ana.state().Board, "....O...X")
	})
}

func TestTheMoveComesSoonerOnceEveryoneThereHasVoted(t *testing.T) {
	atTable(t, againstCrowd, func(tb *table) {
		ana, bo, leaver := tb.join("Ana"), tb.watch("Bo"), tb.watch("Cy")
		tb.watch("Ana")
		wall := tb.mustEnter(room.Guest{Observe: true})
		ana.must(move(4))
		wall.gets(protocol.CodeForbidden, wall.state().Vote(0))
		bo.vote(0)
		time.Sleep(time.Second)
		equal(t, ana.state().Ply, 1)
		leaver.Leave()
		time.Sleep(time.Second)
		equal(t, ana.state().Board, "X...O....")
	})
}

func TestWithNoVotesTheCrowdGetsMoreTimeAndACrashLosesOnlyTheOpenVote(t *testing.T) {
	atTable(t, againstCrowd, func(tb *table) {
		ana, bo := tb.join("Ana"), tb.watch("Bo")
		tb.watch("Cy")
		ana.must(move(4))
		time.Sleep(5*voteTime + time.Second)
		bo.vote(0)
		tb.rooms.Unload()

		bo = tb.watch("Bo")
		equal(t, bo.tally()+bo.state().Board, "[]....O....")
		bo.vote(1)
		time.Sleep(2 * time.Second)
		equal(t, bo.state().Ply, 1) // Cy may be on the way back
		time.Sleep(time.Second)
		equal(t, bo.state().Board, ".X..O....")
	})
}

func TestATieIsDrawnByLot(t *testing.T) {
	atTable(t, protocol.Options{Opponent: protocol.OpponentCrowd, OpponentOpens: true}, func(tb *table) {
		ana, bo, cy, drawn := tb.join("Ana"), tb.watch("Bo"), tb.watch("Cy"), map[int]bool{}
		for range 64 {
			bo.vote(0)
			cy.vote(8)
			time.Sleep(time.Second)
			drawn[*ana.state().Last] = true
			ana.must(typed(`{"type":"reset","options":{"first":"O"}}`))
		}
		equal(t, ana.state().Score.O, 64) // a restart in mid-game resigns
		equal(t, fmt.Sprint(drawn), "map[0:true 8:true]")
	})
}

func TestAVoteThatCannotBeHadIsRefused(t *testing.T) {
	vote := func(fields string) protocol.Command { return typed(`{"type":"vote"` + fields + `}`) }
	atTable(t, protocol.Options{}, func(tb *table) { tb.watch("Bo").gets(protocol.CodeForbidden, vote(`,"cell":0`)) })
	atTable(t, protocol.Options{Opponent: protocol.OpponentCrowd, Variant: protocol.Ultimate}, func(tb *table) {
		bo := tb.watch("Bo")
		bo.gets(protocol.CodeNotStarted, vote(`,"cell":0`))
		ana := tb.join("Ana")
		bo.gets(protocol.CodeNotYourTurn, vote(`,"cell":0`))
		ana.must(move(0))
		for fields, code := range map[string]protocol.Code{
			``: protocol.CodeBadCell, `,"cell":81`: protocol.CodeBadCell, `,"cell":0`: protocol.CodeCellTaken, `,"cell":80`: protocol.CodeIllegalMove,
			`,"cell":1,"ply":0`: protocol.CodeStale, `,"cell":1,"game":2`: protocol.CodeStale,
		} {
			bo.gets(code, vote(fields))
		}
		bo.gets(protocol.CodeNotSeated, move(1))
		tb.watch("Ana").gets(protocol.CodeForbidden, vote(`,"cell":1`))
		ana.gets(protocol.CodeForbidden, about(protocol.CommandOffer, protocol.OfferTakeback))
		ana.gets(protocol.CodeForbidden, command(protocol.CommandFreeSeat))
		ana.must(command(protocol.CommandResign))
		bo.gets(protocol.CodeGameOver, vote(`,"cell":1`))
	})
}

func TestTheCrowdPlaysEveryVariant(t *testing.T) {
	for _, variant := range engine.Variants() {
		options := protocol.Options{Opponent: protocol.OpponentCrowd, Variant: protocol.Variant(variant)}
		if variant == "custom" {
			options.Width, options.Height, options.K = 4, 4, 3
		}
		atTable(t, options, func(tb *table) {
			ana, bo := tb.join("Ana"), tb.watch("Bo")
			for s := ana.state(); s.Result == nil; s = ana.state() {
				if s.Turn == protocol.O {
					ana.must(s.Move(s.Legal[0]))
				} else {
					bo.vote(s.Legal[len(s.Legal)-1])
					time.Sleep(time.Second)
					equal(t, ana.state().Ply, s.Ply+1)
				}
			}
			if x := tb.store.endedGames()[0].Players.X; !x.Crowd {
				t.Errorf("the record has %+v as X, want the crowd", *x)
			}
		})
	}
}

func TestNobodyGetsMoreThanFourTalliesInAnySecond(t *testing.T) {
	atTable(t, againstCrowd, func(tb *table) {
		ana, bo := tb.join("Ana"), tb.watch("Bo")
		tb.watch("Undecided")
		ana.must(move(4))
		cy := tb.watch("Cy")
		received := []int{0}
		for step := range 300 {
			bo.vote(step % 4)
			time.Sleep(10 * time.Millisecond)
			received = append(received, len(framesOf[protocol.Votes](cy)))
			if inASecond := received[step+1] - received[max(0, step-100)]; inASecond > 4 || step > 100 && inASecond < 2 {
				t.Fatalf("got %d tallies in the second before step %d, want 2 to 4", inASecond, step)
			}
		}
	})
}
