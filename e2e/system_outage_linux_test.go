//go:build system

package e2e

import (
	"database/sql"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"tttd/client"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// Each outage outlasts the clocks and the no-show times of its test.
const shortTime, outageLength = 5 * time.Second, 7 * time.Second

// An outage can be started and ended at will.
type outage struct{ begin, end func() }

func (o outage) happen() {
	o.begin()
	time.Sleep(outageLength)
	o.end()
}

func closedLid(processes ...*process) outage {
	signal := func(signal syscall.Signal) func() {
		return func() {
			for _, p := range processes {
				p.ok(p.cmd.Process.Signal(signal))
			}
		}
	}
	return outage{signal(syscall.SIGSTOP), signal(syscall.SIGCONT)}
}

// A limit on file size makes the kernel fail the server's writes, as a full disk does, and needs no root.
func fullDisk(p *process) outage {
	limitFiles := func(size uint64) func() {
		return func() {
			p.ok(unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
		}
	}
	return outage{limitFiles(1), limitFiles(unix.RLIM_INFINITY)}
}

// A hosted PostgreSQL turns read-only when its disk is full.
func fullDatabase(c *cluster) outage {
	db := must(sql.Open("pgx", c.database))
	c.Cleanup(func() { db.Close() })
	readOnly := func(setting string) func() {
		return func() {
			must(db.Exec(`ALTER SYSTEM SET default_transaction_read_only = ` + setting))
			must(db.Exec(`SELECT pg_reload_conf()`))
			c.eventually("PostgreSQL has read its settings", func() bool {
				var now string
				return db.QueryRow(`SHOW default_transaction_read_only`).Scan(&now) == nil && now == setting
			})
		}
	}
	return outage{readOnly("on"), readOnly("off")}
}

// inEveryOutage runs a test at the server that is hit. In a cluster, that is not the one that directs tournaments.
func inEveryOutage(t *testing.T, test func(site, outage)) {
	t.Parallel()
	for name, prepare := range map[string]func(*testing.T) (site, outage){
		"a closed lid": func(t *testing.T) (site, outage) {
			p := startProcess(t, "--data", t.TempDir())
			return p.site, closedLid(p)
		},
		"a full disk": func(t *testing.T) (site, outage) {
			p := startProcess(t, "--data", t.TempDir())
			return p.site, fullDisk(p)
		},
		"one paused node": func(t *testing.T) (site, outage) {
			c := startCluster(t, 2)
			return c.nodes[1].site, closedLid(c.nodes[1])
		},
		"a paused cluster": func(t *testing.T) (site, outage) {
			c := startCluster(t, 2)
			return c.nodes[1].site, closedLid(c.nodes...)
		},
		"a full database": func(t *testing.T) (site, outage) {
			c := startClusterOn(t, pgtest.Start(t).URL, binary(), 2)
			return c.nodes[1].site, fullDatabase(c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(prepare(t))
		})
	}
}

func TestSystemAnOutageIsChargedToNoClock(t *testing.T) {
	inEveryOutage(t, func(s site, o outage) {
		begin := func(clock time.Duration) (code string, bo client.Client) {
			code = s.room(protocol.Options{Rated: true, Clock: &protocol.TimeControl{InitialMS: clock.Milliseconds()}})
			ana, bo := s.join(s.person("Ana"), code), s.person("Bo")
			s.play(ana, s.join(bo, code), 4, 0, 8)
			return code, bo
		}
		timeLeft := func(code string) time.Duration {
			return time.Duration(decode[protocol.State](s.get("/api/v1/rooms/"+code)).Clock.X) * time.Millisecond
		}
		slowGame, _ := begin(time.Hour)
		s.eventually("Bo has thought for a second", func() bool { return timeLeft(slowGame) < time.Hour-time.Second })
		fastGame, bo := begin(shortTime)
		before := timeLeft(slowGame)

		var trying sync.WaitGroup
		var state protocol.State
		var err error
		o.begin()
		trying.Go(func() {
			movedOrLost := func(s protocol.State) bool { return s.Ply > 3 || finished(s) }
			state, err = bo.Play(patient(s), fastGame, client.PlayOptions{Strategy: firstLegal.Strategy, Until: movedOrLost})
		})
		time.Sleep(outageLength)
		o.end()
		trying.Wait()

		s.ok(err)
		if state.Result != nil {
			s.Errorf("the game ended with %+v, want it to go on", *state.Result)
		}
		if after := timeLeft(slowGame); after > before || after <= before-outageLength {
			s.Errorf("a clock went from %v to %v over an outage of %v, want it as it was", before, after, outageLength)
		}
	})
}

func TestSystemAnOutageMakesNobodyANoShow(t *testing.T) {
	inEveryOutage(t, func(s site, o outage) {
		options := protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 1, NoShowMS: shortTime.Milliseconds()}
		e := s.organise(options, "A", "B", "C", "D", "E", "F", "G", "H")
		matches := e.begin().Matches
		for _, m := range matches {
			e.join(e.entrants[m.Players[0]], *m.Room)
		}
		e.until(func(t protocol.Tournament) bool {
			return !slices.ContainsFunc(t.Matches, func(m protocol.Match) bool { return len(m.Absent) == 2 })
		})

		var trying sync.WaitGroup
		o.begin()
		for _, m := range matches {
			for _, player := range m.Players {
				trying.Go(func() {
					bothPlayed := func(s protocol.State) bool { return finished(s) && (s.Game == 2 || s.Ply == 0) }
					e.entrants[player].Play(patient(s), *m.Room, client.PlayOptions{Strategy: firstLegal.Strategy, Until: bothPlayed})
				})
			}
		}
		time.Sleep(outageLength)
		o.end()
		trying.Wait()

		for _, m := range e.until(over).Matches {
			equal(s, m.Decided, protocol.DecidedByGames)
		}
	})
}

func TestSystemAFlagStillFallsAfterAnOutage(t *testing.T) {
	t.Parallel()
	p := startProcess(t, "--data", t.TempDir())
	code := p.room(protocol.Options{Clock: &protocol.TimeControl{InitialMS: shortTime.Milliseconds()}})
	ana, bo := p.pair(code)
	p.play(ana, bo, 4)
	closedLid(p).happen()
	equal(t, p.wait(p.watch(code), finished).Result.Reason, protocol.ReasonTimeout)
}
