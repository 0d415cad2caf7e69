package e2e

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestRequestsAsPeopleMakeThem(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		create := func(body string) harness.Response {
			return s.Request("POST", "/api/v1/rooms", body, "Content-Type", "application/x-www-form-urlencoded")
		}
		code := harness.Decode[protocol.Invite](create("\uFEFF{\"variant\":\"GOMOKU\"}\r\n")).Room
		typed := url.PathEscape(strings.ToLower(code[:3] + " – " + code[3:]))
		harness.Equal(s, harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+typed)).Width, 15)

		harness.Equal(s, create(`{"colour":"red"}`).Outcome(), "400 bad_options")
		harness.Equal(s, create(strings.Repeat(" ", protocol.MaxBodyBytes)).Outcome(), "201")
		harness.Equal(s, create(strings.Repeat(" ", protocol.MaxBodyBytes+1)).Outcome(), "413 too_long")
		for path, want := range map[string]string{
			"/api/v1/rooms/BBBBBB":          "404 room_not_found",
			"/api/v1/rooms/'%20OR%201=1":    "404 room_not_found",
			"/api/v1/rooms/BBBBBB/games":    "404 room_not_found",
			"/api/v1/rooms/" + code + "/ws": "400 bad_request",
			"/api/v1/rooms?limit=0":         "400 bad_request",
			"/api/v1/games/nonsense":        "404 not_found",
			"/api/v1/nonsense":              "404 not_found",
			"/nonsense":                     "404",
			"/healthz":                      "200",
			"/readyz":                       "200",
			"/debug/pprof/":                 "404",
		} {
			harness.Equal(s, path+" "+s.Get(path).Outcome(), path+" "+want)
		}
	})
}

func TestOnlyListedRoomsAreListed(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		var want, got []string
		for range 5 {
			s.CreateRoom(protocol.Options{})
			want = append(want, s.CreateRoom(protocol.Options{Listed: true}))
		}
		for page := (protocol.RoomList{}); got == nil || page.Next != ""; {
			page = harness.Decode[protocol.RoomList](s.Get("/api/v1/rooms?limit=2&after=" + page.Next))
			for _, room := range page.Rooms {
				got = append(got, room.Room)
			}
		}
		slices.Sort(want)
		slices.Sort(got)
		harness.Equal(s, strings.Join(got, "\n"), strings.Join(want, "\n"))
	})
}

func TestItsOwnOriginIsAcceptedAndAForeignOneRefused(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		socket := "/api/v1/rooms/" + s.CreateRoom(protocol.Options{}) + "/ws"
		for _, c := range []struct {
			host, origin string
			allowed      bool
		}{
			{"192.168.1.20:8080", "http://192.168.1.20:8080", true},
			{"[fd00::1]:8080", "http://[fd00::1]:8080", true},
			{"laptop:8080", "http://laptop:8080", true},
			{"TTTD.local", "http://tttd.local", true},
			{"play.example.org", "", true},
			{"localhost:8080", "https://play.example.org", true},
			{"localhost:8080", "http://play.example.org", false},
			{"192.168.1.20:8080", "http://192.168.1.20:9090", false},
			{"192.168.1.20:8080", "https://other.example", false},
			{"192.168.1.20:8080", "null", false},
			{"rebound.example", "http://rebound.example", false},
		} {
			headers := []string{"Host", c.host, "Origin", c.origin}
			created := s.Request("POST", "/api/v1/rooms", "", headers...)
			if created.Status == 201 != c.allowed || !c.allowed && !strings.Contains(created.Body, "--public-url") {
				s.Errorf("%+v: %s", c, created.Body)
			}
			harness.Equal(s, s.Get(socket, headers...).Status == 403, !c.allowed)
		}
	}, func(c *app.Config) { c.PublicURL = "https://play.example.org/" })
}

func TestOnlyATrustedProxyIsBelieved(t *testing.T) {
	for proxies, trusted := range map[string]bool{"127.0.0.0/8": true, "10.0.0.0/8": false} {
		harness.OnFakeTime(t, func(s harness.Server) {
			create := func(forwardedFor string) harness.Response {
				return s.Request("POST", "/api/v1/rooms", "", "X-Forwarded-For", forwardedFor, "X-Forwarded-Proto", "https", "X-Forwarded-Host", "front:8443")
			}
			harness.Equal(s, strings.HasPrefix(harness.Decode[protocol.Invite](create("192.0.2.1")).URL, "https://front:8443/r/"), trusted)
			harness.Equal(s, create("192.0.2.2").Status == 201, trusted)
			harness.Equal(s, create("192.0.2.3, 192.0.2.1").Outcome(), "429 rate_limited")
		}, func(c *app.Config) {
			c.TrustedProxies, c.Limits.NewRooms = []netip.Prefix{netip.MustParsePrefix(proxies)}, harness.AllowOnly(1)
		})
	}
}

var assetLink = regexp.MustCompile(`(?:href|src)="(assets/[^"]+)"`)

func TestAPageIsLockedDownAndCheapToReload(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		page := s.Get("/r/KX7QTM")
		policy := page.Header.Get("Content-Security-Policy")
		harness.Matches(s, policy, "^default-src 'none'")
		harness.NotContains(s, policy, "unsafe")
		harness.Equal(s, s.Get("/r/KX7QTM", "If-None-Match", page.Header.Get("ETag")).Status, 304)

		links := assetLink.FindAllStringSubmatch(page.Body, -1)
		harness.NotEqual(s, len(links), 0)
		for _, link := range links {
			asset := s.Get("/"+link[1], "Accept-Encoding", "gzip")
			harness.Equal(s, asset.Status, 200)
			harness.Contains(s, asset.Header.Get("Cache-Control"), "immutable")
		}
		harness.Equal(s, s.Get("/assets/another-version/start.js").Status, 404)
	})
}
