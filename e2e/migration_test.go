//go:build unix

package e2e

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// changedRelease returns a data directory with the data of format 5, and some rows more.
func changedRelease(t *testing.T, change func(*sql.Tx)) func(*app.Config) {
	dir := sqliteDataDir(t, releaseOfFormat5)
	db := must(sql.Open("sqlite", datadir.DatabasePath(dir)))
	defer db.Close()
	tx := must(db.Begin())
	change(tx)
	must(0, tx.Commit())
	return func(c *app.Config) { c.DataDir = dir }
}

// The file has 400 random tournaments, with what the code of format 5 answered for each.
func TestTheTablesOfEarlierFormatsReadAsTheyDid(t *testing.T) {
	t.Parallel()
	answers := map[string]any{}
	data := changedRelease(t, func(tx *sql.Tx) {
		for line := range bytes.Lines(unpack("testdata/tables/format5.ndjson.gz")) {
			stored := decode[struct {
				Code    string
				Head    json.RawMessage
				Matches []json.RawMessage
				Answer  map[string]any
			}](answer{body: string(line)})
			must(tx.Exec(`INSERT INTO tournaments (code, version, status, updated_ms, head) VALUES (?, 1, 'finished', 0, ?)`, stored.Code, string(stored.Head)))
			for i, match := range stored.Matches {
				must(tx.Exec(`INSERT INTO matches (tournament, number, version, record) VALUES (?, ?, 1, ?)`, stored.Code, i+1, string(match)))
			}
			answers["/api/v1/tournaments/"+stored.Code] = stored.Answer
			if stored.Answer["podium"] == nil {
				delete(stored.Answer, "podium") // a null champion says the same
			}
		}
	})
	equal(t, len(answers), 400)
	onBed(t, func(s site) { checkAnswers(s, answers) }, data)
}

func TestAnUpgradeBacksUpFirstForAFortnightAndDropsWhatWasErased(t *testing.T) {
	t.Parallel()
	reserved := protocol.NewToken()
	data := changedRelease(t, func(tx *sql.Tx) {
		must(tx.Exec(`INSERT INTO players (id, name, changed_ms) VALUES ('gone', 'Erasedname', 0), (?, 'hard bot', 9e12)`, must(protocol.PlayerID(reserved))))
		must(tx.Exec(`DELETE FROM players WHERE id = 'gone'`))
	})
	onBed(t, func(s site) {
		s.pass(time.Second)
		equal(s, len(s.filesWith("Erasedname")), 0)
		s.join(s.at(client.Client{Token: reserved}), s.room(protocol.Options{}))

		backup := filepath.Join(s.bed.config.DataDir, "before-upgrade-from-format-5.db")
		contains(s, s.bed.log.String(), backup)
		equal(s, must(app.CheckFile(s.Context(), backup)).Tournaments, 3)
		for _, days := range []int{13, 15} {
			s.ok(os.Chtimes(backup, time.Time{}, time.Now().AddDate(0, 0, -days)))
			s.restart()
			s.pass(time.Second)
			_, err := os.Stat(backup)
			equal(s, err == nil, days < 14)
		}
	}, data)
}

func TestAnUpgradeWaitsForOlderNodesAndThenLocksThemOut(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		url, lease := postgresWith(t, r), map[release]string{"v1": "expires_ms", "v2": "lease_ends_ms", "v3": "lease_until_ms"}[r]
		db := must(sql.Open("pgx", url))
		defer db.Close()
		format := func() string { return dump(must(db.Query(`SELECT max(version_id) FROM tttd_migrations`))) }
		takeLease := func() error {
			_, err := db.Exec(`INSERT INTO nodes (id, address, ` + lease + `) VALUES ('old', '192.0.2.1:8080', 9e12)`)
			return err
		}
		before := format()
		must(0, takeLease())
		_, err := store.OpenPostgres(t.Context(), url, store.Config{})
		contains(t, fmt.Sprint(err), "Stop every older node", "192.0.2.1:8080")
		equal(t, format(), before)

		must(db.Exec(`DELETE FROM nodes`))
		must(0, must(store.OpenPostgres(t.Context(), url, store.Config{})).Close())
		contains(t, fmt.Sprint(takeLease()), lease)
	})
}
