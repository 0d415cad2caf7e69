package lobby

import (
	"testing"
	"time"

	"tttd/internal/testbed"
	"tttd/protocol"
)

func (p party) ask(name string) string {
	classic := testbed.Must(protocol.Options{}.Normalize())
	return testbed.Must(p.lobby.QuickMatch(p.Context(), testbed.ID(name), classic))
}

func TestAPartnerWhoDoesNotComeIsReplacedWithNobodyAskingAgain(t *testing.T) {
	for _, c := range []struct{ comes, staysAway string }{{"Ana", "Bo"}, {"Bo", "Ana"}} {
		atParty(t, func(p party) {
			code := p.ask("Ana")
			testbed.Equal(p, "Bo's room", p.ask("Bo"), code)
			p.Join(code, c.comes)
			p.Pass(partnerTime - time.Second)
			testbed.Equal(p, "the late partner's room, in time", p.ask(c.staysAway), code)

			p.Pass(time.Second)
			testbed.Equal(p, "Cy's room", p.ask("Cy"), code)
			p.Join(code, "Cy")
			p.Pass(time.Hour)
			testbed.Equal(p, "the game of "+c.comes+" and Cy", p.Stored(code).Status(), protocol.StatusPlaying)
		})
	}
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
		p.Pass(partnerTime)
		testbed.Equal(p, "Bo's room once Ana has not come", p.ask("Bo"), third)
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
