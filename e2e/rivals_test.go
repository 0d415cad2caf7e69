package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func rivalsOf(s harness.Server, who client.Client) string {
	var all []string
	for _, r := range harness.Decode[protocol.RivalList](s.MustAPI(who.Token, "GET", "me/rivals", "")).Rivals {
		all = append(all, fmt.Sprintf("%s %d-%d-%d", r.Name, r.Wins, r.Draws, r.Losses))
	}
	return strings.Join(all, ", ")
}

// becomeRivals has the first win a game, and both leave.
func becomeRivals(s harness.Server, winner, loser client.Client) {
	s.Helper()
	before, code := rivalsOf(s, winner), s.CreateRoom(protocol.Options{})
	first, second := s.Join(winner, code), s.Join(loser, code)
	s.Play(first, second, 0, 3, 1, 4, 2)
	first.Close()
	second.Close()
	s.Eventually("the game is counted", func() bool { return rivalsOf(s, winner) != before })
}

func sendChallenge(s harness.Server, from, to client.Client) harness.Response {
	return s.API(from.Token, "POST", "rooms", `{"variant":"misere","invite":"`+harness.PlayerID(to)+`"}`)
}

func TestRivalsHaveARecordOverAllRoomsUntilOneIsErased(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo, cy := d.NewClient("Ana"), d.NewClient("Bo"), d.NewClient("Cy")
		becomeRivals(d.Server, ana, bo)
		becomeRivals(d.Server, bo, ana)
		becomeRivals(d.Server, ana, bo)
		d.Do(d.Join(ana, d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot})), protocol.CommandResign)
		becomeRivals(d.Server, cy, ana)
		harness.Equal(d, rivalsOf(d.Other, ana), "Cy 0-0-1, Bo 2-0-1")
		page := harness.Decode[protocol.RivalList](d.MustAPI(ana.Token, "GET", "me/rivals?limit=1", ""))
		harness.Equal(d, harness.Decode[protocol.RivalList](d.MustAPI(ana.Token, "GET", "me/rivals?after="+page.Next, "")).Rivals[0].Name, "Bo")
		for who, want := range map[string]int{ana.Token: 3, cy.Token: 0} {
			harness.Equal(d, len(harness.Decode[protocol.GameList](d.MustAPI(who, "GET", "me/rivals/"+harness.PlayerID(bo)+"/games", "")).Games), want)
		}
		d.MustAPI(bo.Token, "DELETE", "me", "")
		d.Eventually("the erasure has spread", func() bool { return rivalsOf(d.Server, ana) == "Cy 0-0-1" })
	})
}

func TestAChallengeCallsItsRivalAndIsAnsweredOnce(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		harness.Equal(d, sendChallenge(d.Server, ana, bo).Outcome(), "403 forbidden")
		becomeRivals(d.Server, ana, bo)
		harness.Equal(d, d.API("", "POST", "rooms", `{"invite":"`+harness.PlayerID(bo)+`"}`).Outcome(), "401 bad_token")
		phone := d.Other.DialPersonal(bo)
		declined := harness.Decode[protocol.Invite](sendChallenge(d.Server, ana, bo)).Room
		harness.Follow(phone, func(me *protocol.Me) bool {
			return me.Call != nil && *me.Call == protocol.Call{Room: declined, From: harness.PlayerID(ana)}
		})
		harness.Equal(d, sendChallenge(d.Server, ana, bo).Outcome(), "409 conflict")
		harness.Equal(d, sendChallenge(d.Server, bo, ana).Outcome(), "409 conflict")
		harness.Equal(d, d.Join(ana, declined).State().Challenge, true)
		harness.Equal(d, len(d.Join(d.NewClient("Cy"), declined).Welcome().Marks), 0)
		d.Other.MustAPI(bo.Token, "DELETE", "me/rivals/"+harness.PlayerID(ana)+"/challenge", "")
		harness.Equal(d, d.Get("/api/v1/rooms/"+declined).Status, 404)
		harness.Follow(phone, func(me *protocol.Me) bool { return me.Call == nil })

		accepted := harness.Decode[protocol.Invite](sendChallenge(d.Server, ana, bo)).Room
		first, second := d.Join(ana, accepted), d.Join(bo, accepted)
		d.Play(first, second, 4)
		game := harness.Decode[protocol.Rival](d.MustAPI(bo.Token, "GET", "me/rivals/"+harness.PlayerID(ana), ""))
		harness.Equal(d, fmt.Sprint(game.Room, game.YourTurn, first.State().Challenge), accepted+"true false")

		d.MustAPI(bo.Token, "DELETE", "me/rivals/"+harness.PlayerID(ana), "")
		harness.Equal(d, sendChallenge(d.Server, ana, bo).Outcome()+rivalsOf(d.Server, bo), "403 forbidden")
	})
}

