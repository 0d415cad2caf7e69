package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// exportedGames returns the moves of each exported game, and whether it counts.
func exportedGames(tour harness.Tournament) string {
	var games []string
	for _, row := range harness.ParseCSV(tour.Get(tour.Path + "/games.csv").Body) {
		games = append(games, row["moves"]+" "+row["counted"])
	}
	return strings.Join(games, ", ")
}

func TestLettingBackTheLastToBeRemovedReopensTheTournamentAndKeepsItsGames(t *testing.T) {
	for _, by := range []string{"organiser", "host"} {
		t.Run(by, func(t *testing.T) {
			harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
				tour := d.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
				m := tour.Begin().Matches[0]
				opener, other := tour.JoinMatch(m)
				tour.Play(opener, other, 0, 3, 1, 4, 2)
				tour.Wait(other, harness.InGame(2))
				tour.Play(other, opener, 4)
				remove := func(removed bool) {
					switch {
					case by == "host":
						tour.MustAPI(harness.HostToken, "PATCH", "players/"+m.Players[0], fmt.Sprintf(`{"removed":%v}`, removed))
					case removed:
						tour.Manage("DELETE", "/players/"+m.Players[0], "")
					default:
						tour.Manage("DELETE", "/barred/"+m.Players[0], "")
					}
				}

				remove(true)
				harness.Equal(tour, *tour.Until(harness.TournamentOver).Champion, m.Players[1])
				tour.Wait(other, harness.GameOver)
				remove(false)
				again := tour.Until(func(t protocol.Tournament) bool { return !harness.TournamentOver(t) && *t.Matches[0].Room != *m.Room })
				harness.Equal(tour, again.Champion, nil)
				harness.Equal(tour, exportedGames(tour), "0 3 1 4 2 false, 4 false")

				opener, other = tour.JoinMatch(again.Matches[0])
				tour.Do(other, protocol.CommandResign)
				tour.Wait(other, harness.InGame(2))
				tour.Do(other, protocol.CommandResign)
				harness.Equal(tour, *tour.Until(harness.TournamentOver).Champion, opener.Welcome().Player)
				harness.Equal(tour, exportedGames(tour), "0 3 1 4 2 false, 4 false,  true,  true")
			})
		})
	}
}

func TestATableIsFinalTenMinutesAfterItsEndOrOnceSomethingHasFollowed(t *testing.T) {
	t.Parallel()
	for name, moveOn := range map[string]func(harness.Tournament){
		"ten minutes":   func(tour harness.Tournament) { tour.Advance(10*time.Minute + time.Second) },
		"a game of all": func(tour harness.Tournament) { tour.Manage("POST", "/crowd", "") },
	} {
		t.Run(name, func(t *testing.T) {
			harness.OnFakeTime(t, func(s harness.Server) {
				tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
				removed := tour.Begin().Matches[0].Players[0]
				tour.Manage("DELETE", "/players/"+removed, "")
				harness.Equal(s, tour.Until(harness.TournamentOver).LetsBack, true)
				moveOn(tour)
				harness.Equal(s, tour.OutcomeAs(tour.Organiser.Token, "DELETE", tour.Path+"/barred/"+removed, ""), "409 conflict")
				harness.Equal(s, tour.Until(harness.TournamentOver).LetsBack, false)
			})
		})
	}
}

func TestSomebodyWhoWasTakenOutBeforeTheStartIsNotOfferedBackAfterTheEnd(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		tour.Manage("DELETE", "/players/"+harness.Must(s.NewClient("Cy").Enter(harness.Context(s), tour.Code)), "")
		tour.Begin()
		harness.Equal(s, tour.SettleAll().LetsBack, false)
	})
}
