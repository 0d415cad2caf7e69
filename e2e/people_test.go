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
type world struct {
	site
	other     site
	db        *sql.DB
	isCluster bool
}

// inWorld runs a test on the bed.
func inWorld(t *testing.T, test func(world)) {
	t.Parallel()
	onBed(t, func(s site) {
		db := must(sql.Open("sqlite", "file:"+s.database()+"?mode=ro"))
		defer db.Close()
		test(world{s, s, db, false})
	})
}

// everywhere is for a case that crosses nodes, and runs it on a cluster too.
func everywhere(t *testing.T, test func(world)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { inWorld(t, test) })
	t.Run("cluster", func(t *testing.T) {
		url := pgtest.Database(t)
		nodes, db := startNodesOn(t, url, 2), must(sql.Open("pgx", url))
		defer db.Close()
		test(world{nodes[1], nodes[0], db, true})
	})
}

func idOf(who client.Client) string { return must(protocol.PlayerID(who.Token)) }

func (s site) ask(token, method, path, body string) answer {
	s.Helper()
	return s.request(method, "/api/v1/"+path, body, "Authorization", "Bearer "+token)
}

func (s site) succeed(token, method, path, body string) answer {
	s.Helper()
	got := s.ask(token, method, path, body)
	if got.status >= 300 {
		s.Fatalf("%s %s: %d %s", method, path, got.status, got.body)
	}
	return got
}

func (s site) at(who client.Client) client.Client {
	who.URL, who.HTTP = s.url, s.httpClient()
	return who
}

func (s site) personal(who client.Client) *rawSocket {
	socket := s.dialPath("/api/v1/me/ws")
	socket.send(`{"type":"join","token":"` + who.Token + `"}`)
	return socket
}

// ratedWin returns the end of a game that the first has won, once it is counted.
func (s site) ratedWin(winner, loser client.Client, variant protocol.Variant) protocol.State {
	code := s.room(protocol.Options{Rated: true, Listed: true, Variant: variant})
	first, second := s.join(winner, code), s.join(loser, code)
	s.play(first, second, 0, 4)
	s.do(second, protocol.CommandResign)
	end := second.State()
	s.eventually("it is rated", func() bool {
		return strings.Contains(s.get("/api/v1/players/"+first.Welcome().Player+"/games").body, end.GameID)
	})
	return end
}

// answersWith returns those of some public paths whose answer has a text.
func (s site) answersWith(text string, paths []string) (found []string) {
	for _, path := range paths {
		if strings.Contains(s.get("/api/v1/"+path).body, text) {
			found = append(found, path)
		}
	}
	return found
}

// leaveTraces has somebody play in every way, and returns the paths whose answers then name them.
func (w world) leaveTraces(who, opponent client.Client) (paths []string, cup event) {
	end := w.ratedWin(who, opponent, protocol.Classic)
	w.ratedWin(opponent, who, protocol.Misere)
	cup = w.organise(protocol.TournamentOptions{Format: protocol.RoundRobin, NoShowMS: 600_000}, "Cy", "Di", "Eve")
	cup.entrants[must(who.Enter(patient(w), cup.code))] = who
	for _, m := range cup.begin().Matches {
		if slices.Contains(m.Players, idOf(who)) {
			opener, other := cup.attend(m)
			cup.play(opener, other, 0, 3, 1, 4, 2)
			w.wait(opener, inGame(2))
			paths = append(paths, "rooms/"+*m.Room, "rooms/"+*m.Room+"/games", "games/"+opener.State().Previous.GameID)
		}
	}
	return append(paths, "rooms", "lobby", "rooms/"+end.Room, "rooms/"+end.Room+"/games", "games/"+end.GameID,
		"leaderboard?variant=classic", "leaderboard.csv?variant=misere", "players/"+idOf(who), "players/"+idOf(opponent)+"/games",
		"tournaments/"+cup.code, "tournaments/"+cup.code+"/standings.csv"), cup
}

