package e2e

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// A world is one server or two nodes. People act at one site, and what follows is looked for at the other.
type Deployment struct {
	Server
	Other     Server
	DB        *sql.DB
	IsCluster bool
}

// OnSQLite runs a test on the bed.
func OnSQLite(t *testing.T, test func(Deployment)) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		db := Must(sql.Open("sqlite", "file:"+s.DatabasePath()+"?mode=ro"))
		defer db.Close()
		test(Deployment{s, s, db, false})
	})
}

// OnSQLiteAndCluster is for a case that crosses nodes, and runs it on a cluster too.
func OnSQLiteAndCluster(t *testing.T, test func(Deployment)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { OnSQLite(t, test) })
	t.Run("cluster", func(t *testing.T) {
		url := pgtest.Database(t)
		nodes, db := StartNodesOn(t, url, 2), Must(sql.Open("pgx", url))
		defer db.Close()
		test(Deployment{nodes[1], nodes[0], db, true})
	})
}

func PlayerID(who client.Client) string { return Must(protocol.PlayerID(who.Token)) }

func (s Server) API(token, method, path, body string) Response {
	s.Helper()
	return s.Request(method, "/api/v1/"+path, body, "Authorization", "Bearer "+token)
}

func (s Server) MustAPI(token, method, path, body string) Response {
	s.Helper()
	got := s.API(token, method, path, body)
	if got.Status >= 300 {
		s.Fatalf("%s %s: %d %s", method, path, got.Status, got.Body)
	}
	return got
}

func (s Server) Redirect(who client.Client) client.Client {
	who.URL, who.HTTP = s.URL, s.HTTPClient()
	return who
}

func (s Server) DialPersonal(who client.Client) *Socket {
	socket := s.Dial("/api/v1/me/ws")
	socket.Send(`{"type":"join","token":"` + who.Token + `"}`)
	return socket
}

// PlayRatedWin returns the end of a game that the first has won, once it is counted.
func (s Server) PlayRatedWin(winner, loser client.Client, variant protocol.Variant) protocol.State {
	code := s.CreateRoom(protocol.Options{Rated: true, Listed: true, Variant: variant})
	first, second := s.Join(winner, code), s.Join(loser, code)
	s.Play(first, second, 0, 4)
	s.Do(second, protocol.CommandResign)
	end := second.State()
	s.Eventually("it is rated", func() bool {
		return strings.Contains(s.Get("/api/v1/players/"+first.Welcome().Player+"/games").Body, end.GameID)
	})
	return end
}

// pathsWith returns those of some public paths whose answer has a text.
func pathsWith(s Server, text string, paths []string) (found []string) {
	for _, path := range paths {
		if strings.Contains(s.Get("/api/v1/"+path).Body, text) {
			found = append(found, path)
		}
	}
	return found
}

// leaveTraces has somebody play in every way, and returns the paths whose answers then name them.
func leaveTraces(d Deployment, who, opponent client.Client) (paths []string, cup Tournament) {
	end := d.PlayRatedWin(who, opponent, protocol.Classic)
	d.PlayRatedWin(opponent, who, protocol.Misere)
	cup = d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, NoShowMS: 600_000}, "Cy", "Di", "Eve")
	cup.Entrants[Must(who.Enter(Context(d), cup.Code))] = who
	for _, m := range cup.Begin().Matches {
		if slices.Contains(m.Players, PlayerID(who)) {
			opener, other := cup.JoinMatch(m)
			cup.Play(opener, other, 0, 3, 1, 4, 2)
			d.Wait(opener, InGame(2))
			paths = append(paths, "rooms/"+*m.Room, "rooms/"+*m.Room+"/games", "games/"+opener.State().Previous.GameID)
		}
	}
	return append(paths, "rooms", "lobby", "rooms/"+end.Room, "rooms/"+end.Room+"/games", "games/"+end.GameID,
		"leaderboard?variant=classic", "leaderboard.csv?variant=misere", "players/"+PlayerID(who), "players/"+PlayerID(opponent)+"/games",
		"tournaments/"+cup.Code, "tournaments/"+cup.Code+"/standings.csv"), cup
}

