package e2e

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func searchNames(s harness.Server, typed string) string {
	return s.MustAPI(harness.HostToken, "GET", "players?name="+url.QueryEscape(typed), "").Body
}

func TestTheHostFindsNamesAsTheyAreTypedInManyLanguages(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for name, searches := range map[string][]string{
			"Søren": {"soren", "SØREN"}, "Łukasz": {"lukasz"}, "Đức": {"duc", "đức"}, "Weiß": {"weiss", "WEISS", "WEIẞ"}, "José": {"jose", "José 2"}, "O’Neil": {"o'neil"},
			"Yıldız": {"YILDIZ", "yildiz"}, "İrem": {"irem", "ırem"}, "Æsa": {"aesa"}, "Chloë Cœur": {"coeur", "chloecoeur"},
			"Νίκος": {"ΝΙΚΟΣ", "νικος", "νικοσ"}, "Алёна": {"АЛЕНА"}, "أحمد": {"احمد"}, "علی": {"علي"}, "שָׂרָה": {"שרה"},
			"さくら": {"サクラ", "ｻｸﾗ"}, "李雷": {"雷", "李 雷"}, "민준": {"민"}, "प्रिया": {"प्रिया"}, "สมชาย": {"ชาย"}, "ნინო": {"ᲜᲘᲜᲝ"}, "🦊 Fox": {"🦊"},
		} {
			who := s.NewClient(name)
			s.MustAPI(who.Token, "PATCH", "me", `{"name":"`+name+`"}`)
			for _, typed := range searches {
				if !strings.Contains(searchNames(s, typed), harness.PlayerID(who)) {
					t.Errorf("%q does not find %q", typed, name)
				}
			}
		}
		for _, typed := range []string{"sorin", "王", "🐼", "Алина", "%"} {
			harness.NotContains(s, searchNames(s, typed), `"player"`)
		}
	})
}

func TestTheHostFindsTheGeneratedNameThatEveryoneSees(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		named, heckler := s.NewClient("Rudolf"), s.NewClient("")
		s.Join(named, s.CreateRoom(protocol.Options{}))
		chatAsSpectator(s, heckler)
		harness.Contains(s, searchNames(s, protocol.FriendlyName(harness.PlayerID(heckler))), harness.PlayerID(heckler))
		s.MustAPI(harness.HostToken, "PATCH", "host", `{"generated_names":true}`)
		shown := protocol.FriendlyName(harness.PlayerID(named))
		harness.Contains(s, searchNames(s, shown), `"name":"Rudolf"`, shown)
	})
}

func TestTheServersOwnNamesAreNobodys(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana")
		for _, name := range []string{"Hard bot", "hard  BOT", "Hardb0t", "Hаrd bot", "Easy bot 2", "Former player", "Removed player", "The crowd"} {
			who, body := s.NewClient(name), `{"name":"`+name+`"}`
			_, err := who.Join(harness.Context(s), s.CreateRoom(protocol.Options{}), client.JoinOptions{})
			harness.Equal(s, protocol.CodeOf(err), protocol.CodeBadName)
			harness.Equal(s, s.API(who.Token, "PATCH", "me", body).Outcome(), "400 bad_name")
			harness.Equal(s, s.API(who.Token, "POST", "tournaments/"+tour.Code+"/players", body).Outcome(), "400 bad_name")
			harness.Equal(s, s.API(harness.HostToken, "PATCH", "players/"+harness.PlayerID(who), body).Outcome(), "400 bad_name")
		}
		s.MustAPI(protocol.NewToken(), "PATCH", "me", `{"name":"Ana's hard bot"}`)
	})
}

func TestWhoeverTakesAnEntrantsNameLastGetsTheNumber(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		tour, ana, bo := d.CreateTournament(protocol.TournamentOptions{}), d.NewClient("Ana"), d.NewClient("Bo")
		aMomentLater := func() { time.Sleep(2 * time.Millisecond) }
		namesAre := func(want string) {
			d.Helper()
			var got string
			defer func() { harness.Equal(d, got, want) }()
			tour.Until(func(t protocol.Tournament) bool {
				got = t.Standings[0].Name + ", " + t.Standings[1].Name
				return got == want
			})
			aMomentLater()
		}
		harness.Must(ana.Enter(harness.Context(d), tour.Code))
		harness.Must(bo.Enter(harness.Context(d), tour.Code))
		namesAre("Ana, Bo")

		harness.Equal(d, tour.API(tour.Organiser.Token, "PATCH", "tournaments/"+tour.Code+"/players/"+harness.PlayerID(ana), `{"name":"bo"}`).ErrorReason(), "name_taken")
		d.MustAPI(ana.Token, "PATCH", "me", `{"name":"Bo"}`)
		namesAre("Bo 2, Bo")
		d.MustAPI(bo.Token, "PATCH", "me", `{"name":"Cy"}`)
		namesAre("Bo, Cy")
		d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(ana), `{"name":"Cy"}`)
		namesAre("Cy 2, Cy")

		d.MustAPI(tour.Organiser.Token, "PATCH", "tournaments/"+tour.Code+"/players/"+harness.PlayerID(bo), `{"name":"Cy"}`)
		d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(bo), `{"name":"Cy"}`)
		namesAre("Cy 2, Cy")
	})
}
