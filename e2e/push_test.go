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

func withPushes(t *testing.T, test func(harness.Server, *harness.PushService), adjust ...func(*app.Config)) {
	t.Parallel()
	service := harness.NewPushService(t)
	harness.OnFakeTime(t, func(s harness.Server) { test(s, service) }, append(adjust, service.Configure, harness.NoRateLimits)...)
}

// moveAndLeave is a turn of somebody who plays by their notifications.
func moveAndLeave(s harness.Server, who client.Client, code string, cell int) {
	s.Helper()
	conn := s.Join(who, code)
	s.Play(conn, nil, cell)
	conn.Close()
	s.Advance(time.Second)
}

// moveAgainstAbsent has one player move in a new game, which the other has left. It returns the
// mover's connection.
func moveAgainstAbsent(s harness.Server, absent, mover client.Client) *client.Conn {
	s.Helper()
	code := s.CreateRoom(protocol.Options{})
	conn := s.Join(mover, code)
	leaveRoom(s, s.Join(absent, code), conn)
	s.Play(conn, nil, 0)
	s.Advance(time.Second)
	return conn
}

func TestEveryCallOfAWholeGameIsPushedOnce(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		phone := service.Subscribe(s, bo.Token)
		hers := moveAgainstAbsent(s, bo, ana)
		code := hers.State().Room
		for _, turn := range [][2]int{{3, 1}, {4, 8}} {
			moveAndLeave(s, bo, code, turn[0])
			s.Play(hers, nil, turn[1])
			s.Advance(time.Second)
		}
		makeOffer(s, hers, protocol.OfferDraw)
		s.Advance(time.Second)
		moveAndLeave(s, bo, code, 7)
		s.Play(hers, nil, 2)
		s.Advance(time.Second)
		sendChallenge(s, ana, bo)
		s.Advance(time.Second)
		s.MustAPI(bo.Token, "DELETE", "me/rivals/"+harness.PlayerID(ana)+"/challenge", "")
		sendChallenge(s, bo, ana)
		s.MustAPI(ana.Token, "DELETE", "me/rivals/"+harness.PlayerID(bo)+"/challenge", "")
		s.Advance(time.Second)
		harness.Equal(s, service.DistinctTokens(), 1)
		s.Restart()
		s.Advance(time.Hour)
		harness.Equal(s, phone.Texts(), strings.Repeat("Your move against Ana; ", 3)+
			"Ana offers a draw; You lost against Ana; Ana challenges you; Ana declined your challenge")
		harness.Equal(s, phone.Messages()[0].Room, code)
	})
}

func TestACallIsPushedUnlessItsPlayerIsReallyLooking(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		hide := protocol.Command{Type: protocol.CommandSetHidden, Hidden: true}
		for name, c := range map[string]struct {
			behave func(*client.Conn)
			pushes int
		}{
			"looks on":                     {func(*client.Conn) { s.Advance(time.Minute) }, 0},
			"has a socket that seems open": {func(*client.Conn) { s.Advance(25 * time.Second) }, 1},
			"has the room in a hidden tab": {func(conn *client.Conn) { s.OK(conn.Do(harness.Context(s), hide)); s.Advance(time.Minute) }, 1},
		} {
			bo, code := s.NewClient("Bo"), s.CreateRoom(protocol.Options{})
			phone, his := service.Subscribe(s, bo.Token), s.Join(bo, code)
			s.Join(s.NewClient("Ana"), code)
			c.behave(his)
			his.Close()
			s.Advance(2 * time.Minute)
			if got := len(phone.Messages()); got != c.pushes {
				s.Errorf("somebody who %s got %d pushes, want %d", name, got, c.pushes)
			}
		}

		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		becomeRivals(s, ana, bo)
		phone, page := service.Subscribe(s, bo.Token), s.DialScreen("me", "", bo.Token)
		page.Until("me_screen")
		sendChallenge(s, ana, bo)
		s.Advance(6 * time.Second)
		harness.Equal(s, phone.Texts(), "")
		page.Send(`{"type":"set_hidden","hidden":true}`)
		s.Advance(6 * time.Second)
		harness.Equal(s, phone.Texts(), "Ana challenges you")
	})
}

