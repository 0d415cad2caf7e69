package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestATransferMovesOnlyAPlaceAndOnlyUntilTheEnd(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		maria := s.NewClient("Maria")
		s.PlayRatedWin(maria, s.NewClient("Bo"), protocol.Classic)
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Cy")
		harness.Must(maria.Enter(harness.Context(s), tour.Code))
		entries := "tournaments/" + tour.Code + "/players"
		codeFor := func(id string) harness.Response {
			return s.API(tour.Organiser.Token, "POST", entries+"/"+id+"/transfer", "")
		}

		bot := harness.Decode[protocol.Identity](s.MustAPI(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/bots", "")).Player
		harness.Equal(s, codeFor(bot).Outcome(), "409 conflict")
		s.MustAPI(tour.Organiser.Token, "POST", entries, codeFor(harness.PlayerID(maria)).Body)
		harness.Contains(s, s.Get(tour.Path).Body, `"player":"`+harness.PlayerID(tour.Organiser)+`","name":"Maria"`)
		harness.NotEqual(s, harness.Decode[protocol.Identity](s.API(tour.Organiser.Token, "GET", "me", "")).Name, "Maria")
		harness.Equal(s, s.Get("/api/v1/players/"+harness.PlayerID(tour.Organiser)).Status, 404)
		harness.Equal(s, s.Get("/api/v1/players/"+harness.PlayerID(maria)).Status, 200)

		unused := codeFor(harness.PlayerID(tour.Organiser)).Body
		tour.Begin()
		tour.SettleAll()
		harness.Equal(s, codeFor(harness.PlayerID(tour.Organiser)).Outcome(), "409 conflict")
		harness.Equal(s, s.API(protocol.NewToken(), "POST", entries, unused).Outcome(), "409 conflict")
	})
}

func TestOnlyItsPlayersAndTheHostLearnAnUnlistedRoomFromAGame(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		playIn := func(code string) (paths []string) {
			first, second := s.Join(ana, code), s.Join(bo, code)
			if first.Welcome().Marks[0] != protocol.O {
				first, second = second, first
			}
			s.Play(first, second, 0, 3, 1, 4, 2)
			s.Advance(time.Second)
			return []string{"games/" + harness.Decode[protocol.GameList](s.API(ana.Token, "GET", "me/games", "")).Games[0].GameID, "players/" + harness.PlayerID(ana) + "/games"}
		}
		matchRoom := func(listed bool) string {
			tour := s.CreateTournament(protocol.TournamentOptions{Listed: &listed})
			harness.Must(ana.Enter(harness.Context(s), tour.Code))
			harness.Must(bo.Enter(harness.Context(s), tour.Code))
			return *tour.Begin().Matches[0].Room
		}
		for _, listed := range []bool{false, true} {
			for _, code := range []string{s.CreateRoom(protocol.Options{Rated: true, Listed: listed}), matchRoom(listed)} {
				for _, path := range playIn(code) {
					learns := func(token string) bool { return strings.Contains(s.API(token, "GET", path, "").Body, code) }
					harness.Equal(s, fmt.Sprint(learns(""), learns(protocol.NewToken()), learns(bo.Token), learns(harness.HostToken)), fmt.Sprint(listed, listed, true, true))
				}
			}
		}
	})
}

func TestTwoServersOnOneHostHaveACookieEach(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		var jar []string
		tokens := map[string]string{"party:8080": protocol.NewToken(), "party:8081": protocol.NewToken(), "party": protocol.NewToken()}
		for host, token := range tokens {
			kept := s.Request("PUT", "/api/screens/secret", "", "Authorization", "Bearer "+token, "Host", host)
			cookie, _, _ := strings.Cut(kept.Header.Get("Set-Cookie"), ";")
			jar = append(jar, cookie)
		}
		restored := func(host string) string {
			return s.Get("/api/screens/secret", "Cookie", strings.Join(jar, "; "), "Host", host).Body
		}
		for host, token := range tokens {
			harness.Contains(s, restored(host), token)
		}
		harness.Contains(s, restored("party:9000"), `"token":""`)
	})
}

func TestWatchingStoresNothing(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		cy := d.NewClient("Cy")
		d.JoinWith(cy, d.CreateRoom(protocol.Options{}), client.JoinOptions{Watch: true})
		harness.Follow(d.DialPersonal(cy), func(me *protocol.Me) bool { return me.Player == harness.PlayerID(cy) && me.Call == nil })
		for _, path := range []string{"me", "me/rooms", "me/games"} {
			d.MustAPI(cy.Token, "GET", path, "")
		}
		harness.Equal(d, fmt.Sprint(d.TablesWith(harness.PlayerID(cy))), "[]")
	})
}
