package e2e

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"tttd/internal/app"
	"tttd/internal/bots/load"
	"tttd/internal/storage/datadir"
	"tttd/protocol"
)

func TestABackupOfARunningServerOpens(t *testing.T) {
	t.Parallel()
	data, restored := t.TempDir(), t.TempDir()
	p := startProcess(t, "--data", data)
	code := p.room(protocol.Options{})
	ana, bo := p.pair(code)
	p.play(ana, bo, 4, 0)
	succeeds(t, []string{"TTTD_DATA=" + data}, "backup", datadir.DatabasePath(restored))
	p.play(ana, bo, 8)
	contains(t, fails(t, nil, "backup", "--data", data, datadir.DatabasePath(restored)), "exists")

	equal(t, startProcess(t, "--data", restored).watch(code).State().Board, "X...O....")
}

func TestHealthcheck(t *testing.T) {
	t.Parallel()
	p := startProcess(t, "--ephemeral")
	for _, want := range []bool{true, false} {
		_, healthy := run(t, []string{"TTTD_ADDR=" + strings.TrimPrefix(p.url, "http://")}, "healthcheck")
		equal(t, healthy, want)
		p.kill()
	}
}

func TestPprofHasItsOwnAddress(t *testing.T) {
	t.Parallel()
	p := startProcess(t, "--ephemeral", "--pprof-addr", "127.0.0.1:0")
	profiler := site{TB: t, url: regexp.MustCompile(`(http://[\d.:]+)/debug/pprof/`).FindStringSubmatch(p.output.String())[1]}
	equal(t, profiler.get("/debug/pprof/heap").status, 200)
	equal(t, p.get("/debug/pprof/heap").status, 404)
}

func refusesToStart(t *testing.T, advice string, environment []string, args ...string) {
	t.Helper()
	if output, started := run(t, append(environment, "TTTD_ADDR=127.0.0.1:0"), args...); started || !strings.Contains(output, advice) {
		t.Errorf("%v: want %q, got %s", args, advice, output)
	}
}

func TestMistakesAtStartUpAreNamed(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := startProcess(t, "--data", data)
	refusesToStart(t, "another tttd is using", nil, "--data", data)
	refusesToStart(t, "choose another --addr", nil, "--ephemeral", "--addr", strings.TrimPrefix(p.url, "http://"))
	refusesToStart(t, "mend its permissions", nil, "--data", filepath.Join(datadir.DatabasePath(data), "under-a-file"))
	refusesToStart(t, `did you mean "--ephemeral"`, nil, "--ephemerall")
	refusesToStart(t, "--public-url", nil, "--public-url", "example.org")
	refusesToStart(t, "TTTD_TRUSTED_PROXIES", []string{"TTTD_TRUSTED_PROXIES=everyone"})
	refusesToStart(t, "TTTD_ADRR is not a setting", []string{"TTTD_ADRR=x"}, "--data", data)
	refusesToStart(t, "TTTD_LOG_FORMAT is set", []string{"TTTD_LOG_FORMAT=xml"})
	refusesToStart(t, "another tttd is using", []string{"TTTD_MAX_CONNECTIONS="}, "--data", data)
	refusesToStart(t, "not a number of days", nil, "--retention-days", "7d")
	refusesToStart(t, "See tttd --help", nil, "bakup")
	refusesToStart(t, "pg_dump", []string{"TTTD_DATABASE_URL=postgres://"}, "backup", "--data", data, filepath.Join(data, "stale.db"))
	equal(t, p.get("/readyz").status, 200)
	contains(t, startProcess(t, "--ephemeral", "--data", data).output.String(), "nothing will be kept")
}

func TestABadDataFileStopsStartUpAndIsLeftAlone(t *testing.T) {
	t.Parallel()
	p := startProcess(t, "--data", t.TempDir())
	for range 100 {
		p.room(protocol.Options{})
	}
	p.ok(p.cmd.Process.Signal(syscall.SIGTERM))
	<-p.exited
	good := must(os.ReadFile(datadir.DatabasePath(p.flags[1])))
	altered := func(statement string) []byte {
		path := filepath.Join(t.TempDir(), "altered.db")
		p.ok(os.WriteFile(path, good, 0o600))
		db := must(sql.Open("sqlite", path))
		must(db.Exec(statement))
		p.ok(db.Close())
		return must(os.ReadFile(path))
	}
	scribbled := bytes.Clone(good)
	copy(scribbled[len(good)-8192:], bytes.Repeat([]byte{0xAB}, 4096))

	for _, c := range []struct {
		advice string
		file   []byte
	}{
		{"restore a backup", bytes.Repeat([]byte("not a database "), 1000)},
		{"restore a backup", good[:len(good)/2]},
		{"restore a backup", scribbled},
		{"upgrade tttd", altered(`INSERT INTO tttd_migrations (version_id, is_applied) VALUES (999, 1)`)},
		{"another program", altered(`DROP TABLE tttd_migrations`)},
	} {
		data := t.TempDir()
		p.ok(os.WriteFile(datadir.DatabasePath(data), c.file, 0o600))
		refusesToStart(t, c.advice, nil, "--data", data)
		if !bytes.Equal(must(os.ReadFile(datadir.DatabasePath(data))), c.file) {
			t.Errorf("the file was changed on the way to saying %q, want it as it was", c.advice)
		}
	}
}

func TestBenchMeasuresAndStopsByItself(t *testing.T) {
	t.Parallel()
	s := startApp(t)
	output := succeeds(t, nil, "bench", "--url", s.url, "--rooms", "4", "--spectators", "3", "--rate", "200", "--duration", "500ms", "--json")
	var result load.Result
	s.ok(json.Unmarshal([]byte(output), &result))
	if result.Moves == 0 || result.ToOpponent.P50 == 0 {
		t.Errorf("got %+v, want moves and their times", result)
	}
	equal(t, s.metric("tttd_moves_total"), float64(result.Moves))

	limited := startApp(t, func(c *app.Config) { c.Limits.Frames = only(3) })
	contains(t, fails(t, nil, "bench", "--url", limited.url, "--rooms", "1"), "--no-rate-limits")
}

func TestTheRehearseCommandLeavesTheLeaderboardAlone(t *testing.T) {
	t.Parallel()
	s := startApp(t)
	output := succeeds(t, nil, "rehearse", "--url", s.url, "--entrants", "5", "--think", "0")
	contains(t, output, "is the champion")
	equal(t, len(decode[protocol.Leaderboard](s.get("/api/v1/leaderboard")).Players), 0)
}

func TestTheHostTokenIsMadeOnceAndKeptOutOfLogs(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	contains(t, fails(t, nil, "host-link", "--data", data), "--data")
	p := startProcess(t, "--data", data)
	root, token, _ := strings.Cut(strings.TrimSpace(succeeds(t, nil, "host-link", "--data", data)), "/host#")
	equal(t, root, p.url)
	contains(t, p.output.String(), "tttd host-link")
	lacks(t, p.output.String(), token)
	p.kill()
	p.start()
	equal(t, p.as(token, "GET", "/api/v1/host", ""), "200")
}
