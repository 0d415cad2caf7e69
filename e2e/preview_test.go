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

	"tttd/protocol"
)

func inHead(a Response, pattern string) string {
	match := regexp.MustCompile(pattern + `"([^"<>]*)">`).FindStringSubmatch(a.Body)
	if match == nil {
		return "nothing like " + pattern
	}
	return html.UnescapeString(match[1])
}

func openGraph(a Response, property string) string { return inHead(a, `"og:`+property+`" content=`) }

func TestALinkHasAPreviewThatTakesNoSeat(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		code := d.CreateRoom(protocol.Options{Variant: protocol.Ultimate})
		link := "/r/" + code
		Equal(d, openGraph(d.Other.Get(link), "title"), "Come and play Ultimate")
		Equal(d, d.Other.Metric("tttd_rooms"), 0)

		ana := d.Join(d.NewClient(`<b>"Ana" {game}`), code)
		invite := d.Other.Get(link)
		Equal(d, openGraph(invite, "title"), `<b>"Ana" {game} invites you to Ultimate`)
		Equal(d, openGraph(invite, "url"), d.Other.URL+link)
		Matches(d, openGraph(invite, "description"), "^The spot you play")
		Equal(d, openGraph(d.Get(link, "Accept-Language", "zh-TW,en;q=0.5"), "title"), `<b>"Ana" {game} 邀请你来一局终极井字棋`)
		Equal(d, openGraph(d.Get(link+"?watch"), "title"), "Watch a game of Ultimate")
		Equal(d, d.Join(d.NewClient("Bo"), code).Welcome().Marks[0], protocol.X)
		Equal(d, openGraph(d.Get("/g/"+ana.State().GameID), "title"), `<b>"Ana" {game} v Bo at Ultimate`)

		cup := d.CreateTournament(protocol.TournamentOptions{Name: "Friday cup"})
		Equal(d, openGraph(d.Get("/t/"+path.Base(cup.Path)), "title"), "Friday cup: a tournament of Classic")
		Equal(d, openGraph(d.Get("/r/BBBBBB"), "title"), "Tic-tac-toe · tttd")
	})
}

func TestAPreviewIsAPictureOfTheBoardAtTheLinksMove(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		game := s.PlayRatedWin(s.NewClient("Ana"), s.NewClient("Bo"), protocol.Classic)
		pictureOf := func(link string) string {
			return s.Get(strings.TrimPrefix(openGraph(s.Get(link), "image"), s.URL)).Body
		}
		at := func(ply string) Response { return s.Get("/api/v1/games/" + game.GameID + "/board.png?ply=" + ply) }
		Equal(s, Must(png.DecodeConfig(strings.NewReader(at("").Body))).Width, 720)
		Equal(s, pictureOf("/r/"+game.Room), at("").Body)
		Equal(s, pictureOf("/g/"+game.GameID+"?move=99"), at("").Body)
		Equal(s, pictureOf("/g/"+game.GameID+"?move=0"), at("0").Body)
		Equal(s, at("0").Body == at("").Body, false)
		for _, ply := range []string{"-1", "99", "x"} {
			Equal(s, at(ply).Outcome(), "400 bad_request")
		}
	})
}

func TestOnlyALinkThatStartsAGameTeachesFirst(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		code := s.CreateRoom(protocol.Options{Variant: protocol.Ultimate})
		NotContains(s, s.Get("/r/"+code).Body, "data-teach")
		Contains(s, s.Get("/r/"+s.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot})).Body, "data-teach")
		s.Join(s.NewClient("Ana"), code)
		Contains(s, s.Get("/r/"+code).Body, `data-teach="ultimate"`)
		NotContains(s, s.Get("/r/"+code+"?watch").Body, "data-teach")
		s.Join(s.NewClient("Bo"), code)
		NotContains(s, s.Get("/r/"+code).Body, "data-teach")
	})
}

func TestEveryIconIsThereInItsSize(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		page := s.Get("/")
		widthOf := func(address string) int {
			return Must(png.DecodeConfig(strings.NewReader(s.Get("/" + address).Body))).Width
		}
		Equal(s, widthOf(inHead(page, `"apple-touch-icon" href=`)), 192)
		Equal(s, widthOf(strings.TrimPrefix(openGraph(page, "image"), s.URL+"/")), 512)

		address := inHead(page, `"manifest" href=`)
		var manifest struct{ Icons []struct{ Src, Sizes string } }
		s.OK(json.Unmarshal([]byte(s.Get("/"+address).Body), &manifest))
		Equal(s, len(manifest.Icons), 3)
		for _, icon := range manifest.Icons {
			Equal(s, icon.Sizes, fmt.Sprintf("%[1]dx%[1]d", widthOf(path.Join(path.Dir(address), icon.Src))))
		}
	})
}

func TestThePolicyNamesTheSocketsForSafari15(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		for host, want := range map[string]string{
			"tttd.local:8080": "'self' ws://tttd.local:* wss://tttd.local:*",
			"[fd00::1]:8080":  "'self' ws: wss:",
		} {
			_, sources, _ := strings.Cut(s.Get("/", "Host", host).Header.Get("Content-Security-Policy"), "connect-src ")
			Equal(s, sources, want)
		}
	})
}
