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
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// A release is a directory of testdata.
type release string

const oldestRelease, releaseOfFormat5, releaseOfFormat6, newestRelease release = "v1", "v2", "v3", "v4"

func (r release) sqliteData() string   { return "testdata/" + string(r) + "/sqlite.db.gz" }
func (r release) postgresData() string { return "testdata/" + string(r) + "/postgres.sql.gz" }
func (r release) answers() string      { return "testdata/" + string(r) + "/data.json" }

func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	for _, dir := range harness.Must(filepath.Glob("testdata/v*")) {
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
	// Progress is that of the player with the recovery code, without the puzzles of the last year.
	Progress map[string]any
}

func unpack(path string) []byte {
	file := harness.Must(os.Open(path))
	defer file.Close()
	return harness.Must(io.ReadAll(harness.Must(gzip.NewReader(file))))
}

func sqliteDataDir(t *testing.T, r release) string {
	dir := t.TempDir()
	harness.Server{TB: t}.OK(os.WriteFile(datadir.DatabasePath(dir), unpack(r.sqliteData()), 0o600))
	return dir
}

func postgresWith(t *testing.T, r release) (url string) {
	url = pgtest.Database(t)
	db := harness.Must(sql.Open("pgx", url))
	defer db.Close()
	harness.Must(db.Exec(string(unpack(r.postgresData()))))
	return url
}

func TestEachReleasesDataOpensOnSQLite(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		dir := sqliteDataDir(t, r)
		checkDataSet(harness.StartServer(t, harness.WithHost, func(c *app.Config) { c.DataDir = dir }), r)
	})
}

func TestEachReleasesDataOpensOnPostgreSQL(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		url := postgresWith(t, r)
		checkDataSet(harness.StartServer(t, harness.WithHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }), r)
	})
}

func TestCopyMovesEverythingIntoAnEmptyClusterOnly(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		dir, url := sqliteDataDir(t, r), pgtest.Database(t)
		harness.Contains(t, harness.RunSucceeds(t, nil, "copy", "--data", dir, "--database-url", url), "Copied")
		harness.Contains(t, harness.RunFails(t, nil, "copy", "--data", dir, "--database-url", url), "already has data")
		if !bytes.Equal(harness.Must(os.ReadFile(datadir.DatabasePath(dir))), unpack(r.sqliteData())) {
			t.Error("copying changed its source")
		}
		checkDataSet(harness.StartServer(t, harness.WithHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }), r)
	})
}

func checkAnswers(s harness.Server, answers map[string]any, headers ...string) {
	s.Helper()
	for path, recorded := range answers {
		if now := s.Get(path, headers...); !holds(recorded, harness.Decode[any](now), map[string]bool{"online": true, "due_ms": true}) {
			s.Errorf("%s\nwas %s\nis  %s", path, protocol.Encode(recorded), now.Body)
		}
	}
}

func checkDataSet(s harness.Server, r release) {
	var set dataSet
	recorded := harness.Must(os.ReadFile(r.answers()))
	if r == oldestRelease { // its games were recorded under a name that the host had changed since
		recorded = bytes.ReplaceAll(recorded, []byte(`"Ana"`), []byte(`"Anna"`))
	}
	s.OK(json.Unmarshal(recorded, &set))
	// Only the host sees every game's room.
	checkAnswers(s, set.Answers, "Authorization", "Bearer "+harness.HostToken)
	for token, answers := range set.OwnAnswers {
		checkAnswers(s, answers, "Authorization", "Bearer "+token)
	}
	if set.Progress != nil {
		for token := range set.OwnAnswers {
			checkAnswers(s, map[string]any{"/api/screens/progress": set.Progress}, "Authorization", "Bearer "+token)
		}
	}
	if set.Arena != "" {
		checkPeopleAndArena(s, set)
	}
	as := func(player string) client.Client { return s.Redirect(client.Client{Token: set.Tokens[player]}) }
	state := harness.Decode[protocol.State](s.Get("/api/v1/rooms/" + set.Room))
	checkOldPlayer(s, set.Tokens[state.Seats.X.Player], set.Room)
	mover := s.Join(as(state.Seats.Of(state.Turn).Player), set.Room)
	s.Play(mover, nil, state.Legal[0])
	if mover.Welcome().Chat {
		s.Error("chat is on, want it off as the host left it")
	}

	// The tournament is played to its end from where it stood.
	tour := harness.Tournament{Server: s, Path: "/api/v1/tournaments/" + set.Tournament}
	tour.Until(func(t protocol.Tournament) bool {
		for _, m := range t.Matches {
			if m.Status != protocol.StatusFinished {
				stays, quits := s.Join(as(m.Players[0]), *m.Room), s.Join(as(m.Players[1]), *m.Room)
				// Resigning is refused between games.
				quits.Do(harness.Context(s), protocol.Command{Type: protocol.CommandResign})
				stays.Close()
				quits.Close()
			}
		}
		return harness.TournamentOver(t)
	})
}

// checkOldPlayer checks the data set's player who played six games with the host's Anna, and left
// one unfinished.
func checkOldPlayer(s harness.Server, token, unfinishedRoom string) {
	harness.Equal(s, harness.Decode[protocol.Identity](s.API(token, "GET", "me", "")).Name, "李雷 🎉")
	rooms := s.API(token, "GET", "me/rooms", "")
	harness.Equal(s, len(harness.Decode[protocol.OwnRoomList](rooms).Rooms), 7)
	harness.Contains(s, rooms.Body, unfinishedRoom)
	s.MustAPI(token, "PATCH", "me", `{"name":"Li Lei"}`)
	harness.Equal(s, strings.Count(s.API(token, "GET", "me/games", "").Body, "Li Lei"), 6)
	s.Eventually("the old games make a rival", func() bool { return strings.Contains(rivalsOf(s, client.Client{Token: token}), "Anna ") })
}

func checkPeopleAndArena(s harness.Server, set dataSet) {
	harness.Contains(s, s.API(set.RemovedToken, "GET", "me", "").Body, `"reason":"removed"`)
	harness.Equal(s, harness.Decode[protocol.Identity](adoptCode(s, s.NewClient(""), set.RecoveryCode)).Name, "Anna")

	arena := harness.Tournament{Server: s, Path: "/api/v1/tournaments/" + set.Arena}
	before := harness.Decode[protocol.Tournament](s.Get(arena.Path))
	for _, entrant := range before.Standings {
		s.DialPersonal(client.Client{Token: set.Tokens[entrant.Player]})
	}
	s.MustAPI(harness.HostToken, "POST", "tournaments/"+set.Arena+"/resume", "")
	arena.Until(func(t protocol.Tournament) bool { return len(t.Matches) > len(before.Matches) })
}
