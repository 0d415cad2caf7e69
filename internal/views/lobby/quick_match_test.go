package lobby

import (
	"cmp"
	"testing"
	"time"

	"tttd/internal/mode/quick"
	"tttd/internal/people/player"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

func (p party) ask(name string) string {
	classic := testbed.Must(protocol.Options{}.Normalize())
	return testbed.Must(p.lobby.QuickMatch(p.Context(), protocol.Player{Player: testbed.ID(name), Name: name}, classic))
}

func TestAPartnerWhoDoesNotComeIsReplacedWithNobodyAskingAgain(t *testing.T) {
	for _, c := range []struct{ comes, staysAway string }{{"Ana", "Bo"}, {"Bo", "Ana"}} {
		atParty(t, func(p party) {
			code := p.ask("Ana")
			testbed.Equal(p, "Bo's room", p.ask("Bo"), code)
			p.Join(code, c.comes)
			p.Pass(quick.PartnerTime - time.Second)
			testbed.Equal(p, "the late partner's room, in time", p.ask(c.staysAway), code)

			p.Pass(time.Second)
			testbed.Equal(p, "Cy's room", p.ask("Cy"), code)
			p.Join(code, "Cy")
			p.Pass(2 * quick.PartnerTime)
			testbed.Equal(p, "the game of "+c.comes+" and Cy", p.Stored(code).Status(), protocol.StatusPlaying)
		})
	}
}

func (p party) callFor(name string) string {
	return cmp.Or(testbed.Must(p.lobby.Calls.Of(p.Context(), testbed.ID(name))).Summons, new(protocol.Call)).Room
}

func TestWhoeverWasPassedOverOrGivenUpOnFindsWhoWaitsNow(t *testing.T) {
	atParty(t, func(p party) {
		first := p.ask("Ana")
		p.Join(first, "Ana").Leave()
		second := p.ask("Bo")
		testbed.Equal(p, "Bo was sent to somebody offline", second == first, false)
		p.Join(second, "Bo")
		testbed.Equal(p, "Ana's room when she is back", p.ask("Ana"), second)

		third := p.ask("Cy")
		p.Join(third, "Cy")
		p.Pass(quick.PartnerTime)
		testbed.Equal(p, "Bo's room once Ana has not come", p.ask("Bo"), third)
	})
}

func TestNobodyStartsARatedGameAgainstSomebodyWhoGaveUp(t *testing.T) {
	for _, how := range []string{"from the lobby", "as her partner"} {
		atParty(t, func(p party) {
			code := p.ask("Ana")
			ana := p.Join(code, "Ana")
			if how == "as her partner" {
				p.ask("Bo")
			}
			ana.Leave()
			p.Join(code, "Bo")
			testbed.Equal(p, "the room of Bo, who came "+how, p.Stored(code).Status(), protocol.StatusWaiting)
			p.Pass(placeAgainAfter)
			testbed.Equal(p, "Cy's room", p.ask("Cy"), code)
		})
	}
}

func TestASeekerWhoWasLostWithTheServerIsDroppedByTheNextToSit(t *testing.T) {
	atParty(t, func(p party) {
		code := p.ask("Ana")
		p.Join(code, "Ana")
		p.Registry.Unload()
		p.Join(code, "Bo")
		testbed.Equal(p, "the room", p.Stored(code).Status(), protocol.StatusWaiting)
	})
}

func TestASeekerWhoCanBeCalledWaitsWithoutBeingInTheRoom(t *testing.T) {
	atParty(t, func(p party) {
		personal := p.Join("", "Ana")
		code := p.ask("Ana")
		p.Pass(time.Hour)
		testbed.Equal(p, "Ana's call while nobody waits for her", p.callFor("Ana"), "")
		testbed.Equal(p, "Bo's room", p.ask("Bo"), code)
		testbed.Equal(p, "Ana's call", p.callFor("Ana"), code)
		p.Pass(time.Minute)
		testbed.Equal(p, "her call once Bo has not come either", p.callFor("Ana"), "")

		code = p.ask("Cy")
		personal.Leave()
		p.Pass(time.Minute)
		testbed.Equal(p, "Di was sent to somebody who cannot be reached", p.ask("Di") == code, false)
	})
}

func TestASeekerWhoPlaysElsewhereIsPassedOverUntilSheIsFree(t *testing.T) {
	atParty(t, func(p party) {
		code := p.ask("Ana")
		p.Join(code, "Ana")
		elsewhere := p.room(protocol.Options{})
		p.Join(elsewhere, "Ana")
		p.Join(elsewhere, "Friend")
		his := p.ask("Bo")
		testbed.Equal(p, "Bo was sent to somebody in a game", his == code, false)
		p.Join(his, "Bo").Leave()

		p.Act(elsewhere, testbed.ID("Ana"), protocol.CommandResign)
		p.Pass(placeAgainAfter)
		testbed.Equal(p, "Cy's room", p.ask("Cy"), code)
	})
}

func TestAskingAgainKeepsAPlaceThatWasAboutToBeTakenAway(t *testing.T) {
	atParty(t, func(p party) {
		code := p.ask("Ana")
		seenOffline := testbed.Must(p.Store.WaitingFor(p.Context(), kindOfGame(p.Stored(code).Options)))
		p.Join(code, "Ana")
		p.ask("Ana")
		p.OK(p.Store.Dequeue(p.Context(), seenOffline))
		testbed.Equal(p, "Bo's room", p.ask("Bo"), code)
	})
}

func TestAStuckOrUnreadableRoomDoesNotBlockTheQueue(t *testing.T) {
	atParty(t, func(p party) {
		p.Rooms.SetStuck(p.ask("Ana"), true)
		p.Exec(`UPDATE rooms SET record = 'garbage' WHERE code = ?`, p.ask("Bo"))
		testbed.Equal(p, "Di's room", p.ask("Cy"), p.ask("Di"))
	})
}

func TestOfThreeWhoWaitAloneNobodyIsPairedTwice(t *testing.T) {
	for range 10 { // the rooms are listed in no order
		atParty(t, func(p party) {
			classic := testbed.Must(protocol.Options{Rated: true}.Normalize())
			var codes []string
			for _, name := range []string{"Ana", "Bo", "Cy"} {
				code := testbed.Must(p.Registry.Create(p.Context(), quick.Setup(classic, protocol.Player{Player: testbed.ID(name)})))
				p.People.Arrive(p.Context(), testbed.Must(p.People.Identify(p.Context(), testbed.Token(name))), player.Place{}, &testbed.Visitor{})
				p.Join(code, name)
				codes = append(codes, code)
			}
			p.Pass(3 * time.Second)
			paired := 0
			for _, code := range codes {
				if seats := p.Stored(code).Seats; seats.O != nil && seats.X != nil {
					paired++
				}
			}
			testbed.Equal(p, "pairs", paired, 1)
		})
	}
}
