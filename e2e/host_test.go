package e2e

import (
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// useHostsPowers has the host act at one server on people at another.
func useHostsPowers(hosting, s harness.Server) {
	code, ana := s.CreateRoom(protocol.Options{}), s.NewClient("Rude")
	rude, bo := s.Join(ana, code), s.Join(s.NewClient("Bo"), code)
	player := "/api/v1/players/" + rude.Welcome().Player
	for _, request := range [][2]string{{"GET", "/api/v1/host"}, {"PATCH", "/api/v1/host"}, {"PATCH", player}, {"DELETE", "/api/v1/rooms/" + code}} {
		harness.Equal(s, hosting.OutcomeAs(ana.Token, request[0], request[1], ""), "403 forbidden")
	}

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", "/api/v1/host", `{"chat":false}`), "204")
	s.Eventually("chat is off", func() bool { return !rude.Welcome().Chat && !s.Watch(code).Welcome().Chat })
	harness.Equal(s, protocol.CodeOf(rude.Do(harness.Context(s), protocol.Command{Type: protocol.CommandChat, Text: "hi"})), protocol.CodeForbidden)

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", player, `{"name":"Polite"}`), "204")
	s.Wait(bo, func(s protocol.State) bool { return s.Seats.O.Name == "Polite" })
	harness.Equal(s, protocol.CodeOf(rude.Do(harness.Context(s), protocol.Command{Type: protocol.CommandRename, Name: "Rude"})), protocol.CodeForbidden)
	harness.Equal(s, s.Join(ana, s.CreateRoom(protocol.Options{})).Welcome().Name, "Polite")

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", player, `{"removed":true}`), "204")
	s.Wait(bo, func(s protocol.State) bool { return s.Seats.O == nil })
	_, err := ana.Play(harness.Context(s), code, harness.FirstLegal)
	harness.Equal(s, protocol.CodeOf(err), protocol.CodeForbidden)
	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", player, `{"removed":false}`), "204")
	s.Join(ana, code)

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "DELETE", "/api/v1/rooms/"+code, ""), "204")
	_, err = bo.Wait(harness.Context(s), harness.GameOver)
	harness.Equal(s, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	harness.Equal(s, s.Get("/api/v1/rooms/"+code).Outcome(), "404 room_not_found")
	harness.Contains(s, s.Get("/api/v1/games/"+bo.State().GameID).Body, `"ended_at":"2`)
}

func TestTheHostsPowers(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		useHostsPowers(s, s)
	})
}

func TestTheHostChoosesTheWallAndWhatGuestsMayList(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		projector := d.Other.DialScreen("wall", "", "")
		shows := func(code string) {
			harness.FollowScreen(projector, func(f wall.Projection) bool {
				return f.Tournament == nil && code == "" || f.Tournament != nil && f.Tournament.Tournament == code
			})
		}
		guests, unlisted := d.CreateTournament(protocol.TournamentOptions{}, "Ana"), d.CreateTournament(protocol.TournamentOptions{Listed: new(false)}, "Bo", "Cy")
		shows(guests.Code)
		open, _ := listTournaments(d.Other, "status=open")
		harness.Equal(d, strings.Join(open, " "), guests.Code)

		harness.Equal(d, d.OutcomeAs(harness.HostToken, "PATCH", "/api/v1/host", `{"wall":"BBBBBB"}`), "404 not_found")
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":"`+strings.ToLower(unlisted.Code)+`"}`)
		shows(unlisted.Code)
		harness.Equal(d, d.OutcomeAs(harness.HostToken, "DELETE", unlisted.Path, ""), "204")
		harness.Equal(d, harness.Decode[protocol.HostView](d.MustAPI(harness.HostToken, "GET", "host", "")).Wall, "")
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":"","guests_list_tournaments":false}`)
		shows("")
		harness.Equal(d, len(harness.Decode[protocol.Lobby](d.Other.Get("/api/v1/lobby")).Tournaments), 0)
		shows(harness.Decode[protocol.TournamentInvite](d.MustAPI(harness.HostToken, "POST", "tournaments", "")).Tournament)
	})
}

func TestGeneratedNamesHideEveryChosenOneUntilTheyAreSwitchedOff(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		rude := d.NewClient("Rudolf")
		paths, _ := leaveTraces(d, rude, d.NewClient("Bo"))
		shownIn := len(pathsWith(d.Other, "Rudolf", paths))

		d.MustAPI(harness.HostToken, "PATCH", "host", `{"generated_names":true}`)
		d.Eventually("no answer has the name", func() bool { return len(pathsWith(d.Other, "Rudolf", paths)) == 0 })
		harness.Equal(d, d.OutcomeAs(rude.Token, "PATCH", "/api/v1/me", `{"name":"Ruder"}`), "403 forbidden")
		newcomer := d.Join(d.NewClient("Rudi"), d.CreateRoom(protocol.Options{}))
		harness.Equal(d, newcomer.State().Seats.O.Name, protocol.FriendlyName(newcomer.Welcome().Player))

		d.MustAPI(harness.HostToken, "PATCH", "host", `{"generated_names":false}`)
		d.Eventually("the name is back", func() bool { return len(pathsWith(d.Other, "Rudolf", paths)) == shownIn })
	})
}
