//go:build unix

package e2e

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

const pageSize = 4096

// scribble overwrites a page of a SQLite file. They are numbered from 1.
func scribble(path string, page int) {
	file := harness.Must(os.OpenFile(path, os.O_WRONLY, 0))
	defer file.Close()
	harness.Must(file.WriteAt(bytes.Repeat([]byte{0xAB}, pageSize), int64(page-1)*pageSize))
}

func alter(t *testing.T, path, statement string) {
	db := harness.Must(sql.Open("sqlite", path))
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		t.Fatal(err)
	}
}

// playALittle leaves one room, one ended game and one tournament.
func playALittle(s harness.Server) {
	ana, bo := s.JoinPair(s.CreateRoom(protocol.Options{}))
	s.Play(ana, bo, 0, 3, 1, 4, 2)
	s.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Cy", "Di")
}

const soundAfterALittle = "found it sound (rooms: 1, ended games: 1, tournaments: 1, evenings: 0)"

func TestCheckPassesSoundDataAndNamesEachFault(t *testing.T) {
	t.Parallel()
	data, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	playALittle(harness.StartProcess(t, "--data", data).Server)
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", "--data", data), soundAfterALittle)
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", data), soundAfterALittle)
	harness.RunSucceeds(t, nil, "backup", "--data", data, backup)
	good := harness.Must(os.ReadFile(backup))
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", backup), soundAfterALittle)

	statement := func(text string) func(string) { return func(path string) { alter(t, path, text) } }
	for _, c := range []struct {
		want  string
		spoil func(path string)
	}{
		{"no such file", func(path string) { os.Remove(path) }},
		{"it is empty", func(path string) { os.Truncate(path, 0) }},
		{"it is damaged", func(path string) { os.Truncate(path, int64(len(good)/2)) }},
		{"it is damaged", func(path string) { scribble(path, len(good)/pageSize-1) }},
		{"a row of games belongs to none of rooms", statement(`DELETE FROM rooms`)},
		{"upgrade tttd", statement(`INSERT INTO tttd_migrations (version_id, is_applied) VALUES (999, 1)`)},
		{`room "`, statement(`UPDATE rooms SET record = '{'`)},
		{`game "`, statement(`UPDATE games SET record = json_set(record, '$.moves', json('[0,0]'))`)},
		{`evening "`, statement(`INSERT INTO evenings (code, version, record, began_ms, updated_ms, is_on, is_pending) VALUES ('KX7QTM', 1, '{}', 1, 1, 0, 0)`)},
		{`tournament "`, statement(`UPDATE tournaments SET head = '{}'`)},
	} {
		path := filepath.Join(t.TempDir(), "spoilt.db")
		harness.Server{TB: t}.OK(os.WriteFile(path, good, 0o600))
		c.spoil(path)
		harness.Contains(t, harness.RunFails(t, nil, "check", path), "did not pass", c.want)
	}
}

func TestABackupOfADamagedDatabaseSaysWhatToDoAndLeavesNoFile(t *testing.T) {
	t.Parallel()
	data, backups := sqliteDataDir(t, oldestRelease), t.TempDir()
	const aTablesRoot = 2
	scribble(datadir.DatabasePath(data), aTablesRoot)
	harness.Contains(t, harness.RunFails(t, nil, "backup", "--data", data, backups), "it is damaged; restore a backup")
	harness.Equal(t, len(harness.Must(os.ReadDir(backups))), 0)
}

func TestCheckReadsAnOlderFormatAndLeavesItAlone(t *testing.T) {
	t.Parallel()
	path := datadir.DatabasePath(sqliteDataDir(t, oldestRelease))
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", path), "found it sound", "tournaments: 1")
	if !bytes.Equal(harness.Must(os.ReadFile(path)), unpack(oldestRelease.sqliteData())) {
		t.Error("checking changed the file")
	}
}

func TestCheckReadsACluster(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	playALittle(harness.StartNodesOn(t, url, 1)[0])
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", "--database-url", url), soundAfterALittle)

	db := harness.Must(sql.Open("pgx", url))
	defer db.Close()
	harness.Must(db.Exec(`UPDATE games SET record = '{'`))
	harness.Contains(t, harness.RunFails(t, nil, "check", "--database-url", url), `game "`, "unreadable: 1")
}
