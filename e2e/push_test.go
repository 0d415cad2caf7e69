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

func withPushes(t *testing.T, test func(site, *pushService), adjust ...func(*app.Config)) {
	t.Parallel()
	service := newPushService(t)
	onBed(t, func(s site) { test(s, service) }, append(adjust, service.reach, noRateLimits)...)
}

// moveAndLeave is a turn of somebody who plays by their notifications.
func (s site) moveAndLeave(who client.Client, code string, cell int) {
	s.Helper()
	conn := s.join(who, code)
	s.play(conn, nil, cell)
	conn.Close()
	s.pass(time.Second)
}

// waitFor has one player move in a new game, which the other has left. It returns the mover's connection.
func (s site) waitFor(absent, mover client.Client) *client.Conn {
	s.Helper()
	code := s.room(protocol.Options{})
	conn := s.join(mover, code)
	s.leave(s.join(absent, code), conn)
	s.play(conn, nil, 0)
	s.pass(time.Second)
	return conn
}

func TestEveryCallOfAWholeGameIsPushedOnce(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		ana, bo := s.person("Ana"), s.person("Bo")
		phone := service.subscribe(s, bo.Token)
		hers := s.waitFor(bo, ana)
		code := hers.State().Room
		for _, turn := range [][2]int{{3, 1}, {4, 8}} {
			s.moveAndLeave(bo, code, turn[0])
			s.play(hers, nil, turn[1])
			s.pass(time.Second)
		}
		s.offer(hers, protocol.OfferDraw)
		s.pass(time.Second)
		s.moveAndLeave(bo, code, 7)
		s.play(hers, nil, 2)
		s.pass(time.Second)
		s.challenge(ana, bo)
		s.pass(time.Second)
		s.succeed(bo.Token, "DELETE", "me/rivals/"+idOf(ana)+"/challenge", "")
		s.challenge(bo, ana)
		s.succeed(ana.Token, "DELETE", "me/rivals/"+idOf(bo)+"/challenge", "")
		s.pass(time.Second)
		equal(s, len(service.tokens), 1)
		s.restart()
		s.pass(time.Hour)
		equal(s, phone.texts(), strings.Repeat("Your move against Ana; ", 3)+
			"Ana offers a draw; You lost against Ana; Ana challenges you; Ana declined your challenge")
		equal(s, phone.messages()[0].Room, code)
	})
}

func TestACallIsPushedUnlessItsPlayerIsReallyLooking(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		hide := protocol.Command{Type: protocol.CommandSetHidden, Hidden: true}
		for name, c := range map[string]struct {
			behave func(*client.Conn)
			pushes int
		}{
			"looks on":                     {func(*client.Conn) { s.pass(time.Minute) }, 0},
			"has a socket that seems open": {func(*client.Conn) { s.pass(25 * time.Second) }, 1},
			"has the room in a hidden tab": {func(conn *client.Conn) { s.ok(conn.Do(patient(s), hide)); s.pass(time.Minute) }, 1},
		} {
			bo, code := s.person("Bo"), s.room(protocol.Options{})
			phone, his := service.subscribe(s, bo.Token), s.join(bo, code)
			s.join(s.person("Ana"), code)
			c.behave(his)
			his.Close()
			s.pass(2 * time.Minute)
			if got := len(phone.messages()); got != c.pushes {
				s.Errorf("somebody who %s got %d pushes, want %d", name, got, c.pushes)
			}
		}

		ana, bo := s.person("Ana"), s.person("Bo")
		s.becomeRivals(ana, bo)
		phone, page := service.subscribe(s, bo.Token), s.page("me", "", bo.Token)
		page.until("me_screen")
		s.challenge(ana, bo)
		s.pass(6 * time.Second)
		equal(s, phone.texts(), "")
		page.send(`{"type":"set_hidden","hidden":true}`)
		s.pass(6 * time.Second)
		equal(s, phone.texts(), "Ana challenges you")
	})
}

