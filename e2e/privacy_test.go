package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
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

func filesWith(s harness.Server, text string) (found []string) {
	for _, path := range harness.Must(filepath.Glob(filepath.Join(s.Config().DataDir, "*"))) {
		if bytes.Contains(harness.Must(os.ReadFile(path)), []byte(text)) {
			found = append(found, filepath.Base(path))
		}
	}
	return found
}

func TestErasedNamesLeaveTheFilesWithinSeconds(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		people := []client.Client{s.NewClient("Secretname"), s.NewClient("Othersecret")}
		leaveTraces(harness.Deployment{Server: s, Other: s}, people[0], people[1])
		s.Restart() // which moves the log into the database
		s.PlayRatedWin(people[0], people[1], protocol.Classic)
		for _, who := range people {
			harness.Contains(s, fmt.Sprint(filesWith(s, who.Name)), "tttd.db")
			s.MustAPI(who.Token, "DELETE", "me", "")
			s.Advance(3 * time.Second)
			harness.Equal(s, fmt.Sprint(filesWith(s, who.Name)), "[]")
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

func TestATournamentAndAPlaceFollowADeviceThatIsLinked(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour, phone := s.CreateTournament(protocol.TournamentOptions{}, "Ana"), s.NewClient("Maria")
		s.MustAPI(phone.Token, "PATCH", "me", `{"name":"Maria"}`)
		other := s.CreateTournament(protocol.TournamentOptions{}, "Bo")
		harness.Must(tour.Organiser.Enter(harness.Context(s), other.Code))
		harness.Must(s.NewClient("Cy").Enter(harness.Context(s), tour.Code))

		adoptCode(s, tour.Organiser, newDeviceCode(s, phone.Token, "me/link").Code)
		harness.Equal(s, s.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/start", ""), "200")
		harness.Equal(s, s.OutcomeAs(phone.Token, "POST", tour.Path+"/pause", ""), "200")
		harness.Contains(s, s.Get(other.Path).Body, `"player":"`+harness.PlayerID(phone)+`","name":"Maria"`)
		harness.NotContains(s, s.Get(other.Path).Body, harness.PlayerID(tour.Organiser))
	})
}
