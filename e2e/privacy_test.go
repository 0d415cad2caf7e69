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
	onBed(t, func(s site) {
		maria := s.person("Maria")
		s.ratedWin(maria, s.person("Bo"), protocol.Classic)
		e := s.organise(protocol.TournamentOptions{}, "Cy")
		must(maria.Enter(patient(s), e.code))
		entries := "tournaments/" + e.code + "/players"
		codeFor := func(id string) answer { return s.ask(e.organiser.Token, "POST", entries+"/"+id+"/transfer", "") }

		bot := decode[protocol.Identity](s.succeed(e.organiser.Token, "POST", "tournaments/"+e.code+"/bots", "")).Player
		equal(s, codeFor(bot).outcome(), "409 conflict")
		s.succeed(e.organiser.Token, "POST", entries, codeFor(idOf(maria)).body)
		contains(s, s.get(e.path).body, `"player":"`+idOf(e.organiser)+`","name":"Maria"`)
		differs(s, decode[protocol.Identity](s.ask(e.organiser.Token, "GET", "me", "")).Name, "Maria")
		equal(s, s.get("/api/v1/players/"+idOf(e.organiser)).status, 404)
		equal(s, s.get("/api/v1/players/"+idOf(maria)).status, 200)

		unused := codeFor(idOf(e.organiser)).body
		e.begin()
		e.settleAll()
		equal(s, codeFor(idOf(e.organiser)).outcome(), "409 conflict")
		equal(s, s.ask(protocol.NewToken(), "POST", entries, unused).outcome(), "409 conflict")
	})
}

func TestOnlyItsPlayersAndTheHostLearnAnUnlistedRoomFromAGame(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.person("Ana"), s.person("Bo")
		playIn := func(code string) (paths []string) {
			first, second := s.join(ana, code), s.join(bo, code)
			if first.Welcome().Marks[0] != protocol.O {
				first, second = second, first
			}
			s.play(first, second, 0, 3, 1, 4, 2)
			s.pass(time.Second)
			return []string{"games/" + decode[protocol.GameList](s.ask(ana.Token, "GET", "me/games", "")).Games[0].GameID, "players/" + idOf(ana) + "/games"}
		}
		matchRoom := func(listed bool) string {
			e := s.organise(protocol.TournamentOptions{Listed: &listed})
			must(ana.Enter(patient(s), e.code))
			must(bo.Enter(patient(s), e.code))
			return *e.begin().Matches[0].Room
		}
		for _, listed := range []bool{false, true} {
			for _, code := range []string{s.room(protocol.Options{Rated: true, Listed: listed}), matchRoom(listed)} {
				for _, path := range playIn(code) {
					learns := func(token string) bool { return strings.Contains(s.ask(token, "GET", path, "").body, code) }
					equal(s, fmt.Sprint(learns(""), learns(protocol.NewToken()), learns(bo.Token), learns(hostToken)), fmt.Sprint(listed, listed, true, true))
				}
			}
		}
	})
}

func (s site) filesWith(text string) (found []string) {
	for _, path := range must(filepath.Glob(filepath.Join(s.bed.config.DataDir, "*"))) {
		if bytes.Contains(must(os.ReadFile(path)), []byte(text)) {
			found = append(found, filepath.Base(path))
		}
	}
	return found
}

func TestErasedNamesLeaveTheFilesWithinSeconds(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		people := []client.Client{s.person("Secretname"), s.person("Othersecret")}
		world{site: s, other: s}.leaveTraces(people[0], people[1])
		s.restart() // which moves the log into the database
		s.ratedWin(people[0], people[1], protocol.Classic)
		for _, who := range people {
			contains(s, fmt.Sprint(s.filesWith(who.Name)), "tttd.db")
			s.succeed(who.Token, "DELETE", "me", "")
			s.pass(3 * time.Second)
			equal(s, fmt.Sprint(s.filesWith(who.Name)), "[]")
		}
	})
}

func TestTwoServersOnOneHostHaveACookieEach(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		var jar []string
		tokens := map[string]string{"party:8080": protocol.NewToken(), "party:8081": protocol.NewToken(), "party": protocol.NewToken()}
		for host, token := range tokens {
			kept := s.request("PUT", "/api/screens/secret", "", "Authorization", "Bearer "+token, "Host", host)
			cookie, _, _ := strings.Cut(kept.header.Get("Set-Cookie"), ";")
			jar = append(jar, cookie)
		}
		restored := func(host string) string {
			return s.get("/api/screens/secret", "Cookie", strings.Join(jar, "; "), "Host", host).body
		}
		for host, token := range tokens {
			contains(s, restored(host), token)
		}
		contains(s, restored("party:9000"), `"token":""`)
	})
}

func TestATournamentAndAPlaceFollowADeviceThatIsLinked(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e, phone := s.organise(protocol.TournamentOptions{}, "Ana"), s.person("Maria")
		s.succeed(phone.Token, "PATCH", "me", `{"name":"Maria"}`)
		other := s.organise(protocol.TournamentOptions{}, "Bo")
		must(e.organiser.Enter(patient(s), other.code))
		must(s.person("Cy").Enter(patient(s), e.code))

		s.adopt(e.organiser, s.code(phone.Token, "me/link").Code)
		equal(s, s.as(e.organiser.Token, "POST", e.path+"/start", ""), "200")
		equal(s, s.as(phone.Token, "POST", e.path+"/pause", ""), "200")
		contains(s, s.get(other.path).body, `"player":"`+idOf(phone)+`","name":"Maria"`)
		lacks(s, s.get(other.path).body, idOf(e.organiser))
	})
}