func TestOfTwoChallengesAtOnceOneStandsAndEitherCanCallItOff(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		becomeRivals(s, ana, bo)
		for range 10 {
			statuses := make(chan int, 2)
			go func() { statuses <- sendChallenge(s, ana, bo).Status }()
			statuses <- sendChallenge(s, bo, ana).Status
			harness.Equal(s, <-statuses+<-statuses, 201+409)
			s.MustAPI(ana.Token, "DELETE", "me/rivals/"+harness.PlayerID(bo)+"/challenge", "")
		}
	})
}

func TestAGameWithNoClockCanTakeDays(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for rated, threat := range map[bool]protocol.CommandType{false: protocol.CommandFreeSeat, true: protocol.CommandClaimWin} {
			ana, bo := s.JoinPair(s.CreateRoom(protocol.Options{Rated: rated}))
			s.Play(ana, bo, 4, 0)
			movedAt := time.Now()
			bo.Close()
			s.Advance(10 * time.Minute)
			harness.Equal(s, protocol.CodeOf(ana.Do(harness.Context(s), protocol.Command{Type: threat})), protocol.CodeForbidden)
			harness.Equal(s, ana.State().MovedAt.Unix(), movedAt.Unix())
		}
	})
}

func TestRetentionForgetsRivalsWithTheirLastGame(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo, cy := s.NewClient("Ana"), s.NewClient("Bygone"), s.NewClient("Cy")
		becomeRivals(s, ana, bo)
		s.StayDownFor(20 * day)
		becomeRivals(s, ana, cy)
		harness.Equal(s, rivalsOf(s, ana), "Cy 1-0-0, Bygone 1-0-0")
		s.StayDownFor(20 * day)
		harness.Equal(s, rivalsOf(s, ana)+"; "+rivalsOf(s, bo), "Cy 1-0-0; ")
		harness.NotContains(s, s.MustAPI(harness.HostToken, "GET", "players?name=Bygone", "").Body, "Bygone")
	}, func(c *app.Config) { c.Retention = 30 * day })
}

func TestAHiddenRivalIsListedApartAndCanBeShownAgain(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		becomeRivals(d.Server, ana, bo)
		hidden := func() int {
			return len(harness.Decode[protocol.RivalList](d.Other.MustAPI(bo.Token, "GET", "me/rivals?hidden=True", "")).Rivals)
		}
		harness.Equal(d, hidden(), 0)
		d.MustAPI(bo.Token, "DELETE", "me/rivals/"+harness.PlayerID(ana), "")
		harness.Equal(d, hidden(), 1)
		harness.Equal(d, d.API(bo.Token, "GET", "me/rivals?hidden=perhaps", "").Outcome(), "400 bad_request")
		harness.Equal(d, d.API(bo.Token, "POST", "me/rivals/"+harness.PlayerID(d.NewClient("Cy")), "").Outcome(), "404 not_found")
		d.MustAPI(bo.Token, "POST", "me/rivals/"+harness.PlayerID(ana), "")
		harness.Equal(d, fmt.Sprint(hidden(), " ", rivalsOf(d.Server, bo), " ", sendChallenge(d.Server, ana, bo).Status), "0 Ana 0-0-1 201")
	})
}

func TestAPlayerWhoseOnlyDeviceBecameAnotherCannotBeChallenged(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana, tablet, bo := d.NewClient("Ana"), d.NewClient("Tablet"), d.NewClient("Bo")
		becomeRivals(d.Server, ana, tablet)
		adoptCode(d.Server, tablet, newDeviceCode(d.Server, bo.Token, "me/link").Code)
		harness.Equal(d, sendChallenge(d.Server, ana, tablet).Outcome(), "403 forbidden")
		harness.Equal(d, harness.Decode[protocol.Rival](d.MustAPI(ana.Token, "GET", "me/rivals/"+harness.PlayerID(tablet), "")).Unreachable, true)
	})
}
