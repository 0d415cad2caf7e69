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
	"tttd/protocol"
)

func TestATransferMovesOnlyAPlaceAndOnlyUntilTheEnd(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		maria := s.NewClient("Maria")
		s.PlayRatedWin(maria, s.NewClient("Bo"), protocol.Classic)
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Cy")
		Must(maria.Enter(Context(s), tour.Code))
		entries := "tournaments/" + tour.Code + "/players"
		codeFor := func(id string) Response { return s.API(tour.Organiser.Token, "POST", entries+"/"+id+"/transfer", "") }

		bot := Decode[protocol.Identity](s.MustAPI(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/bots", "")).Player
		Equal(s, codeFor(bot).Outcome(), "409 conflict")
		s.MustAPI(tour.Organiser.Token, "POST", entries, codeFor(PlayerID(maria)).Body)
		Contains(s, s.Get(tour.Path).Body, `"player":"`+PlayerID(tour.Organiser)+`","name":"Maria"`)
		NotEqual(s, Decode[protocol.Identity](s.API(tour.Organiser.Token, "GET", "me", "")).Name, "Maria")
		Equal(s, s.Get("/api/v1/players/"+PlayerID(tour.Organiser)).Status, 404)
		Equal(s, s.Get("/api/v1/players/"+PlayerID(maria)).Status, 200)

		unused := codeFor(PlayerID(tour.Organiser)).Body
		tour.Begin()
		tour.SettleAll()
		Equal(s, codeFor(PlayerID(tour.Organiser)).Outcome(), "409 conflict")
		Equal(s, s.API(protocol.NewToken(), "POST", entries, unused).Outcome(), "409 conflict")
	})
}

func TestOnlyItsPlayersAndTheHostLearnAnUnlistedRoomFromAGame(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		playIn := func(code string) (paths []string) {
			first, second := s.Join(ana, code), s.Join(bo, code)
			if first.Welcome().Marks[0] != protocol.O {
				first, second = second, first
			}
			s.Play(first, second, 0, 3, 1, 4, 2)
			s.Advance(time.Second)
			return []string{"games/" + Decode[protocol.GameList](s.API(ana.Token, "GET", "me/games", "")).Games[0].GameID, "players/" + PlayerID(ana) + "/games"}
		}
		matchRoom := func(listed bool) string {
			tour := s.CreateTournament(protocol.TournamentOptions{Listed: &listed})
			Must(ana.Enter(Context(s), tour.Code))
			Must(bo.Enter(Context(s), tour.Code))
			return *tour.Begin().Matches[0].Room
		}
		for _, listed := range []bool{false, true} {
			for _, code := range []string{s.CreateRoom(protocol.Options{Rated: true, Listed: listed}), matchRoom(listed)} {
				for _, path := range playIn(code) {
					learns := func(token string) bool { return strings.Contains(s.API(token, "GET", path, "").Body, code) }
					Equal(s, fmt.Sprint(learns(""), learns(protocol.NewToken()), learns(bo.Token), learns(HostToken)), fmt.Sprint(listed, listed, true, true))
				}
			}
		}
	})
}

func filesWith(s Server, text string) (found []string) {
	for _, path := range Must(filepath.Glob(filepath.Join(s.Config().DataDir, "*"))) {
		if bytes.Contains(Must(os.ReadFile(path)), []byte(text)) {
			found = append(found, filepath.Base(path))
		}
	}
	return found
}

func TestErasedNamesLeaveTheFilesWithinSeconds(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		people := []client.Client{s.NewClient("Secretname"), s.NewClient("Othersecret")}
		leaveTraces(Deployment{Server: s, Other: s}, people[0], people[1])
		s.Restart() // which moves the log into the database
		s.PlayRatedWin(people[0], people[1], protocol.Classic)
		for _, who := range people {
			Contains(s, fmt.Sprint(filesWith(s, who.Name)), "tttd.db")
			s.MustAPI(who.Token, "DELETE", "me", "")
			s.Advance(3 * time.Second)
			Equal(s, fmt.Sprint(filesWith(s, who.Name)), "[]")
		}
	})
}

func TestTwoServersOnOneHostHaveACookieEach(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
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
			Contains(s, restored(host), token)
		}
		Contains(s, restored("party:9000"), `"token":""`)
	})
}

func TestATournamentAndAPlaceFollowADeviceThatIsLinked(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		tour, phone := s.CreateTournament(protocol.TournamentOptions{}, "Ana"), s.NewClient("Maria")
		s.MustAPI(phone.Token, "PATCH", "me", `{"name":"Maria"}`)
		other := s.CreateTournament(protocol.TournamentOptions{}, "Bo")
		Must(tour.Organiser.Enter(Context(s), other.Code))
		Must(s.NewClient("Cy").Enter(Context(s), tour.Code))

		adoptCode(s, tour.Organiser, newDeviceCode(s, phone.Token, "me/link").Code)
		Equal(s, s.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/start", ""), "200")
		Equal(s, s.OutcomeAs(phone.Token, "POST", tour.Path+"/pause", ""), "200")
		Contains(s, s.Get(other.Path).Body, `"player":"`+PlayerID(phone)+`","name":"Maria"`)
		NotContains(s, s.Get(other.Path).Body, PlayerID(tour.Organiser))
	})
}
