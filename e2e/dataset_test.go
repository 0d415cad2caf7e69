//go:build unix

package e2e

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// A release is a directory of testdata.
type release string

const oldestRelease, releaseOfFormat5, newestRelease release = "v1", "v2", "v3"

func (r release) sqliteData() string   { return "testdata/" + string(r) + "/sqlite.db.gz" }
func (r release) postgresData() string { return "testdata/" + string(r) + "/postgres.sql.gz" }
func (r release) answers() string      { return "testdata/" + string(r) + "/data.json" }

func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	for _, dir := range must(filepath.Glob("testdata/v*")) {
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, release(filepath.Base(dir))) })
	}
}

// A dataSet says what a server must answer from the stored data, and who can play on.
type dataSet struct {
	Answers    map[string]any
	Tokens     map[string]string // by player id
	Room       string
	Tournament string

	// A data set may lack these.
	OwnAnswers   map[string]map[string]any // by token
	RecoveryCode string
	RemovedToken string
	Arena        string
}

func unpack(path string) []byte {
	file := must(os.Open(path))
	defer file.Close()
	return must(io.ReadAll(must(gzip.NewReader(file))))
}

func sqliteDataDir(t *testing.T, r release) string {
	dir := t.TempDir()
	site{TB: t}.ok(os.WriteFile(datadir.DatabasePath(dir), unpack(r.sqliteData()), 0o600))
	return dir
}

func postgresWith(t *testing.T, r release) (url string) {
	url = pgtest.Database(t)
	db := must(sql.Open("pgx", url))
	defer db.Close()
	must(db.Exec(string(unpack(r.postgresData()))))
	return url
}

func TestEachReleasesDataOpensOnSQLite(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		dir := sqliteDataDir(t, r)
		checkDataSet(startApp(t, withHost, func(c *app.Config) { c.DataDir = dir }), r)
	})
}

func TestEachReleasesDataOpensOnPostgreSQL(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		url := postgresWith(t, r)
		checkDataSet(startApp(t, withHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }), r)
	})
}

func TestCopyMovesEverythingIntoAnEmptyClusterOnly(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		dir, url := sqliteDataDir(t, r), pgtest.Database(t)
		contains(t, succeeds(t, nil, "copy", "--data", dir, "--database-url", url), "Copied")
		contains(t, fails(t, nil, "copy", "--data", dir, "--database-url", url), "already has data")
		if !bytes.Equal(must(os.ReadFile(datadir.DatabasePath(dir))), unpack(r.sqliteData())) {
			t.Error("copying changed its source")
		}
		checkDataSet(startApp(t, withHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }), r)
	})
}

func checkAnswers(s site, answers map[string]any, headers ...string) {
	s.Helper()
	for path, recorded := range answers {
		if now := s.get(path, headers...); !holds(recorded, decode[any](now), map[string]bool{"online": true, "due_ms": true}) {
			s.Errorf("%s\nwas %s\nis  %s", path, protocol.Encode(recorded), now.body)
		}
	}
}

func checkDataSet(s site, r release) {
	var set dataSet
	recorded := must(os.ReadFile(r.answers()))
	if r == oldestRelease { // its games were recorded under a name that the host had changed since
		recorded = bytes.ReplaceAll(recorded, []byte(`"Ana"`), []byte(`"Anna"`))
	}
	s.ok(json.Unmarshal(recorded, &set))
	checkAnswers(s, set.Answers, "Authorization", "Bearer "+hostToken) // only the host sees every game's room
	for token, answers := range set.OwnAnswers {
		checkAnswers(s, answers, "Authorization", "Bearer "+token)
	}
	if set.Arena != "" {
		checkPeopleAndArena(s, set)
	}
	as := func(player string) client.Client { return s.at(client.Client{Token: set.Tokens[player]}) }
	state := decode[protocol.State](s.get("/api/v1/rooms/" + set.Room))
	checkOldPlayer(s, set.Tokens[state.Seats.X.Player], set.Room)
	mover := s.join(as(state.Seats.Of(state.Turn).Player), set.Room)
	s.play(mover, nil, state.Legal[0])
	if mover.Welcome().Chat {
		s.Error("chat is on, want it off as the host left it")
	}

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

// checkOldPlayer is for the one of the data set who played six games with the host's Anna, and left one unfinished.
func checkOldPlayer(s site, token, unfinishedRoom string) {
	equal(s, decode[protocol.Identity](s.ask(token, "GET", "me", "")).Name, "李雷 🎉")
	rooms := s.ask(token, "GET", "me/rooms", "")
	equal(s, len(decode[protocol.OwnRoomList](rooms).Rooms), 7)
	contains(s, rooms.body, unfinishedRoom)
	s.succeed(token, "PATCH", "me", `{"name":"Li Lei"}`)
	equal(s, strings.Count(s.ask(token, "GET", "me/games", "").body, "Li Lei"), 6)
	s.eventually("the old games make a rival", func() bool { return strings.Contains(s.rivalsOf(client.Client{Token: token}), "Anna ") })
}

func checkPeopleAndArena(s site, set dataSet) {
	contains(s, s.ask(set.RemovedToken, "GET", "me", "").body, `"reason":"removed"`)
	equal(s, decode[protocol.Identity](s.adopt(s.person(""), set.RecoveryCode)).Name, "Anna")

	arena := event{site: s, path: "/api/v1/tournaments/" + set.Arena}
	before := decode[protocol.Tournament](s.get(arena.path))
	for _, entrant := range before.Standings {
		s.personal(client.Client{Token: set.Tokens[entrant.Player]})
	}
	s.succeed(hostToken, "POST", "tournaments/"+set.Arena+"/resume", "")
	arena.until(func(t protocol.Tournament) bool { return len(t.Matches) > len(before.Matches) })
}
