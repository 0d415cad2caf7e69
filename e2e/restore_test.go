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
	"tttd/protocol"
)

func (s site) database() string { return datadir.DatabasePath(s.bed.config.DataDir) }

func TestACopyOverADatabaseIsRefusedAndRestoreBringsItBack(t *testing.T) {
	t.Parallel()
	for name, backUp := range map[string]func(s site, backup string){
		"a backup": func(s site, backup string) { s.ok(store.Backup(s.Context(), s.database(), backup)) },
		"a plain copy of a stopped server's": func(s site, backup string) {
			s.stopServer()
			s.ok(os.WriteFile(backup, must(os.ReadFile(s.database())), 0o600))
			s.startServer()
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBed(t, func(s site) {
				backup, earlier := filepath.Join(s.TempDir(), "backup.db"), s.room(protocol.Options{})
				backUp(s, backup)
				s.pass(time.Minute)
				later := s.room(protocol.Options{})
				s.ok(os.WriteFile(s.database(), must(os.ReadFile(backup)), 0o600))
				equal(s, s.request("POST", "/api/v1/rooms", "").outcome(), "503 unavailable")

				s.crash()
				_, checking := app.CheckFile(s.Context(), s.database())
				_, starting := app.Start(s.Context(), s.bed.config)
				for _, err := range []error{checking, starting, store.Backup(s.Context(), s.database(), backup+"2")} {
					contains(s, fmt.Sprint(err), "run tttd restore")
				}

				must(datadir.Restore(s.Context(), backup, s.bed.config.DataDir))
				s.startServer()
				equal(s, s.get("/api/v1/rooms/"+earlier).status, 200)
				equal(s, s.get("/api/v1/rooms/"+later).status, 404)
			})
		})
	}
}

func TestRestoreKeepsTheOldDatabaseWholeAndTakesNoBadBackup(t *testing.T) {
	t.Parallel()
	dir, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	p := startProcess(t, "--data", dir)
	succeeds(t, nil, "backup", "--data", dir, backup)
	p.room(protocol.Options{})
	contains(t, fails(t, nil, "restore", backup, "--data", dir), "another tttd is using")
	p.kill()
	token := string(must(os.ReadFile(filepath.Join(dir, "host-token"))))

	sound := must(os.ReadFile(backup))
	p.ok(os.WriteFile(backup, sound[:len(sound)/2], 0o600))
	contains(t, fails(t, nil, "restore", backup, "--data", dir), "nothing was restored")
	contains(t, succeeds(t, nil, "check", dir), "rooms: 1,")

	p.ok(os.WriteFile(backup, sound, 0o600))
	flawed := filepath.Join(t.TempDir(), "flawed.db")
	succeeds(t, nil, "backup", "--data", dir, flawed)
	alter(t, flawed, `UPDATE rooms SET record = '{'`)
	contains(t, fails(t, nil, "restore", flawed, "--data", dir), "add --even-unreadable")
	succeeds(t, nil, "restore", flawed, "--data", t.TempDir(), "--even-unreadable")

	aside := regexp.MustCompile(`is in (\S+)\.`).FindStringSubmatch(succeeds(t, nil, "restore", backup, "--data", dir))[1]
	contains(t, succeeds(t, nil, "check", dir), "rooms: 0,")
	contains(t, succeeds(t, nil, "check", aside), "rooms: 1,")
	equal(t, string(must(os.ReadFile(filepath.Join(dir, "host-token")))), token)
	succeeds(t, nil, "restore", backup, "--data", filepath.Join(dir, "on", "a new machine"))
}
