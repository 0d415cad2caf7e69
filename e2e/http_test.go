package e2e

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tttd/internal/app"
	"tttd/protocol"
)

func TestRequestsAsPeopleMakeThem(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		create := func(body string) answer {
			return s.request("POST", "/api/v1/rooms", body, "Content-Type", "application/x-www-form-urlencoded")
		}
		code := decode[protocol.Invite](create("\uFEFF{\"variant\":\"GOMOKU\"}\r\n")).Room
		typed := url.PathEscape(strings.ToLower(code[:3] + " – " + code[3:]))
		equal(s, decode[protocol.State](s.get("/api/v1/rooms/"+typed)).Width, 15)

		equal(s, create(`{"colour":"red"}`).outcome(), "400 bad_options")
		equal(s, create(strings.Repeat(" ", protocol.MaxBodyBytes)).outcome(), "201")
		equal(s, create(strings.Repeat(" ", protocol.MaxBodyBytes+1)).outcome(), "413 too_long")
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
			equal(s, path+" "+s.get(path).outcome(), path+" "+want)
		}
	})
}

func TestOnlyListedRoomsAreListed(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		var want, got []string
		for range 5 {
			s.room(protocol.Options{})
			want = append(want, s.room(protocol.Options{Listed: true}))
		}
		for page := (protocol.RoomList{}); got == nil || page.Next != ""; {
			page = decode[protocol.RoomList](s.get("/api/v1/rooms?limit=2&after=" + page.Next))
			for _, room := range page.Rooms {
				got = append(got, room.Room)
			}
		}
		slices.Sort(want)
		slices.Sort(got)
		equal(s, strings.Join(got, "\n"), strings.Join(want, "\n"))
	})
}

func TestItsOwnOriginIsAcceptedAndAForeignOneRefused(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		socket := "/api/v1/rooms/" + s.room(protocol.Options{}) + "/ws"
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
			created := s.request("POST", "/api/v1/rooms", "", headers...)
			if created.status == 201 != c.allowed || !c.allowed && !strings.Contains(created.body, "--public-url") {
				s.Errorf("%+v: %s", c, created.body)
			}
			equal(s, s.get(socket, headers...).status == 403, !c.allowed)
		}
	}, func(c *app.Config) { c.PublicURL = "https://play.example.org/" })
}

func TestOnlyATrustedProxyIsBelieved(t *testing.T) {
	for proxies, trusted := range map[string]bool{"127.0.0.0/8": true, "10.0.0.0/8": false} {
		onBed(t, func(s site) {
			create := func(forwardedFor string) answer {
				return s.request("POST", "/api/v1/rooms", "", "X-Forwarded-For", forwardedFor, "X-Forwarded-Proto", "https", "X-Forwarded-Host", "front:8443")
			}
			equal(s, strings.HasPrefix(decode[protocol.Invite](create("192.0.2.1")).URL, "https://front:8443/r/"), trusted)
			equal(s, create("192.0.2.2").status == 201, trusted)
			equal(s, create("192.0.2.3, 192.0.2.1").outcome(), "429 rate_limited")
		}, func(c *app.Config) {
			c.TrustedProxies, c.Limits.NewRooms = []netip.Prefix{netip.MustParsePrefix(proxies)}, only(1)
		})
	}
}

var assetLink = regexp.MustCompile(`(?:href|src)="(assets/[^"]+)"`)

func TestAPageIsLockedDownAndCheapToReload(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		page := s.get("/r/KX7QTM")
		policy := page.header.Get("Content-Security-Policy")
		matches(s, policy, "^default-src 'none'")
		lacks(s, policy, "unsafe")
		equal(s, s.get("/r/KX7QTM", "If-None-Match", page.header.Get("ETag")).status, 304)

		links := assetLink.FindAllStringSubmatch(page.body, -1)
		differs(s, len(links), 0)
		for _, link := range links {
			asset := s.get("/"+link[1], "Accept-Encoding", "gzip")
			equal(s, asset.status, 200)
			contains(s, asset.header.Get("Cache-Control"), "immutable")
		}
		equal(s, s.get("/assets/another-version/pages/room.js").status, 404)
	})
}
