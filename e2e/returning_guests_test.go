package e2e

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/party/host"
	"tttd/internal/party/season"
	"tttd/internal/people/player"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

func (p evening) claim(phone, wanted client.Client) harness.Response {
	return onOwnRoute(p.Server, phone.Token, "POST", "evenings/"+p.Code+"/claims", `{"player":"`+harness.PlayerID(wanted)+`"}`)
}

func (p evening) regularsLike(phone client.Client, typed string) (found []string) {
	answer := onOwnRoute(p.Server, phone.Token, "GET", "evenings/"+p.Code+"/regulars?name="+url.QueryEscape(typed), "")
	for _, who := range harness.Decode[season.RegularList](answer).Regulars {
		found = append(found, fmt.Sprint(who.Name, " ", who.Evenings, " ", who.IsAlike))
	}
	return found
}

func waitForClaims(s harness.Server, count int) []host.PendingClaim {
	return waitForRemote(s, func(f screen.RemoteScreen) bool { return len(f.Claims) == count }).Claims
}

func playerOf(s harness.Server, phone client.Client) string {
	return harness.Decode[protocol.Identity](s.MustAPI(phone.Token, "GET", "me", "")).Player
}

func TestOnlyTheHostsTapMakesANewPhoneAnEarlierGuest(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		zoe, bo, phone := d.NewClient("Zoë"), d.NewClient("Bozo"), d.NewClient("")
		lastWeek := eveningOf(d.Server, `{}`, zoe, bo)
		lastWeek.settleEvening()
		harness.Equal(d, lastWeek.claim(phone, zoe).Outcome(), "409 conflict")
		p := beginEvening(d.Server, `{}`)
		harness.Equal(d, fmt.Sprint(p.regularsLike(phone, "ZO")), "[Bozo 1 false Zoë 1 false]")
		harness.Equal(d, fmt.Sprint(p.regularsLike(phone, " zoë ")), "[Zoë 1 true]")
		harness.Equal(d, p.claim(phone, d.NewClient("Stranger")).Outcome(), "404 not_found")

		// The host's tap is for the request that they saw, and not for a later one.
		p.claim(phone, bo)
		replaced := waitForClaims(d.Other, 1)[0]
		p.claim(phone, zoe)
		harness.Equal(d, onOwnRoute(d.Other, harness.HostToken, "POST", "claims/"+replaced.Claim, "").ErrorReason(), "no_claim")
		claim := waitForRemote(d.Other, func(f screen.RemoteScreen) bool { return len(f.Claims) == 1 && f.Claims[0].Name == "Zoë" }).Claims[0]
		harness.FollowScreen(d.Other.DialScreen("evening", "tournament="+p.Code+"&player="+harness.PlayerID(phone), ""), func(f screen.EveningScreen) bool {
			return f.Claim != nil && f.Claim.Number == claim.Number
		})
		for _, who := range []client.Client{phone, zoe} {
			harness.Equal(d, onOwnRoute(d.Other, who.Token, "POST", "claims/"+claim.Claim, "").Outcome(), "403 forbidden")
		}
		harness.Equal(d, playerOf(d.Server, phone), harness.PlayerID(phone))

		harness.Equal(d, onOwnRoute(d.Other, harness.HostToken, "POST", "claims/"+claim.Claim, "").Status, 204)
		d.Eventually("the phone is Zoë's", func() bool { return playerOf(d.Server, phone) == harness.PlayerID(zoe) })
		waitForClaims(d.Server, 0)
	})
}

func TestARequestThatIsDeclinedTakenBackOrOldCannotBeConfirmed(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p, phone := beginEvening(d.Server, `{}`, "Ana"), d.NewClient("")
		for _, end := range []func(claim string){
			func(claim string) { onOwnRoute(d.Server, harness.HostToken, "DELETE", "claims/"+claim, "") },
			func(string) { onOwnRoute(d.Server, phone.Token, "DELETE", "claims", "") },
			func(string) { d.Advance(11 * time.Minute) },
			func(string) { d.MustAPI(p.guests["Ana"].Token, "DELETE", "me", "") },
		} {
			p.claim(phone, p.guests["Ana"])
			claim := waitForClaims(d.Server, 1)[0].Claim
			end(claim)
			waitForClaims(d.Server, 0)
			harness.Equal(d, onOwnRoute(d.Server, harness.HostToken, "POST", "claims/"+claim, "").ErrorReason(), "no_claim")
			harness.Equal(d, playerOf(d.Server, phone), harness.PlayerID(phone))
		}
	})
}

func TestRequestsToBeAnEarlierGuestAreLimited(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		p := beginEvening(s, `{}`, "Ana")
		outcomes := map[string]int{}
		for range 2 {
			p.Server = p.FromNextAddress()
			for range 31 {
				outcomes[p.claim(s.NewClient(""), p.guests["Ana"]).Outcome()]++
			}
		}
		harness.Equal(s, fmt.Sprint(outcomes), fmt.Sprint(map[string]int{"204": player.MaxClaims, "409 full": 60 - player.MaxClaims, "429 rate_limited": 2}))
	})
}

func TestAGuestWhoHasPlayedAsAStrangerKeepsTheirPlaceAndPoints(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana, bo, phone := d.NewClient("Ana"), d.NewClient("Bo"), d.NewClient("Ana again")
		eveningOf(d.Server, `{}`, ana, bo).settleEvening()
		p := eveningOf(d.Server, `{}`, phone, bo)
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Ana again")
		p.goTo(protocol.StepPodium)
		p.claim(phone, ana)
		onOwnRoute(d.Server, harness.HostToken, "POST", "claims/"+waitForClaims(d.Server, 1)[0].Claim, "")
		harness.Equal(d, p.now().Champion, harness.PlayerID(ana))
		harness.Equal(d, seasonText(d.Server, ""), "Season 1: Ana #1 20 in 2, Bo #1 20 in 2")
	})
}
