package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/store"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestACopyOverADatabaseIsRefusedAndRestoreBringsItBack(t *testing.T) {
	t.Parallel()
	for name, backUp := range map[string]func(s harness.Server, backup string){
		"a backup": func(s harness.Server, backup string) { s.OK(store.Backup(s.Context(), s.DatabasePath(), backup)) },
		"a plain copy of a stopped server's": func(s harness.Server, backup string) {
			s.Stop()
			s.OK(os.WriteFile(backup, harness.Must(os.ReadFile(s.DatabasePath())), 0o600))
			s.Start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			harness.OnFakeTime(t, func(s harness.Server) {
				backup, earlier := filepath.Join(s.TempDir(), "backup.db"), s.CreateRoom(protocol.Options{})
				backUp(s, backup)
				s.Advance(time.Minute)
				later := s.CreateRoom(protocol.Options{})
				s.OK(os.WriteFile(s.DatabasePath(), harness.Must(os.ReadFile(backup)), 0o600))
				harness.Equal(s, s.Request("POST", "/api/v1/rooms", "").Outcome(), "503 unavailable")

				s.Crash()
				_, checking := app.CheckFile(s.Context(), s.DatabasePath())
				_, starting := app.Start(s.Context(), s.Config())
				for _, err := range []error{checking, starting, store.Backup(s.Context(), s.DatabasePath(), backup+"2")} {
					harness.Contains(s, fmt.Sprint(err), "run tttd restore")
				}

				harness.Must(datadir.Restore(s.Context(), backup, s.Config().DataDir))
				s.Start()
				harness.Equal(s, s.Get("/api/v1/rooms/"+earlier).Status, 200)
				harness.Equal(s, s.Get("/api/v1/rooms/"+later).Status, 404)
			})
		})
	}
}

func TestRestoreKeepsTheOldDatabaseWholeAndTakesNoBadBackup(t *testing.T) {
	t.Parallel()
	dir, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	p := harness.StartProcess(t, "--data", dir)
	harness.RunSucceeds(t, nil, "backup", "--data", dir, backup)
	p.CreateRoom(protocol.Options{})
	harness.Contains(t, harness.RunFails(t, nil, "restore", backup, "--data", dir), "another tttd is using")
	p.Kill()
	token := string(harness.Must(os.ReadFile(filepath.Join(dir, "host-token"))))

	sound := harness.Must(os.ReadFile(backup))
	p.OK(os.WriteFile(backup, sound[:len(sound)/2], 0o600))
	harness.Contains(t, harness.RunFails(t, nil, "restore", backup, "--data", dir), "nothing was restored")
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", dir), "rooms: 1,")

	p.OK(os.WriteFile(backup, sound, 0o600))
	flawed := filepath.Join(t.TempDir(), "flawed.db")
	harness.RunSucceeds(t, nil, "backup", "--data", dir, flawed)
	alter(t, flawed, `UPDATE rooms SET record = '{'`)
	harness.Contains(t, harness.RunFails(t, nil, "restore", flawed, "--data", dir), "add --even-unreadable")
	harness.RunSucceeds(t, nil, "restore", flawed, "--data", t.TempDir(), "--even-unreadable")

	aside := regexp.MustCompile(`is in (\S+)\.`).FindStringSubmatch(harness.RunSucceeds(t, nil, "restore", backup, "--data", dir))[1]
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", dir), "rooms: 0,")
	harness.Contains(t, harness.RunSucceeds(t, nil, "check", aside), "rooms: 1,")
	harness.Equal(t, string(harness.Must(os.ReadFile(filepath.Join(dir, "host-token")))), token)
	harness.RunSucceeds(t, nil, "restore", backup, "--data", filepath.Join(dir, "on", "a new machine"))
}

func TestABackupOfARunningServerOpens(t *testing.T) {
	t.Parallel()
	data, restored := t.TempDir(), t.TempDir()
	p := harness.StartProcess(t, "--data", data)
	code := p.CreateRoom(protocol.Options{})
	ana, bo := p.JoinPair(code)
	p.Play(ana, bo, 4, 0)
	harness.RunSucceeds(t, []string{"TTTD_DATA=" + data}, "backup", datadir.DatabasePath(restored))
	p.Play(ana, bo, 8)
	harness.Contains(t, harness.RunFails(t, nil, "backup", "--data", data, datadir.DatabasePath(restored)), "exists")

	harness.Equal(t, harness.StartProcess(t, "--data", restored).Watch(code).State().Board, "X...O....")
}
