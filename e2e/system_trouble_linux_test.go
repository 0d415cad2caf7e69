//go:build system

package e2e

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tttd/internal/storage/datadir"
	"tttd/protocol"
)

func (p *process) logs(text string) {
	p.Helper()
	p.eventually("the log says "+text, func() bool { return strings.Contains(p.output.String(), text) })
}

func TestSystemNothingIsAcknowledgedOnceTheDataHasGone(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(data string) error{
		"the directory": os.RemoveAll,
		"the database":  func(data string) error { return os.Remove(datadir.DatabasePath(data)) },
		"its log":       func(data string) error { return os.Remove(datadir.DatabasePath(data) + "-wal") },
		"the database, under a copy": func(data string) error {
			run(t, nil, "backup", "--data", data, filepath.Join(data, "copy"))
			return os.Rename(filepath.Join(data, "copy"), datadir.DatabasePath(data))
		},
	} {
		t.Run(name, func(t *testing.T) {
			data := t.TempDir()
			p := startProcess(t, "--data", data)
			ana, bo := p.pair(p.room(protocol.Options{}))
			p.play(ana, bo, 4, 0)

			p.ok(lose(data))
			equal(t, protocol.CodeOf(ana.Do(patient(t), bo.State().Move(8))), protocol.CodeUnavailable)
			equal(t, p.get("/readyz").outcome(), "503 unavailable")
			p.logs("move it back, or stop tttd and restore a backup")
		})
	}
}

func TestSystemADatabaseThatIsCutShortTakesNoMoveAndIsNotStartedAfresh(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := startProcess(t, "--data", data)
	ana, bo := p.pair(p.room(protocol.Options{}))
	p.play(ana, bo, 4, 0)

	p.ok(os.Truncate(datadir.DatabasePath(data), 0))
	equal(t, protocol.CodeOf(ana.Do(patient(t), bo.State().Move(8))), protocol.CodeUnavailable)
	equal(t, p.get("/readyz").outcome(), "503 unavailable")
	p.logs("restore a backup")
	p.kill()
	refusesToStart(t, "restore a backup", nil, "--data", data)
}

func TestSystemPlayGoesOnOnceAMovedDirectoryIsBack(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	p := startProcess(t, "--data", data)
	code := p.room(protocol.Options{})
	ana, bo := p.pair(code)
	p.play(ana, bo, 4, 0)

	p.ok(os.Rename(data, data+"-moved"))
	equal(t, p.get("/readyz").outcome(), "503 unavailable")
	p.ok(os.Rename(data+"-moved", data))
	equal(t, p.get("/readyz").outcome(), "200")
	p.play(ana, bo, 8)
	p.kill()
	p.start()
	equal(t, p.watch(code).State().Board, "X...O...O")
}

func TestSystemDamageDeepInALargeFileIsFoundAndRemembered(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := startProcess(t, "--data", data)
	p.stop()
	alter(t, datadir.DatabasePath(data), `CREATE TABLE padding AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000)
		SELECT i, zeroblob(3000) FROM n`)
	good := must(os.ReadFile(datadir.DatabasePath(data)))
	scribble(datadir.DatabasePath(data), len(good)/pageSize/2)

	p.start()
	p.logs("is damaged; stop tttd and restore a backup")
	equal(t, p.get("/readyz").outcome(), "503 unavailable")
	equal(t, p.request("POST", "/api/v1/rooms", "").outcome(), "503 unavailable")
	p.stop()
	refusesToStart(t, "restore a backup", nil, "--data", data)

	p.ok(os.WriteFile(datadir.DatabasePath(data), good, 0o600))
	p.start()
	p.room(protocol.Options{})
}

func TestSystemDamageThatAReaderMeetsStopsWriting(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := startProcess(t, "--data", data)
	p.stop()
	db := must(sql.Open("sqlite", datadir.DatabasePath(data)))
	var page int
	p.ok(db.QueryRow(`SELECT rootpage FROM sqlite_schema WHERE name = 'ratings_best'`).Scan(&page))
	p.ok(db.Close())
	p.start()

	scribble(datadir.DatabasePath(data), page)
	p.get("/api/v1/leaderboard?variant=misere")
	p.logs("is damaged; stop tttd and restore a backup")
	equal(t, p.request("POST", "/api/v1/rooms", "").outcome(), "503 unavailable")
}

// strace holds up each fsync, until it is told to let go.
func TestSystemAStuckDiskFailsReadinessAndLosesNothing(t *testing.T) {
	t.Parallel()
	strace := program(t, "strace")
	p := startProcess(t, "--data", t.TempDir())
	ana, bo := p.pair(p.room(protocol.Options{}))
	p.play(ana, bo, 4, 0)

	var said transcript
	tracer := exec.Command(strace, "-f", "-p", strconv.Itoa(p.cmd.Process.Pid), "-e", "trace=fsync", "-e", "inject=fsync:delay_enter=600s")
	tracer.Stderr = &said
	p.ok(tracer.Start())
	letGo := func() {
		tracer.Process.Signal(syscall.SIGKILL)
		tracer.Wait()
	}
	t.Cleanup(letGo)
	p.eventually("strace has attached", func() bool { return said.String() != "" })
	if !strings.Contains(said.String(), "attached") {
		skipUnlessRequired(t, "strace may not attach: "+said.String())
	}

	answered := make(chan error, 1)
	go func() { answered <- ana.Do(patient(t), bo.State().Move(8)) }()
	p.logs("see whether it is failing, unplugged or busy")
	equal(t, p.get("/readyz").outcome(), "503 unavailable")
	equal(t, bo.State().Ply, 2)

	letGo()
	p.ok(<-answered)
	p.wait(bo, atPly(3))
	equal(t, p.get("/readyz").outcome(), "200")
}