func TestANewNameShowsEverywhereOnceItIsAnswered(t *testing.T) {
	OnSQLiteAndCluster(t, func(d Deployment) {
		ana, bo := d.NewClient("Oldname"), d.NewClient("Bo")
		paths, _ := leaveTraces(d, ana, bo)
		checkNamedIn(d, len(paths), "Oldname", paths)
		wall, me := d.Other.Dial("/api/v1/wall/ws"), d.Other.DialPersonal(ana)
		watching := d.Other.JoinWith(d.Other.Redirect(client.Client{Token: ana.Token}), d.CreateRoom(protocol.Options{}), client.JoinOptions{Watch: true})

		d.MustAPI(ana.Token, "PATCH", "me", `{"name":" New  name "}`)
		checkNamedIn(d, 0, "Oldname", paths)
		checkNamedIn(d, len(paths), "New name", paths)
		Follow(me, func(me *protocol.Me) bool { return me.Name == "New name" })
		Follow(wall, func(wall *protocol.Wall) bool {
			frame := string(protocol.Encode(wall))
			return strings.Contains(frame, "New name") && !strings.Contains(frame, "Oldname")
		})
		d.Eventually("her watching tab has it too", func() bool {
			_ = watching.Do(Context(d), protocol.Command{Type: protocol.CommandChat, Text: "hi"}) // it may be too fast
			return strings.Contains(chatSeenBy(d.Server, watching.State().Room), "New name: hi")
		})
		d.Do(watching, protocol.CommandSit)

		// Taking a new seat under a name is a renaming too, and coming back to one is not.
		ana.Name = "Third"
		d.Join(ana, watching.State().Room)
		Equal(d, Decode[protocol.Identity](d.API(ana.Token, "GET", "me", "")).Name, "New name")
		d.Join(ana, d.CreateRoom(protocol.Options{}))
		d.Eventually("it is everywhere", func() bool { return len(pathsWith(d.Other, "Third", paths)) == len(paths) })
		Equal(d, d.API(ana.Token, "PATCH", "me", `{"name":" "}`).Outcome(), "400 bad_name")
	})
}

func TestATwinsNumberAndAnOrganisersNameStayWhereTheyAre(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		first, second := s.NewClient("Sam"), s.NewClient("Sam")
		end := s.PlayRatedWin(first, second, protocol.Classic)
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Sam")
		Must(second.Enter(Context(s), tour.Code))
		local := []string{"rooms/" + end.Room, "games/" + end.GameID, "tournaments/" + tour.Code}
		global := []string{"leaderboard", "leaderboard.csv", "players/" + PlayerID(second), "players/" + PlayerID(second) + "/games"}
		Equal(s, fmt.Sprint(pathsWith(s, "Sam 2", slices.Concat(local, global))), fmt.Sprint(local))

		tour.Manage("PATCH", "/players/"+PlayerID(second), `{"name":"Table 4"}`)
		s.MustAPI(second.Token, "PATCH", "me", `{"name":"Samuel"}`)
		Equal(s, fmt.Sprint(pathsWith(s, "Table 4", slices.Concat(local, global))), "[tournaments/"+tour.Code+"]")
		Equal(s, fmt.Sprint(pathsWith(s, "Sam 2", local)), "[]")

		s.MustAPI(first.Token, "PATCH", "me", `{"name":"samuel"}`)
		seats := Decode[protocol.State](s.Get("/api/v1/rooms/" + end.Room)).Seats
		Equal(s, seats.O.Name+", "+seats.X.Name, "samuel, Samuel 2")
	})
}

func TestYourRoomsAndGames(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		waits := d.CreateRoom(protocol.Options{First: protocol.X})
		d.Play(d.Join(bo, waits), d.Join(ana, waits), 4)
		theirs := d.CreateRoom(protocol.Options{})
		d.Play(d.Join(ana, theirs), d.Join(bo, theirs), 4)
		withBot := Must(ana.Play(Context(d), d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot}), FirstLegal))
		rated := d.PlayRatedWin(ana, bo, protocol.Classic)
		d.Do(d.Join(ana, d.CreateRoom(protocol.Options{})), protocol.CommandStand)
		closed := d.Join(ana, d.CreateRoom(protocol.Options{})).State()
		d.MustAPI(HostToken, "DELETE", "rooms/"+closed.Room, "")

		var rooms, games []string
		for after := ""; ; {
			page := Decode[protocol.OwnRoomList](d.Other.MustAPI(ana.Token, "GET", "me/rooms?limit=3&after="+after, ""))
			for _, r := range page.Rooms {
				rooms = append(rooms, fmt.Sprint(r.Room, r.YourTurn))
			}
			if after = page.Next; after == "" {
				break
			}
		}
		Equal(d, fmt.Sprint(rooms), fmt.Sprint([]string{waits + "true", rated.Room + "false", withBot.Room + "false", theirs + "false"}))
		for after := ""; ; {
			page := Decode[protocol.GameList](d.Other.MustAPI(ana.Token, "GET", "me/games?limit=2&after="+after, ""))
			for _, g := range page.Games {
				games = append(games, g.GameID)
			}
			if after = page.Next; after == "" {
				break
			}
		}
		Equal(d, fmt.Sprint(games), fmt.Sprint([]string{closed.GameID, rated.GameID, withBot.GameID}))
		Equal(d, len(Decode[protocol.GameList](d.Get("/api/v1/players/"+PlayerID(ana)+"/games")).Games), 1)
		Equal(d, d.API(ana.Token, "GET", "me/rooms?after=x", "").Outcome(), "400 bad_request")
	})
}

