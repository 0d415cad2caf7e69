//go:build unix

package e2e

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/pgtest"
	"tttd/protocol"
)

const (
	sqliteData, postgresData = "testdata/v1/sqlite.db.gz", "testdata/v1/postgres.sql.gz"
	dataAnswers              = "testdata/v1/data.json"
	// The stored tournament was stopped with this long still to wait for anyone.
	aDayMS = 86_400_000
)

// A dataSet says what a server must answer from the stored data, and who can play on.
type dataSet struct {
	Answers    map[string]any
	Tokens     map[string]string // by player id
	Room       string
	Tournament string
}

func unpack(path string) []byte {
	file := must(os.Open(path))
	defer file.Close()
	return must(io.ReadAll(must(gzip.NewReader(file))))
}

func sqliteDataDir(t *testing.T) string {
	if _, err := os.Stat(sqliteData); err != nil && *record {
		recordDataSet(t)
	}
	dir := t.TempDir()
	site{TB: t}.ok(os.WriteFile(app.DatabasePath(dir), unpack(sqliteData), 0o600))
	return dir
}

func TestTheFirstReleasesDataOpensOnSQLite(t *testing.T) {
	dir := sqliteDataDir(t)
	checkDataSet(startApp(t, func(c *app.Config) { c.DataDir = dir }))
}

func TestTheFirstReleasesDataOpensOnPostgreSQL(t *testing.T) {
	url := pgtest.Start(t).URL
	db := must(sql.Open("pgx", url))
	must(db.Exec(string(unpack(postgresData))))
	db.Close()
	checkDataSet(startApp(t, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }))
}

func TestCopyMovesEverythingIntoAnEmptyClusterOnly(t *testing.T) {
	dir, url := sqliteDataDir(t), pgtest.Start(t).URL
	for _, want := range []string{"Copied", "already has data"} {
		if output, _ := run(t, nil, "copy", "--data", dir, "--database-url", url); !strings.Contains(output, want) {
			t.Fatal(output)
		}
	}
	if !bytes.Equal(must(os.ReadFile(app.DatabasePath(dir))), unpack(sqliteData)) {
		t.Error("copying changed its source")
	}
	checkDataSet(startApp(t, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }))
}

func checkDataSet(s site) {
	var set dataSet
	s.ok(json.Unmarshal(must(os.ReadFile(dataAnswers)), &set))
	for path, recorded := range set.Answers {
		if now := s.get(path); !holds(recorded, decode[any](now), map[string]bool{"online": true}) {
			s.Errorf("%s\nwas %s\nis  %s", path, protocol.Encode(recorded), now.body)
		}
	}
	as := func(player string) client.Client { return client.Client{URL: s.url, Token: set.Tokens[player]} }
	state := decode[protocol.State](s.get("/api/v1/rooms/" + set.Room))
	checkInheritedPlayer(s, set.Tokens[state.Seats.X.Player], set.Room)
	mover := s.join(as(state.Seats.Of(state.Turn).Player), set.Room)
	s.play(mover, nil, state.Legal[0])
	equal(s, mover.Welcome().Chat, false)

	// The tournament is played to its end from where it stood.
	e := event{site: s, path: "/api/v1/tournaments/" + set.Tournament}
	e.until(func(t protocol.Tournament) bool {
		for _, m := range t.Matches {
			if m.Status != protocol.StatusFinished {
				stays, quits := s.join(as(m.Players[0]), *m.Room), s.join(as(m.Players[1]), *m.Room)
				quits.Do(patient(s), protocol.Command{Type: protocol.CommandResign}) // refused between games
				stays.Close()
				quits.Close()
			}
		}
		return over(t)
	})
}

// checkInheritedPlayer is for the one of the data set who played six games with the host's Anna, and left one unfinished.
func checkInheritedPlayer(s site, token, unfinishedRoom string) {
	equal(s, decode[protocol.Identity](s.ask(token, "GET", "me", "")).Name, "李雷 🎉")
	rooms := s.ask(token, "GET", "me/rooms", "")
	equal(s, len(decode[protocol.OwnRoomList](rooms).Rooms), 7)
	equal(s, strings.Contains(rooms.body, unfinishedRoom), true)
	s.succeed(token, "PATCH", "me", `{"name":"Li Lei"}`)
	equal(s, strings.Count(s.ask(token, "GET", "me/games", "").body, "Li Lei"), 6)
}

