package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

func adoptCode(s harness.Server, who client.Client, code string) harness.Response {
	return s.API(who.Token, "POST", "me/adopt", string(protocol.Encode(protocol.DeviceCode{Code: code})))
}

func newDeviceCode(s harness.Server, token, path string) protocol.DeviceCode {
	return harness.Decode[protocol.DeviceCode](s.MustAPI(token, "POST", path, ""))
}

func reasonOf(err error) string { return protocol.AsError(err).Reason }

func untilClosed(s harness.Server, conn *client.Conn) error {
	_, err := conn.Wait(harness.Context(s), func(protocol.State) bool { return false })
	return err
}

func TestAnotherDeviceBecomesThePlayerUntilItIsSignedOut(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		phone, laptop, bo := d.NewClient("Ana"), d.Other.NewClient(""), d.NewClient("Bo")
		code := d.CreateRoom(protocol.Options{})
		onPhone, opponent := d.Join(phone, code), d.Join(bo, code)
		d.Play(onPhone, opponent, 4, 0)
		watching := d.Other.Join(laptop, code)

		link := newDeviceCode(d.Server, phone.Token, "me/link")
		harness.Equal(d, link.URL, d.URL+"/me#"+link.Code)
		harness.Equal(d, harness.Decode[protocol.Identity](adoptCode(d.Other, laptop, " "+strings.ToLower(link.Code)+"\n")), protocol.Identity{Player: harness.PlayerID(phone), Name: "Ana", Appearance: faceOf(phone)})
		harness.Equal(d, adoptCode(d.Server, d.NewClient(""), link.Code).Outcome(), "404 not_found")
		var closed *client.ClosedError
		if err := untilClosed(d.Server, watching); !errors.As(err, &closed) || closed.Code.Final() {
			d.Errorf("the socket ended with %v, want a code that says to come back", err)
		}
		onLaptop := d.Other.Join(laptop, code)
		d.Play(onLaptop, opponent, 8, 1)
		harness.Equal(d, onLaptop.Welcome().Token, laptop.Token)

		recovery, spare := newDeviceCode(d.Server, laptop.Token, "me/recovery"), newDeviceCode(d.Server, phone.Token, "me/link")
		d.Other.MustAPI(laptop.Token, "DELETE", "me/devices", "")
		harness.Equal(d, reasonOf(untilClosed(d.Server, onPhone)), "signed_out")
		harness.Equal(d, d.API(phone.Token, "GET", "me", "").ErrorReason(), "signed_out")
		harness.Equal(d, adoptCode(d.Server, d.NewClient(""), recovery.Code).Status+adoptCode(d.Server, d.NewClient(""), spare.Code).Status, 404+404)
		d.Play(onLaptop, nil, 2)
	})
}

func TestARecoveryCodeLastsUntilTheNextAndIsNotStored(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana := d.NewClient("Ana")
		d.PlayRatedWin(ana, d.NewClient("Bo"), protocol.Classic)
		first := newDeviceCode(d.Server, ana.Token, "me/recovery").Code
		harness.Equal(d, fmt.Sprint(d.TablesWith(first), d.TablesWith(strings.ReplaceAll(first, "-", ""))), "[] []")
		for _, typed := range []string{first, strings.ReplaceAll(strings.ToLower(first), "-", " "), width.Widen.String(first)} {
			harness.Equal(d, harness.Decode[protocol.Identity](adoptCode(d.Other, d.NewClient(""), typed)).Player, harness.PlayerID(ana))
		}
		newDeviceCode(d.Server, ana.Token, "me/recovery")
		harness.Equal(d, adoptCode(d.Server, d.NewClient(""), first).Status, 404)

		found := d.NewClient("")
		harness.Equal(d, d.API(found.Token, "POST", "players/"+harness.PlayerID(ana)+"/link", "").Status, 403)
		adoptCode(d.Other, found, newDeviceCode(d.Server, harness.HostToken, "players/"+harness.PlayerID(ana)+"/link").URL)
		harness.Equal(d, len(harness.Decode[protocol.GameList](d.API(found.Token, "GET", "me/games", "")).Games), 1)
	})
}

func TestOnlyWrongCodesCountAgainstAnAddress(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := newDeviceCode(s, protocol.NewToken(), "me/recovery").Code
		var got []int
		for _, typed := range []string{code, code, code, code, "BBBB-BBBB", "", "?", "CCCC-CCCC", code} {
			got = append(got, adoptCode(s, s.NewClient(""), typed).Status)
		}
		harness.Equal(s, fmt.Sprint(got), "[200 200 200 200 404 404 404 429 429]")
	}, func(c *app.Config) { c.Limits.WrongCodes = limit.Rate{PerSecond: 0.0001, Burst: 3} })
}

