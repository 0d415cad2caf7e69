package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/protocol"
)

// exportedGames returns the moves of each exported game, and whether it counts.
func exportedGames(tour Tournament) string {
	var games []string
	for _, row := range ParseCSV(tour.Get(tour.Path + "/games.csv").Body) {
		games = append(games, row["moves"]+" "+row["counted"])
	}
	return strings.Join(games, ", ")
}

func TestLettingBackTheLastToBeRemovedReopensTheTournamentAndKeepsItsGames(t *testing.T) {
	for _, by := range []string{"organiser", "host"} {
		t.Run(by, func(t *testing.T) {
			OnSQLiteAndCluster(t, func(d Deployment) {
				tour := d.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
				m := tour.Begin().Matches[0]
				opener, other := tour.JoinMatch(m)
				tour.Play(opener, other, 0, 3, 1, 4, 2)
				tour.Wait(other, InGame(2))
				tour.Play(other, opener, 4)
				remove := func(removed bool) {
					switch {
					case by == "host":
						tour.MustAPI(HostToken, "PATCH", "players/"+m.Players[0], fmt.Sprintf(`{"removed":%v}`, removed))
					case removed:
						tour.Manage("DELETE", "/players/"+m.Players[0], "")
					default:
						tour.Manage("DELETE", "/barred/"+m.Players[0], "")
					}
				}

				remove(true)
				Equal(tour, *tour.Until(TournamentOver).Champion, m.Players[1])
				tour.Wait(other, GameOver)
				remove(false)
				again := tour.Until(func(t protocol.Tournament) bool { return !TournamentOver(t) && *t.Matches[0].Room != *m.Room })
				Equal(tour, again.Champion, nil)
				Equal(tour, exportedGames(tour), "0 3 1 4 2 false, 4 false")

				opener, other = tour.JoinMatch(again.Matches[0])
				tour.Do(other, protocol.CommandResign)
				tour.Wait(other, InGame(2))
				tour.Do(other, protocol.CommandResign)
				Equal(tour, *tour.Until(TournamentOver).Champion, opener.Welcome().Player)
				Equal(tour, exportedGames(tour), "0 3 1 4 2 false, 4 false,  true,  true")
			})
		})
	}
}

func TestATableIsFinalTenMinutesAfterItsEndOrOnceSomethingHasFollowed(t *testing.T) {
	t.Parallel()
	for name, moveOn := range map[string]func(Tournament){
		"ten minutes":   func(tour Tournament) { tour.Advance(10*time.Minute + time.Second) },
		"a game of all": func(tour Tournament) { tour.Manage("POST", "/crowd", "") },
	} {
		t.Run(name, func(t *testing.T) {
			OnFakeTime(t, func(s Server) {
				tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
				removed := tour.Begin().Matches[0].Players[0]
				tour.Manage("DELETE", "/players/"+removed, "")
				Equal(s, tour.Until(TournamentOver).LetsBack, true)
				moveOn(tour)
				Equal(s, tour.OutcomeAs(tour.Organiser.Token, "DELETE", tour.Path+"/barred/"+removed, ""), "409 conflict")
				Equal(s, tour.Until(TournamentOver).LetsBack, false)
			})
		})
	}
}

func TestAGameThatScoresInAnArenaIsExportedAsCounted(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, Teams: []string{"Red", "Blue"}}, "Ana", "Bo")
		for _, who := range tour.Entrants {
			s.DialPersonal(who)
		}
		tour.Begin()
		m := tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0]
		opener, other := tour.JoinMatch(m)
		tour.Play(opener, other, 4, 0)
		tour.MustAPI(tour.Entrants[m.Players[1]].Token, "DELETE", "tournaments/"+tour.Code+"/players/"+m.Players[1], "")
		tour.Wait(opener, GameOver)
		now := Decode[protocol.Tournament](tour.Get(tour.Path))
		Equal(s, fmt.Sprint(now.Teams[0].Points, now.Standings[0].GamesWon), "2 1")
		Equal(s, exportedGames(tour), "4 0 true")
	})
}

func TestSomebodyWhoWasTakenOutBeforeTheStartIsNotOfferedBackAfterTheEnd(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		tour.Manage("DELETE", "/players/"+Must(s.NewClient("Cy").Enter(Context(s), tour.Code)), "")
		tour.Begin()
		Equal(s, tour.SettleAll().LetsBack, false)
	})
}
