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

func (a answer) inHead(pattern string) string {
	match := regexp.MustCompile(pattern + `"([^"<>]*)">`).FindStringSubmatch(a.body)
	if match == nil {
		return "nothing like " + pattern
	}
	return html.UnescapeString(match[1])
}

func (a answer) og(property string) string { return a.inHead(`"og:` + property + `" content=`) }

func TestALinkHasAPreviewThatTakesNoSeat(t *testing.T) {
	inWorld(t, func(w world) {
		code := w.room(protocol.Options{Variant: protocol.Ultimate})
		link := "/r/" + code
		equal(w, w.other.get(link).og("title"), "Come and play Ultimate")
		equal(w, w.other.metric("tttd_rooms"), 0)

		ana := w.join(w.person(`<b>"Ana" {game}`), code)
		invite := w.other.get(link)
		equal(w, invite.og("title"), `<b>"Ana" {game} invites you to Ultimate`)
		equal(w, invite.og("url"), w.other.url+link)
		matches(w, invite.og("description"), "^The spot you play")
		equal(w, w.get(link, "Accept-Language", "zh-TW,en;q=0.5").og("title"), `<b>"Ana" {game} 邀请你来一局终极井字棋`)
		equal(w, w.get(link+"?watch").og("title"), "Watch a game of Ultimate")
		equal(w, w.join(w.person("Bo"), code).Welcome().Marks[0], protocol.X)
		equal(w, w.get("/g/"+ana.State().GameID).og("title"), `<b>"Ana" {game} v Bo at Ultimate`)

		cup := w.organise(protocol.TournamentOptions{Name: "Friday cup"})
		equal(w, w.get("/t/"+path.Base(cup.path)).og("title"), "Friday cup: a tournament of Classic")
		equal(w, w.get("/r/BBBBBB").og("title"), "Tic-tac-toe · tttd")
	})
}

func TestAPreviewIsAPictureOfTheBoardAtTheLinksMove(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		game := s.ratedWin(s.person("Ana"), s.person("Bo"), protocol.Classic)
		pictureOf := func(link string) string { return s.get(strings.TrimPrefix(s.get(link).og("image"), s.url)).body }
		at := func(ply string) answer { return s.get("/api/v1/games/" + game.GameID + "/board.png?ply=" + ply) }
		equal(s, must(png.DecodeConfig(strings.NewReader(at("").body))).Width, 720)
		equal(s, pictureOf("/r/"+game.Room), at("").body)
		equal(s, pictureOf("/g/"+game.GameID+"?move=99"), at("").body)
		equal(s, pictureOf("/g/"+game.GameID+"?move=0"), at("0").body)
		equal(s, at("0").body == at("").body, false)
		for _, ply := range []string{"-1", "99", "x"} {
			equal(s, at(ply).outcome(), "400 bad_request")
		}
	})
}

func TestOnlyALinkThatStartsAGameTeachesFirst(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{Variant: protocol.Ultimate})
		lacks(s, s.get("/r/"+code).body, "data-teach")
		contains(s, s.get("/r/"+s.room(protocol.Options{Opponent: protocol.OpponentBot})).body, "data-teach")
		s.join(s.person("Ana"), code)
		contains(s, s.get("/r/"+code).body, `data-teach="ultimate"`)
		lacks(s, s.get("/r/"+code+"?watch").body, "data-teach")
		s.join(s.person("Bo"), code)
		lacks(s, s.get("/r/"+code).body, "data-teach")
	})
}

func TestEveryIconIsThereInItsSize(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		page := s.get("/")
		widthOf := func(address string) int {
			return must(png.DecodeConfig(strings.NewReader(s.get("/" + address).body))).Width
		}
		equal(s, widthOf(page.inHead(`"apple-touch-icon" href=`)), 192)
		equal(s, widthOf(strings.TrimPrefix(page.og("image"), s.url+"/")), 512)

		address := page.inHead(`"manifest" href=`)
		var manifest struct{ Icons []struct{ Src, Sizes string } }
		s.ok(json.Unmarshal([]byte(s.get("/"+address).body), &manifest))
		equal(s, len(manifest.Icons), 3)
		for _, icon := range manifest.Icons {
			equal(s, icon.Sizes, fmt.Sprintf("%[1]dx%[1]d", widthOf(path.Join(path.Dir(address), icon.Src))))
		}
	})
}

func TestThePolicyNamesTheSocketsForSafari15(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for host, want := range map[string]string{
			"tttd.local:8080": "'self' ws://tttd.local:* wss://tttd.local:*",
			"[fd00::1]:8080":  "'self' ws: wss:",
		} {
			_, sources, _ := strings.Cut(s.get("/", "Host", host).header.Get("Content-Security-Policy"), "connect-src ")
			equal(s, sources, want)
		}
	})
}