func TestANewNameShowsEverywhereOnceItIsAnswered(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo := w.person("Oldname"), w.person("Bo")
		paths, _ := w.leaveTraces(ana, bo)
		w.namedIn(len(paths), "Oldname", paths)
		wall, me := w.other.dialPath("/api/v1/wall/ws"), w.other.personal(ana)
		watching := w.other.enter(w.other.at(client.Client{Token: ana.Token}), w.room(protocol.Options{}), client.JoinOptions{Watch: true})

		w.succeed(ana.Token, "PATCH", "me", `{"name":" New  name "}`)
		w.namedIn(0, "Oldname", paths)
		w.namedIn(len(paths), "New name", paths)
		follow(me, func(me *protocol.Me) bool { return me.Name == "New name" })
		follow(wall, func(wall *protocol.Wall) bool {
			frame := string(protocol.Encode(wall))
			return strings.Contains(frame, "New name") && !strings.Contains(frame, "Oldname")
		})
		w.eventually("her watching tab has it too", func() bool {
			_ = watching.Do(patient(w), protocol.Command{Type: protocol.CommandChat, Text: "hi"}) // it may be too fast
			return strings.Contains(w.chatSeenBy(watching.State().Room), "New name: hi")
		})
		w.do(watching, protocol.CommandSit)

		// Taking a new seat under a name is a renaming too, and coming back to one is not.
		ana.Name = "Third"
		w.join(ana, watching.State().Room)
		equal(w, decode[protocol.Identity](w.ask(ana.Token, "GET", "me", "")).Name, "New name")
		w.join(ana, w.room(protocol.Options{}))
		w.eventually("it is everywhere", func() bool { return len(w.other.answersWith("Third", paths)) == len(paths) })
		equal(w, w.ask(ana.Token, "PATCH", "me", `{"name":" "}`).outcome(), "400 bad_name")
	})
}

func TestATwinsNumberAndAnOrganisersNameStayWhereTheyAre(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		first, second := s.person("Sam"), s.person("Sam")
		end := s.ratedWin(first, second, protocol.Classic)
		e := s.organise(protocol.TournamentOptions{}, "Sam")
		must(second.Enter(patient(s), e.code))
		local := []string{"rooms/" + end.Room, "games/" + end.GameID, "tournaments/" + e.code}
		global := []string{"leaderboard", "leaderboard.csv", "players/" + idOf(second), "players/" + idOf(second) + "/games"}
		equal(s, fmt.Sprint(s.answersWith("Sam 2", slices.Concat(local, global))), fmt.Sprint(local))

		e.manage("PATCH", "/players/"+idOf(second), `{"name":"Table 4"}`)
		s.succeed(second.Token, "PATCH", "me", `{"name":"Samuel"}`)
		equal(s, fmt.Sprint(s.answersWith("Table 4", slices.Concat(local, global))), "[tournaments/"+e.code+"]")
		equal(s, fmt.Sprint(s.answersWith("Sam 2", local)), "[]")

		s.succeed(first.Token, "PATCH", "me", `{"name":"samuel"}`)
		seats := decode[protocol.State](s.get("/api/v1/rooms/" + end.Room)).Seats
		equal(s, seats.O.Name+", "+seats.X.Name, "samuel, Samuel 2")
	})
}

func TestYourRoomsAndGames(t *testing.T) {
	inWorld(t, func(w world) {
		ana, bo := w.person("Ana"), w.person("Bo")
		waits := w.room(protocol.Options{First: protocol.X})
		w.play(w.join(bo, waits), w.join(ana, waits), 4)
		theirs := w.room(protocol.Options{})
		w.play(w.join(ana, theirs), w.join(bo, theirs), 4)
		withBot := must(ana.Play(patient(w), w.room(protocol.Options{Opponent: protocol.OpponentBot}), firstLegal))
		rated := w.ratedWin(ana, bo, protocol.Classic)
		w.do(w.join(ana, w.room(protocol.Options{})), protocol.CommandStand)
		closed := w.join(ana, w.room(protocol.Options{})).State()
		w.succeed(hostToken, "DELETE", "rooms/"+closed.Room, "")

		var rooms, games []string
		for after := ""; ; {
			page := decode[protocol.OwnRoomList](w.other.succeed(ana.Token, "GET", "me/rooms?limit=3&after="+after, ""))
			for _, r := range page.Rooms {
				rooms = append(rooms, fmt.Sprint(r.Room, r.YourTurn))
			}
			if after = page.Next; after == "" {
				break
			}
		}
		equal(w, fmt.Sprint(rooms), fmt.Sprint([]string{waits + "true", rated.Room + "false", withBot.Room + "false", theirs + "false"}))
		for after := ""; ; {
			page := decode[protocol.GameList](w.other.succeed(ana.Token, "GET", "me/games?limit=2&after="+after, ""))
			for _, g := range page.Games {
				games = append(games, g.GameID)
			}
			if after = page.Next; after == "" {
				break
			}
		}
		equal(w, fmt.Sprint(games), fmt.Sprint([]string{closed.GameID, rated.GameID, withBot.GameID}))
		equal(w, len(decode[protocol.GameList](w.get("/api/v1/players/"+idOf(ana)+"/games")).Games), 1)
		equal(w, w.ask(ana.Token, "GET", "me/rooms?after=x", "").outcome(), "400 bad_request")
	})
}