func TestAPushForAMatchExpiresWithIt(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		e := s.organise(protocol.TournamentOptions{NoShowMS: 60_000}, "Ana", "Bo")
		var phone *subscriber
		for _, who := range e.entrants {
			phone = service.subscribe(s, who.Token)
		}
		e.begin()
		s.pass(time.Second)
		equal(s, phone.texts(), "Your match is ready")
		near(s, phone.messages()[0].ttl.Milliseconds(), time.Minute)
	})
}

func TestAPushNamesASenderThatServicesTake(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		for origin, want := range map[string]string{
			"https://ttt.example.org": "https://ttt.example.org", "https://localhost": "mailto:tttd@example.com", "": "mailto:tttd@example.com",
		} {
			bo := s.person("Bo")
			phone := service.subscribe(s, bo.Token, "Origin", origin)
			s.waitFor(bo, s.person(strings.Repeat("👩‍👩‍👧", 8)))
			equal(s, phone.messages()[0].sender, want)
		}
	}, func(c *app.Config) { c.AllowedOrigins = []string{"https://ttt.example.org", "https://localhost"} })
}

func TestARefusalIsLoggedWithItsReasonAndADeadSubscriptionIsDropped(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		for status, want := range map[int]int{403: 2, 503: 4, 410: 1} {
			bo := s.person("Bo")
			tries := service.subscribe(s, bo.Token).refuseWith(status, "", `{"reason":"BadJwtToken"}`)
			for range 2 {
				s.waitFor(bo, s.person("Ana"))
				s.pass(time.Minute)
			}
			equal(s, fmt.Sprint(status, ": ", tries()), fmt.Sprint(status, ": ", want))
		}
		contains(s, s.bed.log.String(), `push.example answered 403: {\"reason\":\"BadJwtToken\"}`)
		lacks(s, s.bed.log.String(), "push.example/")
		equal(s, s.request("POST", "/api/screens/push", `{"endpoint":"http://push.example"}`, "Authorization", "Bearer "+protocol.NewToken()).outcome(), "400 bad_request")
	})
}

func TestABusyServiceDelaysNobodyElsesPush(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		ana := s.person("Ana")
		var rooms []*client.Conn
		for range 40 {
			guest, code := s.person("Guest"), s.room(protocol.Options{})
			service.subscribe(s, guest.Token).refuseWith(429, "30", "")
			rooms = append(rooms, s.join(ana, code))
			s.join(guest, code).Close()
		}
		for _, conn := range rooms {
			s.play(conn, nil, 4)
		}
		s.pass(time.Second)
		bo := s.person("Bo")
		phone := service.subscribe(s, bo.Token)
		s.waitFor(bo, ana)
		equal(s, phone.texts(), "Your move against Ana")
	})
}

func TestARepeatedChallengeRingsThreeTimesAndThenWaits(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		ana, bo := s.person("Ana"), s.person("Bo")
		s.becomeRivals(ana, bo)
		phone := service.subscribe(s, bo.Token)
		for range 30 {
			s.succeed(ana.Token, "DELETE", "me/rivals/"+idOf(bo)+"/challenge", "")
			s.challenge(ana, bo)
			s.pass(time.Second)
		}
		equal(s, len(phone.messages()), 3)
		s.waitFor(bo, s.person("Cy"))
		s.pass(time.Hour)
		equal(s, phone.texts(), strings.Repeat("Ana challenges you; ", 3)+"Your move against Cy; Ana challenges you")
	})
}

func TestALostEventOnlyDelaysAPush(t *testing.T) {
	withPushes(t, func(s site, service *pushService) {
		bo := s.person("Bo")
		phone := service.subscribe(s, bo.Token)
		s.pass(2 * time.Minute)
		s.waitFor(bo, s.person("Ana"))
		s.pass(time.Minute)
		equal(s, phone.texts(), "Your move against Ana")
	}, func(c *app.Config) { c.DropEvent = func() bool { return true } })
}
