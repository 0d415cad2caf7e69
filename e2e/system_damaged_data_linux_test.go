//go:build system

package e2e

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestSystemNothingIsAcknowledgedOnceTheDataHasGone(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(data string) error{
		"the directory": os.RemoveAll,
		"the database":  func(data string) error { return os.Remove(datadir.DatabasePath(data)) },
		"its log":       func(data string) error { return os.Remove(datadir.DatabasePath(data) + "-wal") },
		"the database, under a copy": func(data string) error {
			harness.Run(t, nil, "backup", "--data", data, filepath.Join(data, "copy"))
			return os.Rename(filepath.Join(data, "copy"), datadir.DatabasePath(data))
		},
	} {
		t.Run(name, func(t *testing.T) {
			data := t.TempDir()
			p := harness.StartProcess(t, "--data", data)
			ana, bo := p.JoinPair(p.CreateRoom(protocol.Options{}))
			p.Play(ana, bo, 4, 0)

			p.OK(lose(data))
			harness.Equal(t, protocol.CodeOf(ana.Do(harness.Context(t), bo.State().Move(8))), protocol.CodeUnavailable)
			harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
			p.WaitForLog("move it back, or stop tttd and restore a backup")
		})
	}
}

func TestSystemADatabaseThatIsCutShortTakesNoMoveAndIsNotStartedAfresh(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := harness.StartProcess(t, "--data", data)
	ana, bo := p.JoinPair(p.CreateRoom(protocol.Options{}))
	p.Play(ana, bo, 4, 0)

	p.OK(os.Truncate(datadir.DatabasePath(data), 0))
	harness.Equal(t, protocol.CodeOf(ana.Do(harness.Context(t), bo.State().Move(8))), protocol.CodeUnavailable)
	harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	p.WaitForLog("restore a backup")
	p.Kill()
	refusesToStart(t, "restore a backup", nil, "--data", data)
}

func TestSystemPlayGoesOnOnceAMovedDirectoryIsBack(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	p := harness.StartProcess(t, "--data", data)
	code := p.CreateRoom(protocol.Options{})
	ana, bo := p.JoinPair(code)
	p.Play(ana, bo, 4, 0)

	p.OK(os.Rename(data, data+"-moved"))
	harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	p.OK(os.Rename(data+"-moved", data))
	harness.Equal(t, p.Get("/readyz").Outcome(), "200")
	p.Play(ana, bo, 8)
	p.Kill()
	p.Start()
	harness.Equal(t, p.Watch(code).State().Board, "X...O...O")
}

func TestSystemDamageDeepInALargeFileIsFoundAndRemembered(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := harness.StartProcess(t, "--data", data)
	p.Stop()
	alter(t, datadir.DatabasePath(data), `CREATE TABLE padding AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000)
		SELECT i, zeroblob(3000) FROM n`)
	good := harness.Must(os.ReadFile(datadir.DatabasePath(data)))
	scribble(datadir.DatabasePath(data), len(good)/pageSize/2)

	p.Start()
	p.WaitForLog("is damaged; stop tttd and restore a backup")
	harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	harness.Equal(t, p.Request("POST", "/api/v1/rooms", "").Outcome(), "503 unavailable")
	p.Stop()
	refusesToStart(t, "restore a backup", nil, "--data", data)

	p.OK(os.WriteFile(datadir.DatabasePath(data), good, 0o600))
	p.Start()
	p.CreateRoom(protocol.Options{})
}

func TestSystemDamageThatAReaderMeetsStopsWriting(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := harness.StartProcess(t, "--data", data)
	p.Stop()
	db := harness.Must(sql.Open("sqlite", datadir.DatabasePath(data)))
	var page int
	p.OK(db.QueryRow(`SELECT rootpage FROM sqlite_schema WHERE name = 'ratings_best'`).Scan(&page))
	p.OK(db.Close())
	p.Start()

	scribble(datadir.DatabasePath(data), page)
	p.Get("/api/v1/leaderboard?variant=misere")
	p.WaitForLog("is damaged; stop tttd and restore a backup")
	harness.Equal(t, p.Request("POST", "/api/v1/rooms", "").Outcome(), "503 unavailable")
}
