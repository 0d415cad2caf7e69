package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func (s site) onOwnRoute(token, method, path, body string) answer {
	return s.request(method, "/api/screens/"+path, body, "Authorization", "Bearer "+token)
}

func (s site) remoteOnce(holds func(screen.RemoteScreen) bool) (frame screen.RemoteScreen) {
	s.Helper()
	followScreen(s.page("remote", "", hostToken), func(f screen.RemoteScreen) bool {
		frame = f
		return f.Now != nil && holds(f)
	})
	return frame
}

func TestANameReachesTheWallOnlyAsItWasApproved(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code, who := s.beginEvening(`{}`).code, s.person("")
		s.succeed(hostToken, "PATCH", "host", `{"approve_names":true}`)
		path := "tournaments/" + code
		s.succeed(who.Token, "POST", path+"/players", `{"name":"Rude"}`)
		elsewhere := s.room(protocol.Options{Listed: true})
		s.join(who, elsewhere)
		lacks(s, s.get("/api/v1/"+path).body+s.get("/api/v1/lobby").body+s.get("/api/v1/rooms/"+elsewhere).body, "Rude")
		contains(s, s.succeed(who.Token, "GET", "me", "").body, "Rude")
		pending := s.remoteOnce(func(f screen.RemoteScreen) bool { return len(f.Unapproved) == 1 }).Unapproved[0]
		equal(s, pending.Name+", "+pending.MadeUp, "Rude, "+protocol.FriendlyName(idOf(who)))
		s.succeed(hostToken, "PATCH", "players/"+idOf(who), `{"name":"Rudi"}`)
		equal(s, s.ask(who.Token, "PATCH", "me", `{"name":"Ruder"}`).outcome(), "403 forbidden")
		s.succeed(hostToken, "POST", path+"/announce", `{"text":" Five\r\nminutes "}`)
		equal(s, s.ask(hostToken, "POST", path+"/announce", `{"text":"`+strings.Repeat("a", 101)+`"}`).outcome(), "400 too_long")
		followScreen(s.page("wall", "", ""), func(f wall.Projection) bool { return f.Entrants[0].Name == "Rudi" && f.Announcement == "Five minutes" })
	})
}

func TestWhileTheHostApprovesNamesNoWordOfAGuestsIsShown(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{"approve_names", "generated_names"} {
		onBed(t, func(s site) {
			e := s.organise(protocol.TournamentOptions{Name: "Rude title", Format: protocol.Arena, Teams: []string{"Rude team", "Ruder team"}})
			path, entrant := "tournaments/"+e.code, s.person("Rude name")
			bot := decode[protocol.Identity](s.succeed(e.organiser.Token, "POST", path+"/bots", "")).Player
			writes := [][3]string{
				{"PATCH", "/players/" + bot, `{"name":"Rude bot"}`},
				{"PATCH", "/players/" + must(entrant.Enter(patient(s), e.code)), `{"name":"Rude entrant"}`},
				{"POST", "/announce", `{"text":"Rude line"}`},
			}
			for _, write := range writes {
				e.manage(write[0], write[1], write[2])
			}
			shown := func() string {
				page := s.page("wall", "tournament="+e.code, "")
				defer page.ws.CloseNow()
				text := fmt.Sprint(page.until("wall_screen"), s.get("/t/"+e.code).body, s.page("me", "lists", entrant.Token).until("me_screen")["own"])
				for _, route := range []string{path, path + "/standings.csv", "lobby", "tournaments?status=open"} {
					text += s.get("/api/v1/" + route).body
				}
				return text
			}
			contains(s, shown(), "Rude title", "Rude team", "Rude bot", "Rude entrant", "Rude line")

			s.succeed(hostToken, "PATCH", "host", `{"`+setting+`":true}`)
			s.pass(2 * time.Second)
			lacks(s, shown(), "Rude")
			for _, write := range writes {
				equal(s, s.ask(e.organiser.Token, write[0], path+write[1], write[2]).reason(), "hosts_words_only")
				s.succeed(hostToken, write[0], path+write[1], strings.Replace(write[2], "Rude", "Polite", 1))
			}
			s.pass(2 * time.Second)
			contains(s, shown(), "Polite bot", "Polite entrant", "Polite line")
		})
	}
}

func TestAnOrganiserEndsOrExtendsATournament(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		arena := s.organise(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 60_000}, "Ana", "Bo")
		path := "tournaments/" + arena.code
		equal(s, s.ask(hostToken, "POST", path+"/finish", "").outcome(), "409 conflict")
		arena.begin()
		s.pass(50 * time.Second)
		for _, body := range []string{`{}`, `{"by_ms":-1}`, `{"by_ms":86400000}`} {
			equal(s, s.ask(hostToken, "POST", path+"/extend", body).outcome(), "400 bad_request")
		}
		equal(s, *decode[protocol.Tournament](s.succeed(hostToken, "POST", path+"/extend", `{"by_ms":300000}`)).LeftMS/5000, 62)
		s.pass(4 * time.Minute)
		for _, who := range arena.entrants {
			s.personal(who)
		}
		opener, other := arena.attend(arena.until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		arena.manage("POST", "/pause", "")
		equal(s, s.ask(protocol.NewToken(), "POST", path+"/finish", "").outcome(), "403 forbidden")
		equal(s, decode[protocol.Tournament](s.succeed(hostToken, "POST", path+"/finish", "")).Status, protocol.TournamentRunning)
		s.play(opener, other, 0, 3, 1, 4, 2)
		equal(s, *arena.until(over).Champion, opener.Welcome().Player)
		s.succeed(hostToken, "POST", path+"/finish", "")

		for player, want := range map[string]string{opener.Welcome().Player: "champion 0 1 true", other.Welcome().Player: "second 0 2 false"} {
			k := decode[tournament.Keepsake](s.onOwnRoute(arena.entrants[player].Token, "GET", path+"/keepsake", ""))
			equal(s, fmt.Sprint(k.Feat, " ", k.Count, k.Rank, k.Game != ""), want)
		}

		swiss := s.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "Bo", "Cy", "Di")
		swiss.begin()
		swiss.manage("POST", "/finish", "")
		equal(s, swiss.settleAll().Round, 1)
		knockout := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		knockout.begin()
		equal(s, s.ask(hostToken, "POST", "tournaments/"+knockout.code+"/finish", "").outcome(), "409 conflict")
	})
}

func TestSomebodyWhoNeverMovesIsRested(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.Arena}, "Ana", "Bo")
		e.begin()
		for _, who := range e.entrants {
			s.personal(who)
		}
		opener, _ := e.attend(e.until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		s.pass(2 * time.Minute)
		after := e.until(anyTime)
		equal(s, len(after.Matches), 1)
		for _, row := range after.Standings {
			equal(s, row.Resting, row.Player == opener.Welcome().Player)
		}
	})
}
