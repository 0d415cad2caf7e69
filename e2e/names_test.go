package e2e

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/protocol"
)

func (s site) search(typed string) string {
	return s.succeed(hostToken, "GET", "players?name="+url.QueryEscape(typed), "").body
}

func TestTheHostFindsNamesAsTheyAreTypedInManyLanguages(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for name, searches := range map[string][]string{
			"Søren": {"soren", "SØREN"}, "Łukasz": {"lukasz"}, "Đức": {"duc", "đức"}, "Weiß": {"weiss", "WEISS", "WEIẞ"}, "José": {"jose", "José 2"}, "O’Neil": {"o'neil"},
			"Yıldız": {"YILDIZ", "yildiz"}, "İrem": {"irem", "ırem"}, "Æsa": {"aesa"}, "Chloë Cœur": {"coeur", "chloecoeur"},
			"Νίκος": {"ΝΙΚΟΣ", "νικος", "νικοσ"}, "Алёна": {"АЛЕНА"}, "أحمد": {"احمد"}, "علی": {"علي"}, "שָׂרָה": {"שרה"},
			"さくら": {"サクラ", "ｻｸﾗ"}, "李雷": {"雷", "李 雷"}, "민준": {"민"}, "प्रिया": {"प्रिया"}, "สมชาย": {"ชาย"}, "ნინო": {"ᲜᲘᲜᲝ"}, "🦊 Fox": {"🦊"},
		} {
			who := s.person(name)
			s.succeed(who.Token, "PATCH", "me", `{"name":"`+name+`"}`)
			for _, typed := range searches {
				if !strings.Contains(s.search(typed), idOf(who)) {
					t.Errorf("%q does not find %q", typed, name)
				}
			}
		}
		for _, typed := range []string{"sorin", "王", "🐼", "Алина", "%"} {
			lacks(s, s.search(typed), `"player"`)
		}
	})
}

func TestTheHostFindsTheGeneratedNameThatEveryoneSees(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		named, heckler := s.person("Rudolf"), s.person("")
		s.join(named, s.room(protocol.Options{}))
		s.sayFromTheStands(heckler)
		contains(s, s.search(protocol.FriendlyName(idOf(heckler))), idOf(heckler))
		s.succeed(hostToken, "PATCH", "host", `{"generated_names":true}`)
		shown := protocol.FriendlyName(idOf(named))
		contains(s, s.search(shown), `"name":"Rudolf"`, shown)
	})
}

func TestTheServersOwnNamesAreNobodys(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana")
		for _, name := range []string{"Hard bot", "hard  BOT", "Hardb0t", "Hаrd bot", "Easy bot 2", "Former player", "Removed player", "The crowd"} {
			who, body := s.person(name), `{"name":"`+name+`"}`
			_, err := who.Join(patient(s), s.room(protocol.Options{}), client.JoinOptions{})
			equal(s, protocol.CodeOf(err), protocol.CodeBadName)
			equal(s, s.ask(who.Token, "PATCH", "me", body).outcome(), "400 bad_name")
			equal(s, s.ask(who.Token, "POST", "tournaments/"+e.code+"/players", body).outcome(), "400 bad_name")
			equal(s, s.ask(hostToken, "PATCH", "players/"+idOf(who), body).outcome(), "400 bad_name")
		}
		s.succeed(protocol.NewToken(), "PATCH", "me", `{"name":"Ana's hard bot"}`)
	})
}

func TestWhoeverTakesAnEntrantsNameLastGetsTheNumber(t *testing.T) {
	everywhere(t, func(w world) {
		e, ana, bo := w.organise(protocol.TournamentOptions{}), w.person("Ana"), w.person("Bo")
		aMomentLater := func() { time.Sleep(2 * time.Millisecond) }
		namesAre := func(want string) {
			w.Helper()
			var got string
			defer func() { equal(w, got, want) }()
			e.until(func(t protocol.Tournament) bool {
				got = t.Standings[0].Name + ", " + t.Standings[1].Name
				return got == want
			})
			aMomentLater()
		}
		must(ana.Enter(patient(w), e.code))
		must(bo.Enter(patient(w), e.code))
		namesAre("Ana, Bo")

		equal(w, e.ask(e.organiser.Token, "PATCH", "tournaments/"+e.code+"/players/"+idOf(ana), `{"name":"bo"}`).reason(), "name_taken")
		w.succeed(ana.Token, "PATCH", "me", `{"name":"Bo"}`)
		namesAre("Bo 2, Bo")
		w.succeed(bo.Token, "PATCH", "me", `{"name":"Cy"}`)
		namesAre("Bo, Cy")
		w.succeed(hostToken, "PATCH", "players/"+idOf(ana), `{"name":"Cy"}`)
		namesAre("Cy 2, Cy")

		w.succeed(e.organiser.Token, "PATCH", "tournaments/"+e.code+"/players/"+idOf(bo), `{"name":"Cy"}`)
		w.succeed(hostToken, "PATCH", "players/"+idOf(bo), `{"name":"Cy"}`)
		namesAre("Cy 2, Cy")
	})
}