func TestAPushForAMatchExpiresWithIt(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		tour := s.CreateTournament(protocol.TournamentOptions{NoShowMS: 60_000}, "Ana", "Bo")
		var phone *harness.Subscriber
		for _, who := range tour.Entrants {
			phone = service.Subscribe(s, who.Token)
		}
		tour.Begin()
		s.Advance(time.Second)
		harness.Equal(s, phone.Texts(), "Your match is ready")
		harness.Near(s, phone.Messages()[0].TTL.Milliseconds(), time.Minute)
	})
}

func TestAPushNamesASenderThatServicesTake(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		for origin, want := range map[string]string{
			"https://ttt.example.org": "https://ttt.example.org", "https://localhost": "mailto:tttd@example.com", "": "mailto:tttd@example.com",
		} {
			bo := s.NewClient("Bo")
			phone := service.Subscribe(s, bo.Token, "Origin", origin)
			moveAgainstAbsent(s, bo, s.NewClient(strings.Repeat("👩‍👩‍👧", 8)))
			harness.Equal(s, phone.Messages()[0].Sender, want)
		}
	}, func(c *app.Config) { c.AllowedOrigins = []string{"https://ttt.example.org", "https://localhost"} })
}

func TestARefusalIsLoggedWithItsReasonAndADeadSubscriptionIsDropped(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		for status, want := range map[int]int{403: 2, 503: 4, 410: 1} {
			bo := s.NewClient("Bo")
			tries := service.Subscribe(s, bo.Token).RefuseWith(status, "", `{"reason":"BadJwtToken"}`)
			for range 2 {
				moveAgainstAbsent(s, bo, s.NewClient("Ana"))
				s.Advance(time.Minute)
			}
			harness.Equal(s, fmt.Sprint(status, ": ", tries()), fmt.Sprint(status, ": ", want))
		}
		harness.Contains(s, s.Logs(), `push.example answered 403: {\"reason\":\"BadJwtToken\"}`)
		harness.NotContains(s, s.Logs(), "push.example/")
		harness.Equal(s, s.Request("POST", "/api/screens/push", `{"endpoint":"http://push.example"}`, "Authorization", "Bearer "+protocol.NewToken()).Outcome(), "400 bad_request")
	})
}

func TestABusyServiceDelaysNobodyElsesPush(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		ana := s.NewClient("Ana")
		var rooms []*client.Conn
		for range 40 {
			guest, code := s.NewClient("Guest"), s.CreateRoom(protocol.Options{})
			service.Subscribe(s, guest.Token).RefuseWith(429, "30", "")
			rooms = append(rooms, s.Join(ana, code))
			s.Join(guest, code).Close()
		}
		for _, conn := range rooms {
			s.Play(conn, nil, 4)
		}
		s.Advance(time.Second)
		bo := s.NewClient("Bo")
		phone := service.Subscribe(s, bo.Token)
		moveAgainstAbsent(s, bo, ana)
		harness.Equal(s, phone.Texts(), "Your move against Ana")
	})
}

func TestARepeatedChallengeRingsThreeTimesAndThenWaits(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		becomeRivals(s, ana, bo)
		phone := service.Subscribe(s, bo.Token)
		for range 30 {
			s.MustAPI(ana.Token, "DELETE", "me/rivals/"+harness.PlayerID(bo)+"/challenge", "")
			sendChallenge(s, ana, bo)
			s.Advance(time.Second)
		}
		harness.Equal(s, len(phone.Messages()), 3)
		moveAgainstAbsent(s, bo, s.NewClient("Cy"))
		s.Advance(time.Hour)
		harness.Equal(s, phone.Texts(), strings.Repeat("Ana challenges you; ", 3)+"Your move against Cy; Ana challenges you")
	})
}

func TestALostEventOnlyDelaysAPush(t *testing.T) {
	withPushes(t, func(s harness.Server, service *harness.PushService) {
		bo := s.NewClient("Bo")
		phone := service.Subscribe(s, bo.Token)
		s.Advance(2 * time.Minute)
		moveAgainstAbsent(s, bo, s.NewClient("Ana"))
		s.Advance(time.Minute)
		harness.Equal(s, phone.Texts(), "Your move against Ana")
	}, func(c *app.Config) { c.DropEvent = func() bool { return true } })
}