func recordDataSet(t *testing.T) {
	dir := t.TempDir()
	p := startProcess(t, "--data", dir, "--host-token", hostToken)
	set := dataSet{Answers: map[string]any{}, Tokens: map[string]string{}}
	ana, bo := p.person("Ana"), p.person("李雷 🎉")
	paths := []string{"rooms", "leaderboard?variant=classic", "leaderboard?variant=misere"}
	for _, options := range []protocol.Options{
		{Rated: true, Listed: true}, {Variant: "misere", Rated: true, First: "X"}, {Variant: "vanishing"}, {Variant: "gomoku"},
		{Variant: "custom", Width: 5, Height: 4, K: 3}, {Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 1000}}, {Variant: "ultimate"},
	} {
		if !options.Listed {
			set.Room = p.room(options)
		} else { // so that quick match's tables have rows
			must(ana.QuickMatch(patient(t), options))
			set.Room = must(bo.QuickMatch(patient(t), options)).Room
			must(ana.QuickMatch(patient(t), protocol.Options{Variant: "gomoku"})) // it expires unplayed, so no answer may show it
		}
		first, second := p.join(ana, set.Room), p.join(bo, set.Room)
		if p.play(first, second, 1, 3, 2, 6); options.Variant != "ultimate" {
			p.do(second, protocol.CommandResign)
			p.do(first, protocol.CommandReset)
		}
		paths = append(paths, "rooms/"+set.Room, "rooms/"+set.Room+"/games")
	}
	botRoom := p.room(protocol.Options{Opponent: "bot", Level: "hard"})
	paths = append(paths, "games/"+must(ana.Play(patient(t), botRoom, firstLegal)).GameID, "rooms/"+botRoom)

	e := p.organise(protocol.TournamentOptions{Name: "Cup", Format: protocol.RoundRobin, NoShowMS: aDayMS}, "Cy", "Di", "Eve", "Fay")
	round := e.begin().Matches
	e.manage("POST", "/matches/1/settle", "")
	opener, other := e.attend(round[1])
	e.play(opener, other, 0, 3, 1, 4, 2)
	e.wait(opener, inGame(2))
	e.play(other, opener, 4)
	set.Tournament = e.code

	e.entrants[must(protocol.PlayerID(ana.Token))], e.entrants[must(protocol.PlayerID(bo.Token))] = ana, bo
	for player, who := range e.entrants {
		set.Tokens[player] = who.Token
	}
	player := "players/" + must(protocol.PlayerID(ana.Token))
	p.as(hostToken, "PATCH", "/api/v1/"+player, `{"name":"Anna"}`)
	p.as(hostToken, "PATCH", "/api/v1/host", `{"chat":false}`)
	p.eventually("all is rated", func() bool {
		return len(decode[protocol.Leaderboard](p.get("/api/v1/leaderboard?variant=classic")).Players) == 4
	})
	for _, path := range append(paths, "tournaments/"+e.code, "rooms/"+*round[1].Room, player, player+"/games") {
		set.Answers["/api/v1/"+path] = decode[any](p.get("/api/v1/" + path))
	}
	p.stop()

	postgres := pgtest.Start(t)
	must(app.Copy(t.Context(), dir, postgres.URL))
	dump := must(exec.Command("pg_dump", "--column-inserts", "--no-owner", "--no-privileges", postgres.URL).Output())
	var statements []byte
	for line := range strings.Lines(string(dump)) {
		if !strings.HasPrefix(line, `\`) && !strings.HasPrefix(line, "--") { // those are for psql and for people
			statements = append(statements, line...)
		}
	}
	for path, content := range map[string][]byte{sqliteData: must(os.ReadFile(app.DatabasePath(dir))), postgresData: statements} {
		file := must(os.Create(filepath.FromSlash(path)))
		packer := gzip.NewWriter(file)
		must(packer.Write(content))
		p.ok(packer.Close())
		p.ok(file.Close())
	}
	p.ok(os.WriteFile(dataAnswers, must(json.MarshalIndent(set, "", " ")), 0o644))
}
