//go:build unix

package e2e

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/store"
	"tttd/internal/storage/store/migrations"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// changedRelease returns a data directory with the data of format 5, and some rows more.
func changedRelease(t *testing.T, change func(*sql.Tx)) func(*app.Config) {
	dir := sqliteDataDir(t, releaseOfFormat5)
	db := harness.Must(sql.Open("sqlite", datadir.DatabasePath(dir)))
	defer db.Close()
	tx := harness.Must(db.Begin())
	change(tx)
	harness.Must(0, tx.Commit())
	return func(c *app.Config) { c.DataDir = dir }
}

// The file has 400 random tournaments, with what the code of format 5 answered for each.
func TestTheTablesOfEarlierFormatsReadAsTheyDid(t *testing.T) {
	t.Parallel()
	answers := map[string]any{}
	data := changedRelease(t, func(tx *sql.Tx) {
		for line := range bytes.Lines(unpack("testdata/tables/format5.ndjson.gz")) {
			stored := harness.Decode[struct {
				Code    string
				Head    json.RawMessage
				Matches []json.RawMessage
				Answer  map[string]any
			}](harness.Response{Body: string(line)})
			harness.Must(tx.Exec(`INSERT INTO tournaments (code, version, status, updated_ms, head) VALUES (?, 1, 'finished', 0, ?)`, stored.Code, string(stored.Head)))
			for i, match := range stored.Matches {
				harness.Must(tx.Exec(`INSERT INTO matches (tournament, number, version, record) VALUES (?, ?, 1, ?)`, stored.Code, i+1, string(match)))
			}
			answers["/api/v1/tournaments/"+stored.Code] = stored.Answer
			if stored.Answer["podium"] == nil {
				delete(stored.Answer, "podium") // a null champion says the same
			}
		}
	})
	harness.Equal(t, len(answers), 400)
	harness.OnFakeTime(t, func(s harness.Server) { checkAnswers(s, answers) }, data)
}

func TestAnUpgradeBacksUpFirstForAFortnightAndDropsWhatWasErased(t *testing.T) {
	t.Parallel()
	reserved := protocol.NewToken()
	data := changedRelease(t, func(tx *sql.Tx) {
		harness.Must(tx.Exec(`INSERT INTO players (id, name, changed_ms) VALUES ('gone', 'Erasedname', 0), (?, 'hard bot', 9e12)`, harness.Must(protocol.PlayerID(reserved))))
		harness.Must(tx.Exec(`DELETE FROM players WHERE id = 'gone'`))
	})
	harness.OnFakeTime(t, func(s harness.Server) {
		s.Advance(time.Second)
		harness.Equal(s, len(filesWith(s, "Erasedname")), 0)
		s.Join(s.Redirect(client.Client{Token: reserved}), s.CreateRoom(protocol.Options{}))

		backup := filepath.Join(s.Config().DataDir, "before-upgrade-from-format-5.db")
		harness.Contains(s, s.Logs(), backup)
		harness.Equal(s, harness.Must(app.CheckFile(s.Context(), backup)).Tournaments, 3)
		for _, days := range []int{13, 15} {
			s.OK(os.Chtimes(backup, time.Time{}, time.Now().AddDate(0, 0, -days)))
			s.Restart()
			s.Advance(time.Second)
			_, err := os.Stat(backup)
			harness.Equal(s, err == nil, days < 14)
		}
	}, data)
}

func TestAnUpgradeWaitsForOlderNodesAndThenLocksThemOut(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		url, lease := postgresWith(t, r), map[release]string{"v1": "expires_ms", "v2": "lease_ends_ms", "v3": "lease_until_ms", "v4": "lease_end_ms"}[r]
		db := harness.Must(sql.Open("pgx", url))
		defer db.Close()
		format := func() string {
			return harness.DumpRows(db, `SELECT max(version_id) FROM tttd_migrations`)
		}
		takeLease := func() error {
			_, err := db.Exec(`INSERT INTO nodes (id, address, ` + lease + `) VALUES ('old', '192.0.2.1:8080', 9e12)`)
			return err
		}
		before := format()
		if strings.TrimSpace(before) == strconv.Itoa(migrations.Format) {
			t.Skip("its format is still the current one")
		}
		harness.Must(0, takeLease())
		_, err := store.OpenPostgres(t.Context(), url, store.Config{})
		harness.Contains(t, fmt.Sprint(err), "Stop every older node", "192.0.2.1:8080")
		harness.Equal(t, format(), before)

		harness.Must(db.Exec(`DELETE FROM nodes`))
		harness.Must(0, harness.Must(store.OpenPostgres(t.Context(), url, store.Config{})).Close())
		harness.Contains(t, fmt.Sprint(takeLease()), lease)
	})
}
