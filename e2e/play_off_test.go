package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/protocol"
)

// playedArena returns a finished arena in which everyone has played one game, and its entrants' ids, best first.
func (s site) playedArena(beforeTheEnd func(e event, ranked []string), names ...string) (e event, ranked []string) {
	e = s.organise(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 60_000}, names...)
	var present []*rawSocket
	for _, who := range e.entrants {
		present = append(present, s.personal(who))
	}
	e.begin()
	matches := e.until(func(t protocol.Tournament) bool { return len(t.Matches) == len(names)/2 }).Matches
	for _, socket := range present {
		socket.ws.CloseNow()
	}
	s.pass(time.Second)
	for _, m := range matches {
		e.manage("POST", fmt.Sprintf("/matches/%d/settle", m.Match), `{"winner":"`+m.Players[0]+`"}`)
	}
	for _, row := range decode[protocol.Tournament](s.get(e.path)).Standings {
		ranked = append(ranked, row.Player)
	}
	beforeTheEnd(e, ranked)
	s.pass(time.Minute)
	return e, ranked
}

func (e event) startPlayOff(body string) event {
	e.code = decode[protocol.TournamentInvite](e.ask(e.organiser.Token, "POST", "tournaments/"+e.code+"/play-off", body)).Tournament
	e.path = "/api/v1/tournaments/" + e.code
	return e
}

func (e event) seeds() (ids []string) {
	for _, row := range decode[protocol.Tournament](e.get(e.path)).Standings {
		ids = append(ids, row.Player)
	}
	return ids
}

func TestAPlayOffIsForThoseWhoAreStillThereUnlessTheOrganiserChooses(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e, ranked := s.playedArena(func(e event, ranked []string) {
			e.manage("POST", "/players/"+ranked[1]+"/rest", `{"resting":true}`)
		}, "A", "B", "C", "D", "E", "F", "G", "H")
		s.succeed(hostToken, "PATCH", "players/"+ranked[0], `{"removed":true}`)
		path := "tournaments/" + e.code + "/play-off"

		byDefault := e.startPlayOff("")
		equal(s, fmt.Sprint(byDefault.seeds()), fmt.Sprint(ranked[2:6]))
		s.succeed(e.organiser.Token, "DELETE", "tournaments/"+byDefault.code, "")

		offered := s.succeed(e.organiser.Token, "GET", path, "").body
		lacks(s, offered, ranked[0])
		equal(s, fmt.Sprint(strings.Count(offered, `"player"`), strings.Count(offered, `"seeded":true`)), "7 4")
		equal(s, s.ask(protocol.NewToken(), "GET", path, "").outcome(), "403 forbidden")
		choose := func(ids ...string) string { return string(protocol.Encode(map[string]any{"players": ids})) }
		for _, bad := range []string{choose(ranked[0], ranked[2]), choose(ranked[2], ranked[2]), choose(ranked[2], "nobody")} {
			equal(s, s.ask(e.organiser.Token, "POST", path, bad).outcome(), "400 bad_options")
		}
		equal(s, fmt.Sprint(e.startPlayOff(choose(ranked[7], ranked[1])).seeds()), fmt.Sprint([]string{ranked[1], ranked[7]}))
	})
}

func TestTheCrowdPlaysThePlayOffsChampion(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e, ranked := s.playedArena(func(event, []string) {}, "A", "B")
		playOff := e.startPlayOff("")
		crowd := "tournaments/" + e.code + "/crowd"
		equal(s, s.ask(e.organiser.Token, "POST", crowd, "").outcome(), "409 conflict")
		playOff.manage("POST", "/matches/1/settle", `{"winner":"`+ranked[1]+`"}`)
		playOff.until(over)

		s.succeed(hostToken, "PATCH", "players/"+ranked[1], `{"removed":true}`)
		equal(s, s.ask(e.organiser.Token, "POST", crowd, "").outcome(), "409 conflict")
		s.succeed(hostToken, "PATCH", "players/"+ranked[1], `{"removed":false}`)
		code := decode[protocol.Invite](s.succeed(e.organiser.Token, "POST", crowd, "")).Room
		equal(s, s.state(code).Seats.O.Player, ranked[1])
	})
}
