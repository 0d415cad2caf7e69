package e2e

import (
	"net/netip"
	"testing"

	"tttd/internal/app"
	"tttd/protocol"
)

func fewGuesses(c *app.Config) { c.Limits.UnknownCodes, c.TrustedProxies = only(2), loopback }

func TestPollingADeadCodeIsOneGuess(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		elsewhere := decode[protocol.Invite](s.request("POST", "/api/v1/rooms", "", "X-Forwarded-For", "192.0.2.1")).Room
		for range 20 {
			equal(s, s.get("/api/v1/rooms/BBBBBB").outcome(), "404 room_not_found")
			equal(s, s.dial("bbb-bbb").next()["code"], "room_not_found")
		}
		s.pair(elsewhere)
	}, fewGuesses)
}

func TestAGuesserShutsItsAddressOutOfSecretCodesOnly(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		abroad := []string{"X-Forwarded-For", "192.0.2.1", "Authorization", "Bearer " + protocol.NewToken()}
		roomFromAbroad := func(options string) string {
			return "/api/v1/rooms/" + decode[protocol.Invite](s.request("POST", "/api/v1/rooms", options, abroad...)).Room
		}
		tournamentFromAbroad := func(options string) string {
			return "/api/v1/tournaments/" + decode[protocol.TournamentInvite](s.request("POST", "/api/v1/tournaments", options, abroad...)).Tournament
		}
		visited := roomFromAbroad("")
		equal(s, s.get(visited).outcome(), "200")

		equal(s, s.ask(protocol.NewToken(), "POST", "match", `{"opponent":"bot"}`).outcome(), "400 bad_options") // which reveals no code
		equal(s, s.get("/api/v1/rooms/BBBBBB").outcome(), "404 room_not_found")
		equal(s, s.get("/api/v1/tournaments/CCCCCC").outcome(), "404 not_found")
		for _, secret := range []string{"/api/v1/rooms/DDDDDD", roomFromAbroad(""), tournamentFromAbroad(`{"listed":false}`)} {
			equal(s, secret+" "+s.get(secret).outcome(), secret+" 429 rate_limited")
		}
		for _, open := range []string{visited, roomFromAbroad(`{"listed":true}`), tournamentFromAbroad("{}")} {
			equal(s, open+" "+s.get(open).outcome(), open+" 200")
		}
		equal(s, s.request("DELETE", roomFromAbroad(""), "", "Authorization", "Bearer "+hostToken).outcome(), "204")

		s.pair(s.room(protocol.Options{}))
		e := s.organise(protocol.TournamentOptions{Listed: new(false)}, "Ana", "Bo")
		match := e.begin().Matches[0]
		s.join(e.entrants[match.Players[0]], *match.Room)
	}, fewGuesses)
}

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
