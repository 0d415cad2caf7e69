package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

func (s site) adopt(who client.Client, code string) answer {
	return s.ask(who.Token, "POST", "me/adopt", string(protocol.Encode(protocol.DeviceCode{Code: code})))
}

func (s site) code(token, path string) protocol.DeviceCode {
	return decode[protocol.DeviceCode](s.succeed(token, "POST", path, ""))
}

func (a answer) reason() string {
	var refusal protocol.Error
	return must(&refusal, json.Unmarshal([]byte(a.body), &refusal)).Reason
}

func reasonOf(err error) string { return protocol.AsError(err).Reason }

func (s site) untilClosed(conn *client.Conn) error {
	_, err := conn.Wait(patient(s), func(protocol.State) bool { return false })
	return err
}

func TestAnotherDeviceBecomesThePlayerUntilItIsSignedOut(t *testing.T) {
	everywhere(t, func(w world) {
		phone, laptop, bo := w.person("Ana"), w.other.person(""), w.person("Bo")
		code := w.room(protocol.Options{})
		onPhone, opponent := w.join(phone, code), w.join(bo, code)
		w.play(onPhone, opponent, 4, 0)
		watching := w.other.join(laptop, code)

		link := w.code(phone.Token, "me/link")
		equal(w, link.URL, w.url+"/me#"+link.Code)
		equal(w, decode[protocol.Identity](w.other.adopt(laptop, " "+strings.ToLower(link.Code)+"\n")), protocol.Identity{Player: idOf(phone), Name: "Ana", Appearance: faceOf(phone)})
		equal(w, w.adopt(w.person(""), link.Code).outcome(), "404 not_found")
		var closed *client.ClosedError
		if err := w.untilClosed(watching); !errors.As(err, &closed) || closed.Code.Final() {
			w.Errorf("the socket ended with %v, want a code that says to come back", err)
		}
		onLaptop := w.other.join(laptop, code)
		w.play(onLaptop, opponent, 8, 1)
		equal(w, onLaptop.Welcome().Token, laptop.Token)

		recovery, spare := w.code(laptop.Token, "me/recovery"), w.code(phone.Token, "me/link")
		w.other.succeed(laptop.Token, "DELETE", "me/devices", "")
		equal(w, reasonOf(w.untilClosed(onPhone)), "signed_out")
		equal(w, w.ask(phone.Token, "GET", "me", "").reason(), "signed_out")
		equal(w, w.adopt(w.person(""), recovery.Code).status+w.adopt(w.person(""), spare.Code).status, 404+404)
		w.play(onLaptop, nil, 2)
	})
}

func TestARecoveryCodeLastsUntilTheNextAndIsNotStored(t *testing.T) {
	everywhere(t, func(w world) {
		ana := w.person("Ana")
		w.ratedWin(ana, w.person("Bo"), protocol.Classic)
		first := w.code(ana.Token, "me/recovery").Code
		equal(w, fmt.Sprint(w.tablesWith(first), w.tablesWith(strings.ReplaceAll(first, "-", ""))), "[] []")
		for _, typed := range []string{first, strings.ReplaceAll(strings.ToLower(first), "-", " "), width.Widen.String(first)} {
			equal(w, decode[protocol.Identity](w.other.adopt(w.person(""), typed)).Player, idOf(ana))
		}
		w.code(ana.Token, "me/recovery")
		equal(w, w.adopt(w.person(""), first).status, 404)

		found := w.person("")
		equal(w, w.ask(found.Token, "POST", "players/"+idOf(ana)+"/link", "").status, 403)
		w.other.adopt(found, w.code(hostToken, "players/"+idOf(ana)+"/link").URL)
		equal(w, len(decode[protocol.GameList](w.ask(found.Token, "GET", "me/games", "")).Games), 1)
	})
}

func TestOnlyWrongCodesCountAgainstAnAddress(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.code(protocol.NewToken(), "me/recovery").Code
		var got []int
		for _, typed := range []string{code, code, code, code, "BBBB-BBBB", "", "?", "CCCC-CCCC", code} {
			got = append(got, s.adopt(s.person(""), typed).status)
		}
		equal(s, fmt.Sprint(got), "[200 200 200 200 404 404 404 429 429]")
	}, func(c *app.Config) { c.Limits.WrongCodes = limit.Rate{PerSecond: 0.0001, Burst: 3} })
}

func TestTheCookieRestoresASecretAndAuthorisesNothing(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		token := protocol.NewToken()
		cookie := must(http.ParseSetCookie(s.request("PUT", "/api/screens/secret", "", "Authorization", "Bearer "+token).header.Get("Set-Cookie")))
		contains(s, cookie.String(), "; HttpOnly", "; SameSite=Strict", "; Path=/api/screens/secret;")
		sent := cookie.Name + "=" + cookie.Value
		equal(s, s.get("/api/screens/secret", "Cookie", sent).body, `{"token":"`+token+`"}`+"\n")
		equal(s, s.get("/api/screens/secret", "Cookie", sent, "Origin", "http://elsewhere.example").status, 403)
		equal(s, s.get("/api/v1/me", "Cookie", sent).status, 401)
	})
}

func TestSomebodyWhoEntersTwiceIsAskedAndCanStillMove(t *testing.T) {
	inWorld(t, func(w world) {
		for _, started := range []bool{false, true} {
			maria, again := w.person("Maria"), w.person("Maria")
			e := w.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Cy", "Di")
			must(maria.Enter(patient(w), e.code))
			entries := "tournaments/" + e.code + "/players"
			equal(w, w.ask(again.Token, "POST", entries, `{"name":"maria","unless_taken":true}`).reason(), "name_taken")
			must(again.Enter(patient(w), e.code))
			if started {
				e.begin()
			}

			transfer := w.succeed(e.organiser.Token, "POST", entries+"/"+idOf(maria)+"/transfer", "").body
			w.other.succeed(again.Token, "POST", entries, transfer)
			now := decode[protocol.Tournament](w.get(e.path))
			equal(w, now.Entrants, 3)
			isMaria := func(s protocol.Standing) bool { return s.Player == idOf(again) && s.Name == "Maria" && !s.Withdrawn }
			if !slices.ContainsFunc(now.Standings, isMaria) {
				w.Errorf("the standings are %+v, want Maria in them as %s", now.Standings, idOf(again))
			}
		}
	})
}

func TestLinkingADeviceTakesItsGhostOutOfATournament(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Cy")
		maria, again := e.person("Maria"), e.person("Maria")
		must(maria.Enter(patient(s), e.code))
		must(again.Enter(patient(s), e.code))
		e.adopt(again, e.site.code(maria.Token, "me/link").Code)
		equal(s, must(again.Enter(patient(s), e.code)), idOf(maria))
		equal(s, decode[protocol.Tournament](e.get(e.path)).Entrants, 2)
	})
}

func TestNamesAndDevicesOutliveARestart(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		phone, laptop := s.person(""), s.person("")
		s.succeed(phone.Token, "PATCH", "me", `{"name":"Ana"}`)
		equal(s, s.adopt(laptop, s.code(phone.Token, "me/link").Code).status, http.StatusOK)
		s.crash()
		s.startServer()
		for _, device := range []client.Client{phone, laptop} {
			equal(s, decode[protocol.Identity](s.succeed(device.Token, "GET", "me", "")), protocol.Identity{Player: idOf(phone), Name: "Ana", Appearance: faceOf(phone)})
		}
	})
}
