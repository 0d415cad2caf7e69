package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/protocol"
)

// gamesOf returns the moves of each exported game, and whether it counts.
func (e event) gamesOf() string {
	var games []string
	for _, row := range readTable(e.get(e.path + "/games.csv").body) {
		games = append(games, row["moves"]+" "+row["counted"])
	}
	return strings.Join(games, ", ")
}

func TestLettingBackTheLastToBeRemovedReopensTheTournamentAndKeepsItsGames(t *testing.T) {
	for _, by := range []string{"organiser", "host"} {
		t.Run(by, func(t *testing.T) {
			everywhere(t, func(w world) {
				e := w.organise(protocol.TournamentOptions{}, "Ana", "Bo")
				m := e.begin().Matches[0]
				opener, other := e.attend(m)
				e.play(opener, other, 0, 3, 1, 4, 2)
				e.wait(other, inGame(2))
				e.play(other, opener, 4)
				remove := func(removed bool) {
					switch {
					case by == "host":
						e.succeed(hostToken, "PATCH", "players/"+m.Players[0], fmt.Sprintf(`{"removed":%v}`, removed))
					case removed:
						e.manage("DELETE", "/players/"+m.Players[0], "")
					default:
						e.manage("DELETE", "/barred/"+m.Players[0], "")
					}
				}

				remove(true)
				equal(e, *e.until(over).Champion, m.Players[1])
				e.wait(other, finished)
				remove(false)
				again := e.until(func(t protocol.Tournament) bool { return !over(t) && *t.Matches[0].Room != *m.Room })
				equal(e, again.Champion, nil)
				equal(e, e.gamesOf(), "0 3 1 4 2 false, 4 false")

				opener, other = e.attend(again.Matches[0])
				e.do(other, protocol.CommandResign)
				e.wait(other, inGame(2))
				e.do(other, protocol.CommandResign)
				equal(e, *e.until(over).Champion, opener.Welcome().Player)
				equal(e, e.gamesOf(), "0 3 1 4 2 false, 4 false,  true,  true")
			})
		})
	}
}

func TestATableIsFinalTenMinutesAfterItsEndOrOnceSomethingHasFollowed(t *testing.T) {
	t.Parallel()
	for name, moveOn := range map[string]func(event){
		"ten minutes":   func(e event) { e.pass(10*time.Minute + time.Second) },
		"a game of all": func(e event) { e.manage("POST", "/crowd", "") },
	} {
		t.Run(name, func(t *testing.T) {
			onBed(t, func(s site) {
				e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
				removed := e.begin().Matches[0].Players[0]
				e.manage("DELETE", "/players/"+removed, "")
				equal(s, e.until(over).LetsBack, true)
				moveOn(e)
				equal(s, e.as(e.organiser.Token, "DELETE", e.path+"/barred/"+removed, ""), "409 conflict")
				equal(s, e.until(over).LetsBack, false)
			})
		})
	}
}

func TestAGameThatScoresInAnArenaIsExportedAsCounted(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.Arena, Teams: []string{"Red", "Blue"}}, "Ana", "Bo")
		for _, who := range e.entrants {
			s.personal(who)
		}
		e.begin()
		m := e.until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0]
		opener, other := e.attend(m)
		e.play(opener, other, 4, 0)
		e.succeed(e.entrants[m.Players[1]].Token, "DELETE", "tournaments/"+e.code+"/players/"+m.Players[1], "")
		e.wait(opener, finished)
		now := decode[protocol.Tournament](e.get(e.path))
		equal(s, fmt.Sprint(now.Teams[0].Points, now.Standings[0].GamesWon), "2 1")
		equal(s, e.gamesOf(), "4 0 true")
	})
}

func TestSomebodyWhoWasTakenOutBeforeTheStartIsNotOfferedBackAfterTheEnd(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		e.manage("DELETE", "/players/"+must(s.person("Cy").Enter(patient(s), e.code)), "")
		e.begin()
		equal(s, e.settleAll().LetsBack, false)
	})
}
