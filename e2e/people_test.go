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

// pathsWith returns those of some public paths whose answer has a text.
func pathsWith(s harness.Server, text string, paths []string) (found []string) {
	for _, path := range paths {
		if strings.Contains(s.Get("/api/v1/"+path).Body, text) {
			found = append(found, path)
		}
	}
	return found
}

// leaveTraces has somebody play in every way, and returns the paths whose answers then name them.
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
			_ = watching.Do(harness.Context(d), protocol.Command{Type: protocol.CommandChat, Text: "hi"}) // it may be too fast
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

func TestYourRoomsAndGames(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		waits := d.CreateRoom(protocol.Options{First: protocol.X})
		d.Play(d.Join(bo, waits), d.Join(ana, waits), 4)
		theirs := d.CreateRoom(protocol.Options{})
		d.Play(d.Join(ana, theirs), d.Join(bo, theirs), 4)
		withBot := harness.Must(ana.Play(harness.Context(d), d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot}), harness.FirstLegal))
		rated := d.PlayRatedWin(ana, bo, protocol.Classic)
		d.Do(d.Join(ana, d.CreateRoom(protocol.Options{})), protocol.CommandStand)
		closed := d.Join(ana, d.CreateRoom(protocol.Options{})).State()
		d.MustAPI(harness.HostToken, "DELETE", "rooms/"+closed.Room, "")

		var rooms, games []string
		for after := ""; ; {
			page := harness.Decode[protocol.OwnRoomList](d.Other.MustAPI(ana.Token, "GET", "me/rooms?limit=3&after="+after, ""))
			for _, r := range page.Rooms {
				rooms = append(rooms, fmt.Sprint(r.Room, r.YourTurn))
			}
			if after = page.Next; after == "" {
				break
			}
		}
		harness.Equal(d, fmt.Sprint(rooms), fmt.Sprint([]string{waits + "true", rated.Room + "false", withBot.Room + "false", theirs + "false"}))
		for after := ""; ; {
			page := harness.Decode[protocol.GameList](d.Other.MustAPI(ana.Token, "GET", "me/games?limit=2&after="+after, ""))
			for _, g := range page.Games {
				games = append(games, g.GameID)
			}
			if after = page.Next; after == "" {
				break
			}
		}
		harness.Equal(d, fmt.Sprint(games), fmt.Sprint([]string{closed.GameID, rated.GameID, withBot.GameID}))
		harness.Equal(d, len(harness.Decode[protocol.GameList](d.Get("/api/v1/players/"+harness.PlayerID(ana)+"/games")).Games), 1)
		harness.Equal(d, d.API(ana.Token, "GET", "me/rooms?after=x", "").Outcome(), "400 bad_request")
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

func TestACallReachesAPlayerForEachGameOfAMatch(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
		var me *harness.Socket
		for _, who := range tour.Entrants {
			me = d.Other.DialPersonal(who)
		}
		uncalled := func(me *protocol.Me) bool { return me.Call == nil }
		harness.Follow(me, uncalled)
		m := tour.Begin().Matches[0]
		called := func(me *protocol.Me) bool {
			return me.Call != nil && *me.Call == protocol.Call{Room: *m.Room, Tournament: tour.Code}
		}
		harness.Follow(me, called)

		opener, other := tour.JoinMatch(m)
		tour.Manage("POST", "/pause", "")
		tour.Play(opener, other, 0, 3, 1, 4, 2)
		harness.Follow(me, uncalled)
		tour.Manage("POST", "/resume", "")
		harness.Follow(me, called)
		tour.Manage("POST", "/matches/1/settle", "")
		harness.Follow(me, uncalled)
		me.Send(`{"type":"ping"}`)
		me.Until("pong")
	})
}

func TestTwoWhoWaitInRoomsOfTheirOwnAreBroughtTogether(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo, gomoku := d.NewClient("Ana"), d.Other.NewClient("Bo"), protocol.Options{Variant: protocol.Gomoku}
		hers := d.QuickMatch(ana, gomoku)
		d.Join(ana, hers).Close()
		d.Eventually("her seat is free", func() bool { return harness.Decode[protocol.State](d.Get("/api/v1/rooms/"+hers)).Seats.O == nil })
		his := d.Other.QuickMatch(bo, gomoku)
		harness.NotEqual(d, his, hers)
		waiting := d.Other.Join(bo, his)

		// She opens the address again, and nothing asks for a match.
		me := d.DialPersonal(ana)
		harness.Contains(d, string(protocol.Encode(d.Join(ana, hers).State())), `"quick":true`)
		harness.Follow(me, func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == his })
		d.Join(ana, his)
		harness.Equal(d, d.Wait(waiting, func(s protocol.State) bool { return s.Status == protocol.StatusPlaying }).Variant, protocol.Gomoku)
	})
}

// checkNamedIn checks in how many of some answers a name stands: at once on one server, and on another node when its event has come.
func checkNamedIn(d harness.Deployment, count int, name string, paths []string) {
	d.Helper()
	if d.IsCluster {
		d.Eventually(fmt.Sprint(name, " is in ", count, " answers"), func() bool { return len(pathsWith(d.Other, name, paths)) == count })
	} else if found := pathsWith(d.Other, name, paths); len(found) != count {
		d.Errorf("%s is in %v, want %d of %v", name, found, count, paths)
	}
}
