package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/protocol"
)

func (s site) rivalsOf(who client.Client) string {
	var all []string
	for _, r := range decode[protocol.RivalList](s.succeed(who.Token, "GET", "me/rivals", "")).Rivals {
		all = append(all, fmt.Sprintf("%s %d-%d-%d", r.Name, r.Wins, r.Draws, r.Losses))
	}
	return strings.Join(all, ", ")
}

// becomeRivals has the first win a game, and both leave.
func (s site) becomeRivals(winner, loser client.Client) {
	s.Helper()
	before, code := s.rivalsOf(winner), s.room(protocol.Options{})
	first, second := s.join(winner, code), s.join(loser, code)
	s.play(first, second, 0, 3, 1, 4, 2)
	first.Close()
	second.Close()
	s.eventually("the game is counted", func() bool { return s.rivalsOf(winner) != before })
}

func (s site) challenge(from, to client.Client) answer {
	return s.ask(from.Token, "POST", "rooms", `{"variant":"misere","invite":"`+idOf(to)+`"}`)
}

func TestRivalsHaveARecordOverAllRoomsUntilOneIsErased(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo, cy := w.person("Ana"), w.person("Bo"), w.person("Cy")
		w.becomeRivals(ana, bo)
		w.becomeRivals(bo, ana)
		w.becomeRivals(ana, bo)
		w.do(w.join(ana, w.room(protocol.Options{Opponent: protocol.OpponentBot})), protocol.CommandResign)
		w.becomeRivals(cy, ana)
		equal(w, w.other.rivalsOf(ana), "Cy 0-0-1, Bo 2-0-1")
		page := decode[protocol.RivalList](w.succeed(ana.Token, "GET", "me/rivals?limit=1", ""))
		equal(w, decode[protocol.RivalList](w.succeed(ana.Token, "GET", "me/rivals?after="+page.Next, "")).Rivals[0].Name, "Bo")
		for who, want := range map[string]int{ana.Token: 3, cy.Token: 0} {
			equal(w, len(decode[protocol.GameList](w.succeed(who, "GET", "me/rivals/"+idOf(bo)+"/games", "")).Games), want)
		}
		w.succeed(bo.Token, "DELETE", "me", "")
		w.eventually("the erasure has spread", func() bool { return w.rivalsOf(ana) == "Cy 0-0-1" })
	})
}

func TestAChallengeCallsItsRivalAndIsAnsweredOnce(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo := w.person("Ana"), w.person("Bo")
		equal(w, w.challenge(ana, bo).outcome(), "403 forbidden")
		w.becomeRivals(ana, bo)
		equal(w, w.ask("", "POST", "rooms", `{"invite":"`+idOf(bo)+`"}`).outcome(), "401 bad_token")
		phone := w.other.personal(bo)
		declined := decode[protocol.Invite](w.challenge(ana, bo)).Room
		follow(phone, func(me *protocol.Me) bool {
			return me.Call != nil && *me.Call == protocol.Call{Room: declined, From: idOf(ana)}
		})
		equal(w, w.challenge(ana, bo).outcome(), "409 conflict")
		equal(w, w.challenge(bo, ana).outcome(), "409 conflict")
		equal(w, w.join(ana, declined).State().Challenge, true)
		equal(w, len(w.join(w.person("Cy"), declined).Welcome().Marks), 0)
		w.other.succeed(bo.Token, "DELETE", "me/rivals/"+idOf(ana)+"/challenge", "")
		equal(w, w.get("/api/v1/rooms/"+declined).status, 404)
		follow(phone, func(me *protocol.Me) bool { return me.Call == nil })

		accepted := decode[protocol.Invite](w.challenge(ana, bo)).Room
		first, second := w.join(ana, accepted), w.join(bo, accepted)
		w.play(first, second, 4)
		game := decode[protocol.Rival](w.succeed(bo.Token, "GET", "me/rivals/"+idOf(ana), ""))
		equal(w, fmt.Sprint(game.Room, game.YourTurn, first.State().Challenge), accepted+"true false")

		w.succeed(bo.Token, "DELETE", "me/rivals/"+idOf(ana), "")
		equal(w, w.challenge(ana, bo).outcome()+w.rivalsOf(bo), "403 forbidden")
	})
}

