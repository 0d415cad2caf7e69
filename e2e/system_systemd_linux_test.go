//go:build system

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// installUnits copies those of the docs, with the program under test and with their data under lib.
func installUnits(t *testing.T, lib string) (dir string) {
	dir = t.TempDir()
	paths := strings.NewReplacer("/usr/local/bin/tttd", harness.Binary(), "/var/lib", lib)
	for _, unit := range harness.Must(filepath.Glob("../docs/systemd/*")) {
		text := paths.Replace(string(harness.Must(os.ReadFile(unit))))
		harness.Server{TB: t}.OK(os.WriteFile(filepath.Join(dir, filepath.Base(unit)), []byte(text), 0o644))
	}
	return dir
}

func execStarts(unit string) (commands [][]string) {
	for _, line := range regexp.MustCompile(`(?m)^ExecStart=(.*)`).FindAllStringSubmatch(string(harness.Must(os.ReadFile(unit))), -1) {
		commands = append(commands, strings.Fields(line[1]))
	}
	return commands
}

func TestSystemSystemdAcceptsTheUnits(t *testing.T) {
	t.Parallel()
	units := harness.Must(filepath.Glob(filepath.Join(installUnits(t, "/var/lib"), "*")))
	harness.Equal(t, len(units), 3)
	// It only warns of a setting that it does not know, so it must also be silent about them.
	output, err := exec.Command(harness.FindProgram(t, "systemd-analyze"), append([]string{"verify"}, units...)...).CombinedOutput()
	if err != nil || strings.Contains(string(output), "tttd") {
		t.Errorf("systemd-analyze verify: %v: %s", err, output)
	}
}

func TestSystemTheNightlyBackupIsDatedAndRestores(t *testing.T) {
	t.Parallel()
	lib := t.TempDir()
	units, data, backups := installUnits(t, lib), filepath.Join(lib, "tttd"), filepath.Join(lib, "tttd-backups")
	serve := execStarts(filepath.Join(units, "tttd.service"))[0]
	p := harness.StartProgram(t, serve[0], serve[1:]...)
	code, anna := p.CreateRoom(protocol.Options{}), p.NewClient("Ana")
	ana, bo := p.Join(anna, code), p.Join(p.NewClient("Bo"), code)
	p.Play(ana, bo, 4, 0)

	stale, longAgo := filepath.Join(backups, "tttd-2020-01-01-040000.db"), time.Now().AddDate(0, 0, -40)
	p.OK(os.Mkdir(backups, 0o700))
	p.OK(os.WriteFile(stale, nil, 0o600))
	p.OK(os.Chtimes(stale, longAgo, longAgo))
	var said string
	for _, command := range execStarts(filepath.Join(units, "tttd-backup.service")) {
		said += string(harness.Must(exec.Command(command[0], command[1:]...).CombinedOutput()))
	}
	harness.Contains(t, said, "found it sound (rooms: 1,")
	kept := harness.Must(filepath.Glob(filepath.Join(backups, "*")))
	if len(kept) != 1 || kept[0] == stale || !regexp.MustCompile(`tttd-\d{4}-\d\d-\d\d-\d{6}\.db$`).MatchString(kept[0]) {
		t.Fatalf("the backups are %v, want one new one with a date", kept)
	}

	p.Play(ana, bo, 8)
	p.Kill()
	harness.RunSucceeds(t, nil, "restore", kept[0], "--data", data)
	p.Start()
	back := p.Join(anna, code)
	harness.Equal(t, back.State().Board, "X...O....")
	p.Play(back, nil, 2)
}

func TestSystemTheNightlyBackupFailsOnceTheServerKeepsItsDataElsewhere(t *testing.T) {
	t.Parallel()
	lib := t.TempDir()
	units := installUnits(t, lib)
	settingsOf := func(unit string) string {
		return regexp.MustCompile(`(?m)^EnvironmentFile=.*`).FindString(string(harness.Must(os.ReadFile(filepath.Join(units, unit)))))
	}
	harness.Equal(t, settingsOf("tttd-backup.service"), settingsOf("tttd.service"))
	harness.StartProcess(t, "--data", filepath.Join(lib, "tttd")).Kill()
	backup := execStarts(filepath.Join(units, "tttd-backup.service"))[0][1:]
	harness.Contains(t, harness.RunFails(t, []string{"TTTD_DATABASE_URL=postgres://db/tttd"}, backup...), "pg_dump")
	harness.Contains(t, harness.RunFails(t, []string{"TTTD_EPHEMERAL=true"}, backup...), "keeps nothing")
}
