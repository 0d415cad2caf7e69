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
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestHealthcheck(t *testing.T) {
	t.Parallel()
	p := harness.StartProcess(t, "--ephemeral")
	for _, want := range []bool{true, false} {
		_, healthy := harness.Run(t, []string{"TTTD_ADDR=" + strings.TrimPrefix(p.URL, "http://")}, "healthcheck")
		harness.Equal(t, healthy, want)
		p.Kill()
	}
}

func TestPprofHasItsOwnAddress(t *testing.T) {
	t.Parallel()
	p := harness.StartProcess(t, "--ephemeral", "--pprof-addr", "127.0.0.1:0")
	profiler := harness.Server{TB: t, URL: regexp.MustCompile(`(http://[\d.:]+)/debug/pprof/`).FindStringSubmatch(p.Logs())[1]}
	harness.Equal(t, profiler.Get("/debug/pprof/heap").Status, 200)
	harness.Equal(t, p.Get("/debug/pprof/heap").Status, 404)
}

func refusesToStart(t *testing.T, advice string, environment []string, args ...string) {
	t.Helper()
	if output, started := harness.Run(t, append(environment, "TTTD_ADDR=127.0.0.1:0"), args...); started || !strings.Contains(output, advice) {
		t.Errorf("%v: want %q, got %s", args, advice, output)
	}
}

func TestMistakesAtStartUpAreNamed(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := harness.StartProcess(t, "--data", data)
	refusesToStart(t, "another tttd is using", nil, "--data", data)
	refusesToStart(t, "choose another --addr", nil, "--ephemeral", "--addr", strings.TrimPrefix(p.URL, "http://"))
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
	harness.Equal(t, p.Get("/readyz").Status, 200)
	harness.Contains(t, harness.StartProcess(t, "--ephemeral", "--data", data).Logs(), "nothing will be kept")
}

func TestABadDataFileStopsStartUpAndIsLeftAlone(t *testing.T) {
	t.Parallel()
	p := harness.StartProcess(t, "--data", t.TempDir())
	for range 100 {
		p.CreateRoom(protocol.Options{})
	}
	p.OK(p.Cmd.Process.Signal(syscall.SIGTERM))
	<-p.Exited
	good := harness.Must(os.ReadFile(datadir.DatabasePath(p.Flags[1])))
	altered := func(statement string) []byte {
		path := filepath.Join(t.TempDir(), "altered.db")
		p.OK(os.WriteFile(path, good, 0o600))
		db := harness.Must(sql.Open("sqlite", path))
		harness.Must(db.Exec(statement))
		p.OK(db.Close())
		return harness.Must(os.ReadFile(path))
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
		p.OK(os.WriteFile(datadir.DatabasePath(data), c.file, 0o600))
		refusesToStart(t, c.advice, nil, "--data", data)
		if !bytes.Equal(harness.Must(os.ReadFile(datadir.DatabasePath(data))), c.file) {
			t.Errorf("the file was changed on the way to saying %q, want it as it was", c.advice)
		}
	}
}

func TestBenchMeasuresAndStopsByItself(t *testing.T) {
	t.Parallel()
	s := harness.StartServer(t)
	output := harness.RunSucceeds(t, nil, "bench", "--url", s.URL, "--rooms", "4", "--spectators", "3", "--rate", "200", "--duration", "500ms", "--json")
	var result load.Result
	s.OK(json.Unmarshal([]byte(output), &result))
	if result.Moves == 0 || result.ToOpponent.P50 == 0 {
		t.Errorf("got %+v, want moves and their times", result)
	}
	harness.Equal(t, s.Metric("tttd_moves_total"), float64(result.Moves))

	limited := harness.StartServer(t, func(c *app.Config) { c.Limits.Frames = harness.AllowOnly(3) })
	harness.Contains(t, harness.RunFails(t, nil, "bench", "--url", limited.URL, "--rooms", "1"), "--no-rate-limits")
}

func TestTheHostTokenIsMadeOnceAndKeptOutOfLogs(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	harness.Contains(t, harness.RunFails(t, nil, "host-link", "--data", data), "--data")
	p := harness.StartProcess(t, "--data", data)
	root, token, _ := strings.Cut(strings.TrimSpace(harness.RunSucceeds(t, nil, "host-link", "--data", data)), "/host#")
	harness.Equal(t, root, p.URL)
	harness.Contains(t, p.Logs(), "tttd host-link")
	harness.NotContains(t, p.Logs(), token)
	p.Kill()
	p.Start()
	harness.Equal(t, p.OutcomeAs(token, "GET", "/api/v1/host", ""), "200")
}
