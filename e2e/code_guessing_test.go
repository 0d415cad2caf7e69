package e2e

import (
	"testing"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func fewGuesses(c *app.Config) {
	c.Limits.UnknownCodes, c.TrustedProxies = harness.AllowOnly(2), harness.Loopback
}

func TestPollingADeadCodeIsOneGuess(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		elsewhere := harness.Decode[protocol.Invite](s.Request("POST", "/api/v1/rooms", "", "X-Forwarded-For", "192.0.2.1")).Room
		for range 20 {
			harness.Equal(s, s.Get("/api/v1/rooms/BBBBBB").Outcome(), "404 room_not_found")
			harness.Equal(s, s.DialRoom("bbb-bbb").Next()["code"], "room_not_found")
		}
		s.JoinPair(elsewhere)
	}, fewGuesses)
}

func TestAGuesserShutsItsAddressOutOfSecretCodesOnly(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		abroad := []string{"X-Forwarded-For", "192.0.2.1", "Authorization", "Bearer " + protocol.NewToken()}
		roomFromAbroad := func(options string) string {
			return "/api/v1/rooms/" + harness.Decode[protocol.Invite](s.Request("POST", "/api/v1/rooms", options, abroad...)).Room
		}
		tournamentFromAbroad := func(options string) string {
			return "/api/v1/tournaments/" + harness.Decode[protocol.TournamentInvite](s.Request("POST", "/api/v1/tournaments", options, abroad...)).Tournament
		}
		visited := roomFromAbroad("")
		harness.Equal(s, s.Get(visited).Outcome(), "200")

		// This refusal reveals no code.
		harness.Equal(s, s.API(protocol.NewToken(), "POST", "match", `{"opponent":"bot"}`).Outcome(), "400 bad_options")
		harness.Equal(s, s.Get("/api/v1/rooms/BBBBBB").Outcome(), "404 room_not_found")
		harness.Equal(s, s.Get("/api/v1/tournaments/CCCCCC").Outcome(), "404 not_found")
		for _, secret := range []string{"/api/v1/rooms/DDDDDD", roomFromAbroad(""), tournamentFromAbroad(`{"listed":false}`)} {
			harness.Equal(s, secret+" "+s.Get(secret).Outcome(), secret+" 429 rate_limited")
		}
		for _, open := range []string{visited, roomFromAbroad(`{"listed":true}`), tournamentFromAbroad("{}")} {
			harness.Equal(s, open+" "+s.Get(open).Outcome(), open+" 200")
		}
		harness.Equal(s, s.Request("DELETE", roomFromAbroad(""), "", "Authorization", "Bearer "+harness.HostToken).Outcome(), "204")

		s.JoinPair(s.CreateRoom(protocol.Options{}))
		tour := s.CreateTournament(protocol.TournamentOptions{Listed: new(false)}, "Ana", "Bo")
		match := tour.Begin().Matches[0]
		s.Join(tour.Entrants[match.Players[0]], *match.Room)
	}, fewGuesses)
}
