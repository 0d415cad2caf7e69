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
	"tttd/internal/testkit/harness"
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

func closedLid(processes ...*harness.Process) outage {
	signal := func(signal syscall.Signal) func() {
		return func() {
			for _, p := range processes {
				p.OK(p.Cmd.Process.Signal(signal))
			}
		}
	}
	return outage{signal(syscall.SIGSTOP), signal(syscall.SIGCONT)}
}

// fullDisk is an outage in which a limit on file size makes the kernel fail the server's writes, as
// a full disk does. The limit needs no root.
func fullDisk(p *harness.Process) outage {
	limitFiles := func(size uint64) func() {
		return func() {
			p.OK(unix.Prlimit(p.Cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
		}
	}
	return outage{limitFiles(1), limitFiles(unix.RLIM_INFINITY)}
}

// A hosted PostgreSQL turns read-only when its disk is full.
func fullDatabase(c *harness.Cluster) outage {
	db := harness.Must(sql.Open("pgx", c.DatabaseURL))
	c.Cleanup(func() { db.Close() })
	readOnly := func(setting string) func() {
		return func() {
			harness.Must(db.Exec(`ALTER SYSTEM SET default_transaction_read_only = ` + setting))
			harness.Must(db.Exec(`SELECT pg_reload_conf()`))
			c.Eventually("PostgreSQL has read its settings", func() bool {
				var now string
				return db.QueryRow(`SHOW default_transaction_read_only`).Scan(&now) == nil && now == setting
			})
		}
	}
	return outage{readOnly("on"), readOnly("off")}
}

// inEveryOutage runs a test once for each kind of outage, at the server that the outage hits. In a
// cluster, that server is not the node that directs tournaments.
func inEveryOutage(t *testing.T, test func(harness.Server, outage)) {
	t.Parallel()
	for name, prepare := range map[string]func(*testing.T) (harness.Server, outage){
		"a closed lid": func(t *testing.T) (harness.Server, outage) {
			p := harness.StartProcess(t, "--data", t.TempDir())
			return p.Server, closedLid(p)
		},
		"a full disk": func(t *testing.T) (harness.Server, outage) {
			p := harness.StartProcess(t, "--data", t.TempDir())
			return p.Server, fullDisk(p)
		},
		"one paused node": func(t *testing.T) (harness.Server, outage) {
			c := harness.StartCluster(t, 2)
			return c.Nodes[1].Server, closedLid(c.Nodes[1])
		},
		"a paused cluster": func(t *testing.T) (harness.Server, outage) {
			c := harness.StartCluster(t, 2)
			return c.Nodes[1].Server, closedLid(c.Nodes...)
		},
		"a full database": func(t *testing.T) (harness.Server, outage) {
			c := harness.StartClusterOn(t, pgtest.Start(t).URL, harness.Binary(), 2)
			return c.Nodes[1].Server, fullDatabase(c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(prepare(t))
		})
	}
}

func TestSystemAnOutageIsChargedToNoClock(t *testing.T) {
	inEveryOutage(t, func(s harness.Server, o outage) {
		begin := func(clock time.Duration) (code string, bo client.Client) {
			code = s.CreateRoom(protocol.Options{Rated: true, Clock: &protocol.TimeControl{InitialMS: clock.Milliseconds()}})
			ana, bo := s.Join(s.NewClient("Ana"), code), s.NewClient("Bo")
			s.Play(ana, s.Join(bo, code), 4, 0, 8)
			return code, bo
		}
		timeLeft := func(code string) time.Duration {
			return time.Duration(harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+code)).Clock.X) * time.Millisecond
		}
		slowGame, _ := begin(time.Hour)
		s.Eventually("Bo has thought for a second", func() bool { return timeLeft(slowGame) < time.Hour-time.Second })
		fastGame, bo := begin(shortTime)
		before := timeLeft(slowGame)

		var trying sync.WaitGroup
		var state protocol.State
		var err error
		o.begin()
		trying.Go(func() {
			movedOrLost := func(s protocol.State) bool { return s.Ply > 3 || harness.GameOver(s) }
			state, err = bo.Play(harness.Context(s), fastGame, client.PlayOptions{Strategy: harness.FirstLegal.Strategy, Until: movedOrLost})
		})
		time.Sleep(outageLength)
		o.end()
		trying.Wait()

		s.OK(err)
		if state.Result != nil {
			s.Errorf("the game ended with %+v, want it to go on", *state.Result)
		}
		if after := timeLeft(slowGame); after > before || after <= before-outageLength {
			s.Errorf("a clock went from %v to %v over an outage of %v, want it as it was", before, after, outageLength)
		}
	})
}

func TestSystemAnOutageMakesNobodyANoShow(t *testing.T) {
	inEveryOutage(t, func(s harness.Server, o outage) {
		options := protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 1, NoShowMS: shortTime.Milliseconds()}
		tour := s.CreateTournament(options, "A", "B", "C", "D", "E", "F", "G", "H")
		matches := tour.Begin().Matches
		for _, m := range matches {
			tour.Join(tour.Entrants[m.Players[0]], *m.Room)
		}
		tour.Until(func(t protocol.Tournament) bool {
			return !slices.ContainsFunc(t.Matches, func(m protocol.Match) bool { return len(m.Absent) == 2 })
		})

		var trying sync.WaitGroup
		o.begin()
		for _, m := range matches {
			for _, player := range m.Players {
				trying.Go(func() {
					bothPlayed := func(s protocol.State) bool { return harness.GameOver(s) && (s.Game == 2 || s.Ply == 0) }
					tour.Entrants[player].Play(harness.Context(s), *m.Room, client.PlayOptions{Strategy: harness.FirstLegal.Strategy, Until: bothPlayed})
				})
			}
		}
		time.Sleep(outageLength)
		o.end()
		trying.Wait()

		for _, m := range tour.Until(harness.TournamentOver).Matches {
			harness.Equal(s, m.Decided, protocol.DecidedByGames)
		}
	})
}

func TestSystemAFlagStillFallsAfterAnOutage(t *testing.T) {
	t.Parallel()
	p := harness.StartProcess(t, "--data", t.TempDir())
	code := p.CreateRoom(protocol.Options{Clock: &protocol.TimeControl{InitialMS: shortTime.Milliseconds()}})
	ana, bo := p.JoinPair(code)
	p.Play(ana, bo, 4)
	closedLid(p).happen()
	harness.Equal(t, p.Wait(p.Watch(code), harness.GameOver).Result.Reason, protocol.ReasonTimeout)
}
