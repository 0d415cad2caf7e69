package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// pathsWith returns the paths, relative to /api/v1/, whose public response contains a text.
func pathsWith(s harness.Server, text string, paths []string) (found []string) {
	for _, path := range paths {
		if strings.Contains(s.Get("/api/v1/"+path).Body, text) {
			found = append(found, path)
		}
	}
	return found
}

// leaveTraces has a player play rated games and a tournament match, and returns the paths whose
// responses then show the player's name.
func leaveTraces(d harness.Deployment, who, opponent client.Client) (paths []string, cup harness.Tournament) {
	end := d.PlayRatedWin(who, opponent, protocol.Classic)
	d.PlayRatedWin(opponent, who, protocol.Misere)
	cup = d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, NoShowMS: 600_000}, "Cy", "Di", "Eve")
	cup.Entrants[harness.Must(who.Enter(harness.Context(d), cup.Code))] = who
	for _, m := range cup.Begin().Matches {
		if slices.Contains(m.Players, harness.PlayerID(who)) {
			opener, other := cup.JoinMatch(m)
			cup.Play(opener, other, 0, 3, 1, 4, 2)
			d.Wait(opener, harness.InGame(2))
			paths = append(paths, "rooms/"+*m.Room, "rooms/"+*m.Room+"/games", "games/"+opener.State().Previous.GameID)
		}
	}
	return append(paths, "rooms", "lobby", "rooms/"+end.Room, "rooms/"+end.Room+"/games", "games/"+end.GameID,
		"leaderboard?variant=classic", "leaderboard.csv?variant=misere", "players/"+harness.PlayerID(who), "players/"+harness.PlayerID(opponent)+"/games",
		"tournaments/"+cup.Code, "tournaments/"+cup.Code+"/standings.csv"), cup
}

// checkNamedIn checks that exactly count of the paths show a name. One server must do so at once.
// In a cluster it waits for the hub's event to reach the other node.
func checkNamedIn(d harness.Deployment, count int, name string, paths []string) {
	d.Helper()
	if d.IsCluster {
		d.Eventually(fmt.Sprint(name, " is in ", count, " answers"), func() bool { return len(pathsWith(d.Other, name, paths)) == count })
	} else if found := pathsWith(d.Other, name, paths); len(found) != count {
		d.Errorf("%s is in %v, want %d of %v", name, found, count, paths)
	}
}

func TestANewNameShowsEverywhereOnceItIsAnswered(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Oldname"), d.NewClient("Bo")
		paths, _ := leaveTraces(d, ana, bo)
		checkNamedIn(d, len(paths), "Oldname", paths)
		wall, me := d.Other.Dial("/api/v1/wall/ws"), d.Other.DialPersonal(ana)
		watching := d.Other.JoinWith(d.Other.Redirect(client.Client{Token: ana.Token}), d.CreateRoom(protocol.Options{}), client.JoinOptions{Watch: true})

		d.MustAPI(ana.Token, "PATCH", "me", `{"name":" New  name "}`)
		checkNamedIn(d, 0, "Oldname", paths)
		checkNamedIn(d, len(paths), "New name", paths)
		harness.Follow(me, func(me *protocol.Me) bool { return me.Name == "New name" })
		harness.Follow(wall, func(wall *protocol.Wall) bool {
			frame := string(protocol.Encode(wall))
			return strings.Contains(frame, "New name") && !strings.Contains(frame, "Oldname")
		})
		d.Eventually("her watching tab has it too", func() bool {
			// The line may be refused for coming too fast.
			_ = watching.Do(harness.Context(d), protocol.Command{Type: protocol.CommandChat, Text: "hi"})
			return strings.Contains(chatSeenBy(d.Server, watching.State().Room), "New name: hi")
		})
		d.Do(watching, protocol.CommandSit)

		// Taking a new seat under a name is a renaming too, and coming back to one is not.
		ana.Name = "Third"
		d.Join(ana, watching.State().Room)
		harness.Equal(d, harness.Decode[protocol.Identity](d.API(ana.Token, "GET", "me", "")).Name, "New name")
		d.Join(ana, d.CreateRoom(protocol.Options{}))
		d.Eventually("it is everywhere", func() bool { return len(pathsWith(d.Other, "Third", paths)) == len(paths) })
		harness.Equal(d, d.API(ana.Token, "PATCH", "me", `{"name":" "}`).Outcome(), "400 bad_name")
	})
}

func TestATwinsNumberAndAnOrganisersNameStayWhereTheyAre(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		first, second := s.NewClient("Sam"), s.NewClient("Sam")
		end := s.PlayRatedWin(first, second, protocol.Classic)
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Sam")
		harness.Must(second.Enter(harness.Context(s), tour.Code))
		local := []string{"rooms/" + end.Room, "games/" + end.GameID, "tournaments/" + tour.Code}
		global := []string{"leaderboard", "leaderboard.csv", "players/" + harness.PlayerID(second), "players/" + harness.PlayerID(second) + "/games"}
		harness.Equal(s, fmt.Sprint(pathsWith(s, "Sam 2", slices.Concat(local, global))), fmt.Sprint(local))

		tour.Manage("PATCH", "/players/"+harness.PlayerID(second), `{"name":"Table 4"}`)
		s.MustAPI(second.Token, "PATCH", "me", `{"name":"Samuel"}`)
		harness.Equal(s, fmt.Sprint(pathsWith(s, "Table 4", slices.Concat(local, global))), "[tournaments/"+tour.Code+"]")
		harness.Equal(s, fmt.Sprint(pathsWith(s, "Sam 2", local)), "[]")

		s.MustAPI(first.Token, "PATCH", "me", `{"name":"samuel"}`)
		seats := harness.Decode[protocol.State](s.Get("/api/v1/rooms/" + end.Room)).Seats
		harness.Equal(s, seats.O.Name+", "+seats.X.Name, "samuel, Samuel 2")
	})
}
