//go:build unix

package e2e

import (
	"database/sql"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"tttd/protocol"
)

// formatOneCommit is the release whose storage format is 1.
const formatOneCommit = "cb535dff8101b7c061baf97fe3c2f2c571d459ff"

var buildFormatOne = sync.OnceValue(func() string {
	source, path := filepath.Join(scratchDir, "format-1"), filepath.Join(scratchDir, "tttd-format-1")
	script := `mkdir "$1" && git -C .. archive "$2" | tar -x -C "$1" && go build -C "$1" -o "$3" ./cmd/tttd`
	if output, err := exec.Command("sh", "-c", script, "sh", source, formatOneCommit, path).CombinedOutput(); err != nil {
		panic(err.Error() + ": " + string(output))
	}
	return path
})

func formatOneBinary(t *testing.T) string {
	if exec.Command("git", "cat-file", "-e", formatOneCommit).Run() != nil {
		t.Skip("the released program is built from git's history, which this copy lacks")
	}
	return buildFormatOne()
}

// inMidRound leaves a Swiss in round 2, with one match over, one in its second game, one waiting and a bye.
func inMidRound(s site) (e event, before string) {
	e = s.organise(protocol.TournamentOptions{Format: protocol.Swiss, NoShowMS: aDayMS}, "A", "B", "C", "D", "E", "F", "G")
	settle := func(m protocol.Match) {
		e.manage("POST", "/matches/"+string(protocol.Encode(m.Match))+"/settle", `{"winner":"`+m.Players[0]+`"}`)
	}
	for _, m := range unfinished(e.begin()) {
		settle(m)
	}
	round := unfinished(e.until(func(t protocol.Tournament) bool { return t.Round == 2 }))
	settle(round[0])
	opener, other := e.attend(round[1])
	e.play(opener, other, 0, 3, 1, 4, 2)
	e.wait(opener, inGame(2))
	e.play(other, opener, 4)
	return e, e.get(e.path).body
}

// carriesOn plays a tournament to its end from where it stood.
func (e event) carriesOn(before string) {
	if now := e.get(e.path); !holds(decode[any](answer{body: before}), decode[any](now), nil) {
		e.Errorf("got %s\nwant all of %s", now.body, before)
	}
	var playing sync.WaitGroup
	for _, who := range e.entrants {
		who.URL = e.url
		playing.Go(func() {
			if _, err := who.PlayTournament(patient(e), e.code, firstLegal.Strategy); err != nil {
				e.Error(err)
			}
		})
	}
	playing.Wait()
	equal(e, len(e.until(over).Matches), 3*4)
}

func (p *process) stop() {
	p.ok(p.cmd.Process.Signal(syscall.SIGTERM))
	<-p.exited
}

func TestATournamentInMidRoundCarriesOnAfterAnUpgradeOnSQLite(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	old := startProgram(t, formatOneBinary(t), "--data", dir)
	e, before := inMidRound(old.site)
	old.kill()
	upgraded := startProcess(t, "--data", dir)
	e.site = upgraded.site
	e.carriesOn(before)

	upgraded.stop()
	output, _ := exec.CommandContext(patient(t), old.program, "--addr", "127.0.0.1:0", "--data", dir).CombinedOutput()
	contains(t, string(output), "written by a newer tttd")
}

func TestANewNodeBesideAReleasedOneSaysWhatToDoAndHarmsNothing(t *testing.T) {
	t.Parallel()
	c := startCluster(t, formatOneBinary(t), 2)
	running, paused := c.nodes[0], c.nodes[1]
	e, before := inMidRound(c.site)
	db := must(sql.Open("pgx", c.postgres.URL))
	defer db.Close()
	count := func(query string) (n int) {
		c.ok(db.QueryRow(query).Scan(&n))
		return n
	}

	output := fails(t, nil, "--addr", "127.0.0.1:0", "--database-url", c.postgres.URL)
	contains(t, output, "Stop every older node")
	contains(t, output, strings.TrimPrefix(paused.url, "http://"))
	equal(t, count(`SELECT max(version_id) FROM tttd_migrations`), 1)
	equal(t, e.get(e.path).body, before)
	ana, bo := c.pair(c.room(protocol.Options{}))
	c.play(ana, bo, 4, 0)

	// One old node is forgotten: it is paused throughout the upgrade, and wakes beside the new one.
	running.stop()
	c.ok(paused.cmd.Process.Signal(syscall.SIGSTOP))
	c.eventually("its lease has ended", func() bool {
		return count(`SELECT count(*) FROM nodes WHERE expires_ms > extract(epoch FROM now()) * 1000`) == 0
	})
	e.site = startProcess(t, "--database-url", c.postgres.URL, "--no-rate-limits").site
	c.ok(paused.cmd.Process.Signal(syscall.SIGCONT))
	equal(t, paused.as(e.organiser.Token, "POST", e.path+"/pause", ""), "503 unavailable")
	equal(t, paused.get("/api/v1/rooms/"+ana.State().Room).outcome(), "503 unavailable")
	e.carriesOn(before)
	equal(t, count(`SELECT count(*) FROM nodes`), 1)
}