func TestOfTwoChallengesAtOnceOneStandsAndEitherCanCallItOff(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.person("Ana"), s.person("Bo")
		s.becomeRivals(ana, bo)
		for range 10 {
			statuses := make(chan int, 2)
			go func() { statuses <- s.challenge(ana, bo).status }()
			statuses <- s.challenge(bo, ana).status
			equal(s, <-statuses+<-statuses, 201+409)
			s.succeed(ana.Token, "DELETE", "me/rivals/"+idOf(bo)+"/challenge", "")
		}
	})
}

func TestAGameWithNoClockCanTakeDays(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for rated, threat := range map[bool]protocol.CommandType{false: protocol.CommandFreeSeat, true: protocol.CommandClaimWin} {
			ana, bo := s.pair(s.room(protocol.Options{Rated: rated}))
			s.play(ana, bo, 4, 0)
			movedAt := time.Now()
			bo.Close()
			s.pass(10 * time.Minute)
			equal(s, protocol.CodeOf(ana.Do(patient(s), protocol.Command{Type: threat})), protocol.CodeForbidden)
			equal(s, ana.State().MovedAt.Unix(), movedAt.Unix())
		}
	})
}

func TestRetentionForgetsRivalsWithTheirLastGame(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	onBed(t, func(s site) {
		ana, bo, cy := s.person("Ana"), s.person("Bygone"), s.person("Cy")
		s.becomeRivals(ana, bo)
		s.stayDownFor(20 * day)
		s.becomeRivals(ana, cy)
		equal(s, s.rivalsOf(ana), "Cy 1-0-0, Bygone 1-0-0")
		s.stayDownFor(20 * day)
		equal(s, s.rivalsOf(ana)+"; "+s.rivalsOf(bo), "Cy 1-0-0; ")
		lacks(s, s.succeed(hostToken, "GET", "players?name=Bygone", "").body, "Bygone")
	}, func(c *app.Config) { c.Retention = 30 * day })
}

func TestAHiddenRivalIsListedApartAndCanBeShownAgain(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo := w.person("Ana"), w.person("Bo")
		w.becomeRivals(ana, bo)
		hidden := func() int {
			return len(decode[protocol.RivalList](w.other.succeed(bo.Token, "GET", "me/rivals?hidden=True", "")).Rivals)
		}
		equal(w, hidden(), 0)
		w.succeed(bo.Token, "DELETE", "me/rivals/"+idOf(ana), "")
		equal(w, hidden(), 1)
		equal(w, w.ask(bo.Token, "GET", "me/rivals?hidden=perhaps", "").outcome(), "400 bad_request")
		equal(w, w.ask(bo.Token, "POST", "me/rivals/"+idOf(w.person("Cy")), "").outcome(), "404 not_found")
		w.succeed(bo.Token, "POST", "me/rivals/"+idOf(ana), "")
		equal(w, fmt.Sprint(hidden(), " ", w.rivalsOf(bo), " ", w.challenge(ana, bo).status), "0 Ana 0-0-1 201")
	})
}

func TestAPlayerWhoseOnlyDeviceBecameAnotherCannotBeChallenged(t *testing.T) {
	inWorld(t, func(w world) {
		ana, tablet, bo := w.person("Ana"), w.person("Tablet"), w.person("Bo")
		w.becomeRivals(ana, tablet)
		w.adopt(tablet, w.code(bo.Token, "me/link").Code)
		equal(w, w.challenge(ana, tablet).outcome(), "403 forbidden")
		equal(w, decode[protocol.Rival](w.succeed(ana.Token, "GET", "me/rivals/"+idOf(tablet), "")).Unreachable, true)
	})
}