func TestTheCookieRestoresASecretAndAuthorisesNothing(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		token := protocol.NewToken()
		cookie := harness.Must(http.ParseSetCookie(s.Request("PUT", "/api/screens/secret", "", "Authorization", "Bearer "+token).Header.Get("Set-Cookie")))
		harness.Contains(s, cookie.String(), "; HttpOnly", "; SameSite=Strict", "; Path=/api/screens/secret;")
		sent := cookie.Name + "=" + cookie.Value
		harness.Equal(s, s.Get("/api/screens/secret", "Cookie", sent).Body, `{"token":"`+token+`"}`+"\n")
		harness.Equal(s, s.Get("/api/screens/secret", "Cookie", sent, "Origin", "http://elsewhere.example").Status, 403)
		harness.Equal(s, s.Get("/api/v1/me", "Cookie", sent).Status, 401)
	})
}

func TestSomebodyWhoEntersTwiceIsAskedAndCanStillMove(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		for _, started := range []bool{false, true} {
			maria, again := d.NewClient("Maria"), d.NewClient("Maria")
			tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Cy", "Di")
			harness.Must(maria.Enter(harness.Context(d), tour.Code))
			entries := "tournaments/" + tour.Code + "/players"
			harness.Equal(d, d.API(again.Token, "POST", entries, `{"name":"maria","unless_taken":true}`).ErrorReason(), "name_taken")
			harness.Must(again.Enter(harness.Context(d), tour.Code))
			if started {
				tour.Begin()
			}

			transfer := d.MustAPI(tour.Organiser.Token, "POST", entries+"/"+harness.PlayerID(maria)+"/transfer", "").Body
			d.Other.MustAPI(again.Token, "POST", entries, transfer)
			now := harness.Decode[protocol.Tournament](d.Get(tour.Path))
			harness.Equal(d, now.Entrants, 3)
			isMaria := func(s protocol.Standing) bool {
				return s.Player == harness.PlayerID(again) && s.Name == "Maria" && !s.Withdrawn
			}
			if !slices.ContainsFunc(now.Standings, isMaria) {
				d.Errorf("the standings are %+v, want Maria in them as %s", now.Standings, harness.PlayerID(again))
			}
		}
	})
}

func TestLinkingADeviceTakesItsGhostOutOfATournament(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Cy")
		maria, again := tour.NewClient("Maria"), tour.NewClient("Maria")
		harness.Must(maria.Enter(harness.Context(s), tour.Code))
		harness.Must(again.Enter(harness.Context(s), tour.Code))
		adoptCode(tour.Server, again, newDeviceCode(tour.Server, maria.Token, "me/link").Code)
		harness.Equal(s, harness.Must(again.Enter(harness.Context(s), tour.Code)), harness.PlayerID(maria))
		harness.Equal(s, harness.Decode[protocol.Tournament](tour.Get(tour.Path)).Entrants, 2)
	})
}

func TestNamesAndDevicesOutliveARestart(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		phone, laptop := s.NewClient(""), s.NewClient("")
		s.MustAPI(phone.Token, "PATCH", "me", `{"name":"Ana"}`)
		harness.Equal(s, adoptCode(s, laptop, newDeviceCode(s, phone.Token, "me/link").Code).Status, http.StatusOK)
		s.Crash()
		s.Start()
		for _, device := range []client.Client{phone, laptop} {
			harness.Equal(s, harness.Decode[protocol.Identity](s.MustAPI(device.Token, "GET", "me", "")), protocol.Identity{Player: harness.PlayerID(phone), Name: "Ana", Appearance: faceOf(phone)})
		}
	})
}

func TestATournamentAndAPlaceFollowADeviceThatIsLinked(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour, phone := s.CreateTournament(protocol.TournamentOptions{}, "Ana"), s.NewClient("Maria")
		s.MustAPI(phone.Token, "PATCH", "me", `{"name":"Maria"}`)
		other := s.CreateTournament(protocol.TournamentOptions{}, "Bo")
		harness.Must(tour.Organiser.Enter(harness.Context(s), other.Code))
		harness.Must(s.NewClient("Cy").Enter(harness.Context(s), tour.Code))

		adoptCode(s, tour.Organiser, newDeviceCode(s, phone.Token, "me/link").Code)
		harness.Equal(s, s.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/start", ""), "200")
		harness.Equal(s, s.OutcomeAs(phone.Token, "POST", tour.Path+"/pause", ""), "200")
		harness.Contains(s, s.Get(other.Path).Body, `"player":"`+harness.PlayerID(phone)+`","name":"Maria"`)
		harness.NotContains(s, s.Get(other.Path).Body, harness.PlayerID(tour.Organiser))
	})
}
