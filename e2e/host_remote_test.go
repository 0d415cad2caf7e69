package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func onOwnRoute(s harness.Server, token, method, path, body string) harness.Response {
	return s.Request(method, "/api/screens/"+path, body, "Authorization", "Bearer "+token)
}

func waitForRemote(s harness.Server, holds func(screen.RemoteScreen) bool) (frame screen.RemoteScreen) {
	s.Helper()
	page := s.DialScreen("remote", "", harness.HostToken)
	defer page.WS.CloseNow()
	harness.FollowScreen(page, func(f screen.RemoteScreen) bool {
		frame = f
		return f.Now != nil && holds(f)
	})
	return frame
}

func TestANameReachesTheWallOnlyAsItWasApproved(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code, who := beginEvening(s, `{}`).Code, s.NewClient("")
		s.MustAPI(harness.HostToken, "PATCH", "host", `{"approve_names":true}`)
		path := "tournaments/" + code
		s.MustAPI(who.Token, "POST", path+"/players", `{"name":"Rude"}`)
		elsewhere := s.CreateRoom(protocol.Options{Listed: true})
		s.Join(who, elsewhere)
		harness.NotContains(s, s.Get("/api/v1/"+path).Body+s.Get("/api/v1/lobby").Body+s.Get("/api/v1/rooms/"+elsewhere).Body, "Rude")
		harness.Contains(s, s.MustAPI(who.Token, "GET", "me", "").Body, "Rude")
		pending := waitForRemote(s, func(f screen.RemoteScreen) bool { return len(f.Unapproved) == 1 }).Unapproved[0]
		harness.Equal(s, pending.Name+", "+pending.MadeUp, "Rude, "+protocol.FriendlyName(harness.PlayerID(who)))
		s.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(who), `{"name":"Rudi"}`)
		harness.Equal(s, s.API(who.Token, "PATCH", "me", `{"name":"Ruder"}`).Outcome(), "403 forbidden")
		s.MustAPI(harness.HostToken, "POST", path+"/announce", `{"text":" Five\r\nminutes "}`)
		harness.Equal(s, s.API(harness.HostToken, "POST", path+"/announce", `{"text":"`+strings.Repeat("a", 101)+`"}`).Outcome(), "400 too_long")
		harness.FollowScreen(s.DialScreen("wall", "", ""), func(f wall.Projection) bool { return f.Entrants[0].Name == "Rudi" && f.Announcement == "Five minutes" })
	})
}

func TestWhileTheHostApprovesNamesNoWordOfAGuestsIsShown(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{"approve_names", "generated_names"} {
		harness.OnFakeTime(t, func(s harness.Server) {
			tour := s.CreateTournament(protocol.TournamentOptions{Name: "Rude title", Format: protocol.Arena, Teams: []string{"Rude team", "Ruder team"}})
			path, entrant := "tournaments/"+tour.Code, s.NewClient("Rude name")
			bot := harness.Decode[protocol.Identity](s.MustAPI(tour.Organiser.Token, "POST", path+"/bots", "")).Player
			writes := [][3]string{
				{"PATCH", "/players/" + bot, `{"name":"Rude bot"}`},
				{"PATCH", "/players/" + harness.Must(entrant.Enter(harness.Context(s), tour.Code)), `{"name":"Rude entrant"}`},
				{"POST", "/announce", `{"text":"Rude line"}`},
			}
			for _, write := range writes {
				tour.Manage(write[0], write[1], write[2])
			}
			shown := func() string {
				page := s.DialScreen("wall", "tournament="+tour.Code, "")
				defer page.WS.CloseNow()
				text := fmt.Sprint(page.Until("wall_screen"), s.Get("/t/"+tour.Code).Body, s.DialScreen("me", "lists", entrant.Token).Until("me_screen")["own"])
				for _, route := range []string{path, path + "/standings.csv", "lobby", "tournaments?status=open"} {
					text += s.Get("/api/v1/" + route).Body
				}
				return text
			}
			harness.Contains(s, shown(), "Rude title", "Rude team", "Rude bot", "Rude entrant", "Rude line")

			s.MustAPI(harness.HostToken, "PATCH", "host", `{"`+setting+`":true}`)
			s.Advance(2 * time.Second)
			harness.NotContains(s, shown(), "Rude")
			for _, write := range writes {
				harness.Equal(s, s.API(tour.Organiser.Token, write[0], path+write[1], write[2]).ErrorReason(), "hosts_words_only")
				s.MustAPI(harness.HostToken, write[0], path+write[1], strings.Replace(write[2], "Rude", "Polite", 1))
			}
			s.Advance(2 * time.Second)
			harness.Contains(s, shown(), "Polite bot", "Polite entrant", "Polite line")
		})
	}
}

func TestAnOrganiserEndsOrExtendsATournament(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		arena := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 60_000}, "Ana", "Bo")
		path := "tournaments/" + arena.Code
		harness.Equal(s, s.API(harness.HostToken, "POST", path+"/finish", "").Outcome(), "409 conflict")
		arena.Begin()
		s.Advance(50 * time.Second)
		for _, body := range []string{`{}`, `{"by_ms":-1}`, `{"by_ms":86400000}`} {
			harness.Equal(s, s.API(harness.HostToken, "POST", path+"/extend", body).Outcome(), "400 bad_request")
		}
		harness.Equal(s, *harness.Decode[protocol.Tournament](s.MustAPI(harness.HostToken, "POST", path+"/extend", `{"by_ms":300000}`)).LeftMS/5000, 62)
		s.Advance(4 * time.Minute)
		for _, who := range arena.Entrants {
			s.DialPersonal(who)
		}
		opener, other := arena.JoinMatch(arena.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		arena.Manage("POST", "/pause", "")
		harness.Equal(s, s.API(protocol.NewToken(), "POST", path+"/finish", "").Outcome(), "403 forbidden")
		harness.Equal(s, harness.Decode[protocol.Tournament](s.MustAPI(harness.HostToken, "POST", path+"/finish", "")).Status, protocol.TournamentRunning)
		s.Play(opener, other, 0, 3, 1, 4, 2)
		harness.Equal(s, *arena.Until(harness.TournamentOver).Champion, opener.Welcome().Player)
		s.MustAPI(harness.HostToken, "POST", path+"/finish", "")

		for player, want := range map[string]string{opener.Welcome().Player: "champion 0 1 true", other.Welcome().Player: "second 0 2 false"} {
			k := harness.Decode[tournament.Keepsake](onOwnRoute(s, arena.Entrants[player].Token, "GET", path+"/keepsake", ""))
			harness.Equal(s, fmt.Sprint(k.Feat, " ", k.Count, k.Rank, k.Game != ""), want)
		}

		swiss := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "Bo", "Cy", "Di")
		swiss.Begin()
		swiss.Manage("POST", "/finish", "")
		harness.Equal(s, swiss.SettleAll().Round, 1)
		knockout := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		knockout.Begin()
		harness.Equal(s, s.API(harness.HostToken, "POST", "tournaments/"+knockout.Code+"/finish", "").Outcome(), "409 conflict")
	})
}

func TestSomebodyWhoNeverMovesIsRested(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena}, "Ana", "Bo")
		tour.Begin()
		for _, who := range tour.Entrants {
			s.DialPersonal(who)
		}
		opener, _ := tour.JoinMatch(tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		s.Advance(2 * time.Minute)
		after := tour.Until(anyTime)
		harness.Equal(s, len(after.Matches), 1)
		for _, row := range after.Standings {
			harness.Equal(s, row.Resting, row.Player == opener.Welcome().Player)
		}
	})
}