func TestWatchingStoresNothing(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		cy := d.NewClient("Cy")
		d.JoinWith(cy, d.CreateRoom(protocol.Options{}), client.JoinOptions{Watch: true})
		Follow(d.DialPersonal(cy), func(me *protocol.Me) bool { return me.Player == PlayerID(cy) && me.Call == nil })
		for _, path := range []string{"me", "me/rooms", "me/games"} {
			d.MustAPI(cy.Token, "GET", path, "")
		}
		Equal(d, fmt.Sprint(d.TablesWith(PlayerID(cy))), "[]")
	})
}

// TablesWith searches every column of every table.
func (d Deployment) TablesWith(text string) (found []string) {
	tables, err := d.DB.Query(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil {
		tables = Must(d.DB.Query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`))
	}
	for _, table := range strings.Fields(DumpRows(tables)) {
		if strings.Contains(DumpRows(Must(d.DB.Query(`SELECT * FROM `+table))), text) {
			found = append(found, table)
		}
	}
	slices.Sort(found)
	return found
}

func DumpRows(rows *sql.Rows) string {
	defer rows.Close()
	var text strings.Builder
	values := make([]any, len(Must(rows.Columns())))
	for i := range values {
		values[i] = new(sql.NullString)
	}
	for rows.Next() {
		Must(0, rows.Scan(values...))
		for _, value := range values {
			text.WriteString(value.(*sql.NullString).String + " ")
		}
	}
	return Must(text.String(), rows.Err())
}

func TestACallReachesAPlayerForEachGameOfAMatch(t *testing.T) {
	OnSQLiteAndCluster(t, func(d Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
		var me *Socket
		for _, who := range tour.Entrants {
			me = d.Other.DialPersonal(who)
		}
		uncalled := func(me *protocol.Me) bool { return me.Call == nil }
		Follow(me, uncalled)
		m := tour.Begin().Matches[0]
		called := func(me *protocol.Me) bool {
			return me.Call != nil && *me.Call == protocol.Call{Room: *m.Room, Tournament: tour.Code}
		}
		Follow(me, called)

		opener, other := tour.JoinMatch(m)
		tour.Manage("POST", "/pause", "")
		tour.Play(opener, other, 0, 3, 1, 4, 2)
		Follow(me, uncalled)
		tour.Manage("POST", "/resume", "")
		Follow(me, called)
		tour.Manage("POST", "/matches/1/settle", "")
		Follow(me, uncalled)
		me.Send(`{"type":"ping"}`)
		me.Until("pong")
	})
}

func TestTwoWhoWaitInRoomsOfTheirOwnAreBroughtTogether(t *testing.T) {
	OnSQLiteAndCluster(t, func(d Deployment) {
		ana, bo, gomoku := d.NewClient("Ana"), d.Other.NewClient("Bo"), protocol.Options{Variant: protocol.Gomoku}
		hers := d.QuickMatch(ana, gomoku)
		d.Join(ana, hers).Close()
		d.Eventually("her seat is free", func() bool { return Decode[protocol.State](d.Get("/api/v1/rooms/"+hers)).Seats.O == nil })
		his := d.Other.QuickMatch(bo, gomoku)
		NotEqual(d, his, hers)
		waiting := d.Other.Join(bo, his)

		// She opens the address again, and nothing asks for a match.
		me := d.DialPersonal(ana)
		Contains(d, string(protocol.Encode(d.Join(ana, hers).State())), `"quick":true`)
		Follow(me, func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == his })
		d.Join(ana, his)
		Equal(d, d.Wait(waiting, func(s protocol.State) bool { return s.Status == protocol.StatusPlaying }).Variant, protocol.Gomoku)
	})
}

// checkNamedIn checks in how many of some answers a name stands: at once on one server, and on another node when its event has come.
func checkNamedIn(d Deployment, count int, name string, paths []string) {
	d.Helper()
	if d.IsCluster {
		d.Eventually(fmt.Sprint(name, " is in ", count, " answers"), func() bool { return len(pathsWith(d.Other, name, paths)) == count })
	} else if found := pathsWith(d.Other, name, paths); len(found) != count {
		d.Errorf("%s is in %v, want %d of %v", name, found, count, paths)
	}
}