func TestWatchingStoresNothing(t *testing.T) {
	inWorld(t, func(w world) {
		cy := w.person("Cy")
		w.enter(cy, w.room(protocol.Options{}), client.JoinOptions{Watch: true})
		follow(w.personal(cy), func(me *protocol.Me) bool { return me.Player == idOf(cy) && me.Call == nil })
		for _, path := range []string{"me", "me/rooms", "me/games"} {
			w.succeed(cy.Token, "GET", path, "")
		}
		equal(w, fmt.Sprint(w.tablesWith(idOf(cy))), "[]")
	})
}

// tablesWith searches every column of every table.
func (w world) tablesWith(text string) (found []string) {
	tables, err := w.db.Query(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil {
		tables = must(w.db.Query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`))
	}
	for _, table := range strings.Fields(dump(tables)) {
		if strings.Contains(dump(must(w.db.Query(`SELECT * FROM `+table))), text) {
			found = append(found, table)
		}
	}
	slices.Sort(found)
	return found
}

func dump(rows *sql.Rows) string {
	defer rows.Close()
	var text strings.Builder
	values := make([]any, len(must(rows.Columns())))
	for i := range values {
		values[i] = new(sql.NullString)
	}
	for rows.Next() {
		must(0, rows.Scan(values...))
		for _, value := range values {
			text.WriteString(value.(*sql.NullString).String + " ")
		}
	}
	return must(text.String(), rows.Err())
}

func TestACallReachesAPlayerForEachGameOfAMatch(t *testing.T) {
	everywhere(t, func(w world) {
		e := w.organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
		var me *rawSocket
		for _, who := range e.entrants {
			me = w.other.personal(who)
		}
		uncalled := func(me *protocol.Me) bool { return me.Call == nil }
		follow(me, uncalled)
		m := e.begin().Matches[0]
		called := func(me *protocol.Me) bool {
			return me.Call != nil && *me.Call == protocol.Call{Room: *m.Room, Tournament: e.code}
		}
		follow(me, called)

		opener, other := e.attend(m)
		e.manage("POST", "/pause", "")
		e.play(opener, other, 0, 3, 1, 4, 2)
		follow(me, uncalled)
		e.manage("POST", "/resume", "")
		follow(me, called)
		e.manage("POST", "/matches/1/settle", "")
		follow(me, uncalled)
		me.send(`{"type":"ping"}`)
		me.until("pong")
	})
}

func TestTwoWhoWaitInRoomsOfTheirOwnAreBroughtTogether(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo, gomoku := w.person("Ana"), w.other.person("Bo"), protocol.Options{Variant: protocol.Gomoku}
		hers := w.match(ana, gomoku)
		w.join(ana, hers).Close()
		w.eventually("her seat is free", func() bool { return decode[protocol.State](w.get("/api/v1/rooms/"+hers)).Seats.O == nil })
		his := w.other.match(bo, gomoku)
		differs(w, his, hers)
		waiting := w.other.join(bo, his)

		// She opens the address again, and nothing asks for a match.
		me := w.personal(ana)
		contains(w, string(protocol.Encode(w.join(ana, hers).State())), `"quick":true`)
		follow(me, func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == his })
		w.join(ana, his)
		equal(w, w.wait(waiting, func(s protocol.State) bool { return s.Status == protocol.StatusPlaying }).Variant, protocol.Gomoku)
	})
}

// namedIn checks in how many of some answers a name stands: at once on one server, and on another node when its event has come.
func (w world) namedIn(count int, name string, paths []string) {
	w.Helper()
	if w.isCluster {
		w.eventually(fmt.Sprint(name, " is in ", count, " answers"), func() bool { return len(w.other.answersWith(name, paths)) == count })
	} else if found := w.other.answersWith(name, paths); len(found) != count {
		w.Errorf("%s is in %v, want %d of %v", name, found, count, paths)
	}
}
