//go:build unix

package e2e

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

// Each file of testdata/evenings was stored by the release of format 6. It has the evening "Last
// week", which Bo won, and "Tonight", which has got to the step in the file's name. Both skipped
// their arenas.
func TestEveningsOfFormat6OpenAsEveningsAndGoOn(t *testing.T) {
	t.Parallel()
	for _, step := range []protocol.Step{protocol.StepLearn, protocol.StepPlayOff, protocol.StepCrowd} {
		stored := func(t *testing.T) (dir string) {
			dir = t.TempDir()
			harness.Server{TB: t}.OK(os.WriteFile(datadir.DatabasePath(dir), unpack("testdata/evenings/format6-"+string(step)+".db.gz"), 0o600))
			// An open tournament and an unplayed room expire, so they are made to look as if they
			// were left just now.
			alter(t, datadir.DatabasePath(dir), fmt.Sprintf(`UPDATE rooms SET updated_ms = %[1]d;
				UPDATE tournaments SET updated_ms = %[1]d WHERE head LIKE '%%Tonight%%'`, time.Now().UnixMilli()))
			return dir
		}
		t.Run(string(step)+" on SQLite", func(t *testing.T) {
			dir := stored(t)
			checkOldEvenings(harness.StartServer(t, func(c *app.Config) { c.DataDir = dir }), step)
		})
		t.Run(string(step)+" on PostgreSQL", func(t *testing.T) {
			url := postgresWith(t, releaseOfFormat6)
			addTournaments(datadir.DatabasePath(stored(t)), url)
			checkOldEvenings(harness.StartServer(t, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url }), step)
		})
	}
}

// addTournaments copies rows between two databases of format 6.
func addTournaments(sqlitePath, postgresURL string) {
	from, to := harness.Must(sql.Open("sqlite", sqlitePath)), harness.Must(sql.Open("pgx", postgresURL))
	defer from.Close()
	defer to.Close()
	harness.Must(to.Exec(`DELETE FROM settings WHERE name = 'wall'`))
	for _, table := range []string{"players", "rooms", "games", "tournaments", "matches", "entries", "settings"} {
		rows := harness.Must(from.Query(`SELECT * FROM ` + table))
		columns := harness.Must(rows.Columns())
		for rows.Next() {
			values, targets, row := make([]*string, len(columns)), make([]any, len(columns)), map[string]*string{}
			for i := range values {
				targets[i] = &values[i]
			}
			harness.Must(0, rows.Scan(targets...))
			for i, column := range columns {
				row[column] = values[i]
			}
			harness.Must(to.Exec(`INSERT INTO `+table+` SELECT * FROM json_populate_record(NULL::`+table+`, $1) ON CONFLICT DO NOTHING`, string(protocol.Encode(row))))
		}
		harness.Must(0, errors.Join(rows.Err(), rows.Close()))
	}
}

func checkOldEvenings(s harness.Server, step protocol.Step) {
	guests := map[string]client.Client{}
	for _, name := range []string{"Ana", "Bo", "Cy"} {
		guests[name] = s.Redirect(client.Client{Token: name + strings.Repeat("-", 22-len(name))})
	}
	var own []screen.EveningRow
	harness.FollowScreen(s.DialScreen("me", "lists", guests["Ana"].Token), func(f screen.MeScreen) bool {
		own = cmp.Or(f.Own, new(screen.OwnThings)).Evenings
		return len(own) == 2
	})
	tonight, lastWeek := evening{hostsTournament(s, own[0].Evening), guests}, evening{hostsTournament(s, own[1].Evening), guests}
	was, is := lastWeek.now(), tonight.now()
	harness.Equal(s, fmt.Sprint(was.Name, " ", was.Step, " ", was.Podium[0].Name, " ", lastWeek.cardOf("Bo").Feat), "Last week over Bo champion")
	harness.Equal(s, fmt.Sprint(is.Name, " ", is.Step, " ", is.Announcement), fmt.Sprint("Tonight ", step, " Welcome"))
	s.Eventually("last week counts in the first season", func() bool { return strings.Contains(seasonText(s, ""), "Bo #1 ") })

	s.Eventually("the evening can go on", func() bool { return !waitForRemote(s, func(screen.RemoteScreen) bool { return true }).IsPending })
	if step == protocol.StepLearn {
		tonight.goTo(protocol.StepPlayOff)
	}
	if step != protocol.StepCrowd {
		tonight.winAll(tonight.playOff(), "Bo", "Ana")
		tonight.goTo(protocol.StepCrowd)
	}
	harness.Equal(s, len(s.Join(guests["Bo"], tonight.now().CrowdRoom).Welcome().Marks), 1)
	harness.Equal(s, tonight.goTo(protocol.StepOver).Champion, harness.PlayerID(guests["Bo"]))
	harness.Matches(s, seasonText(s, ""), `^Season 1: Ana #\d 2\d in 2, Bo #1 2\d in 2, Cy #\d 2\d in 2$`)
}
