package e2e

import (
	"encoding/json"
	"fmt"
	"html"
	"image/png"
	"path"
	"regexp"
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func inHead(a harness.Response, pattern string) string {
	match := regexp.MustCompile(pattern + `"([^"<>]*)">`).FindStringSubmatch(a.Body)
	if match == nil {
		return "nothing like " + pattern
	}
	return html.UnescapeString(match[1])
}

func openGraph(a harness.Response, property string) string {
	return inHead(a, `"og:`+property+`" content=`)
}

func TestALinkHasAPreviewThatTakesNoSeat(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		code := d.CreateRoom(protocol.Options{Variant: protocol.Ultimate})
		link := "/r/" + code
		harness.Equal(d, openGraph(d.Other.Get(link), "title"), "Come and play Ultimate")
		harness.Equal(d, d.Other.Metric("tttd_rooms"), 0)

		ana := d.Join(d.NewClient(`<b>"Ana" {game}`), code)
		invite := d.Other.Get(link)
		harness.Equal(d, openGraph(invite, "title"), `<b>"Ana" {game} invites you to Ultimate`)
		harness.Equal(d, openGraph(invite, "url"), d.Other.URL+link)
		harness.Matches(d, openGraph(invite, "description"), "^The spot you play")
		harness.Equal(d, openGraph(d.Get(link, "Accept-Language", "zh-TW,en;q=0.5"), "title"), `<b>"Ana" {game} 邀请你来一局终极井字棋`)
		harness.Equal(d, openGraph(d.Get(link+"?watch"), "title"), "Watch a game of Ultimate")
		harness.Equal(d, d.Join(d.NewClient("Bo"), code).Welcome().Marks[0], protocol.X)
		harness.Equal(d, openGraph(d.Get("/g/"+ana.State().GameID), "title"), `<b>"Ana" {game} v Bo at Ultimate`)

		cup := d.CreateTournament(protocol.TournamentOptions{Name: "Friday cup"})
		harness.Equal(d, openGraph(d.Get("/t/"+path.Base(cup.Path)), "title"), "Friday cup: a tournament of Classic")
		harness.Equal(d, openGraph(d.Get("/r/BBBBBB"), "title"), "Tic-tac-toe · tttd")
	})
}

func TestAPreviewIsAPictureOfTheBoardAtTheLinksMove(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		game := s.PlayRatedWin(s.NewClient("Ana"), s.NewClient("Bo"), protocol.Classic)
		pictureOf := func(link string) string {
			return s.Get(strings.TrimPrefix(openGraph(s.Get(link), "image"), s.URL)).Body
		}
		at := func(ply string) harness.Response {
			return s.Get("/api/v1/games/" + game.GameID + "/board.png?ply=" + ply)
		}
		harness.Equal(s, harness.Must(png.DecodeConfig(strings.NewReader(at("").Body))).Width, 720)
		harness.Equal(s, pictureOf("/r/"+game.Room), at("").Body)
		harness.Equal(s, pictureOf("/g/"+game.GameID+"?move=99"), at("").Body)
		harness.Equal(s, pictureOf("/g/"+game.GameID+"?move=0"), at("0").Body)
		harness.Equal(s, at("0").Body == at("").Body, false)
		for _, ply := range []string{"-1", "99", "x"} {
			harness.Equal(s, at(ply).Outcome(), "400 bad_request")
		}
	})
}

func TestOnlyALinkThatStartsAGameTeachesFirst(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{Variant: protocol.Ultimate})
		harness.NotContains(s, s.Get("/r/"+code).Body, "data-teach")
		harness.Contains(s, s.Get("/r/"+s.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot})).Body, "data-teach")
		s.Join(s.NewClient("Ana"), code)
		harness.Contains(s, s.Get("/r/"+code).Body, `data-teach="ultimate"`)
		harness.NotContains(s, s.Get("/r/"+code+"?watch").Body, "data-teach")
		s.Join(s.NewClient("Bo"), code)
		harness.NotContains(s, s.Get("/r/"+code).Body, "data-teach")
	})
}

func TestEveryIconIsThereInItsSize(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		page := s.Get("/")
		widthOf := func(address string) int {
			return harness.Must(png.DecodeConfig(strings.NewReader(s.Get("/" + address).Body))).Width
		}
		harness.Equal(s, widthOf(inHead(page, `"apple-touch-icon" href=`)), 192)
		harness.Equal(s, widthOf(strings.TrimPrefix(openGraph(page, "image"), s.URL+"/")), 512)

		address := inHead(page, `"manifest" href=`)
		var manifest struct{ Icons []struct{ Src, Sizes string } }
		s.OK(json.Unmarshal([]byte(s.Get("/"+address).Body), &manifest))
		harness.Equal(s, len(manifest.Icons), 3)
		for _, icon := range manifest.Icons {
			harness.Equal(s, icon.Sizes, fmt.Sprintf("%[1]dx%[1]d", widthOf(path.Join(path.Dir(address), icon.Src))))
		}
	})
}

func TestThePolicyNamesTheSocketsForSafari15(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for host, want := range map[string]string{
			"tttd.local:8080": "'self' ws://tttd.local:* wss://tttd.local:*",
			"[fd00::1]:8080":  "'self' ws: wss:",
		} {
			_, sources, _ := strings.Cut(s.Get("/", "Host", host).Header.Get("Content-Security-Policy"), "connect-src ")
			harness.Equal(s, sources, want)
		}
	})
}
