package e2e

import (
	"database/sql"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

func (s site) rowsIn(table string) (n int) {
	db := must(sql.Open("sqlite", "file:"+datadir.DatabasePath(s.bed.config.DataDir)+"?mode=ro"))
	defer db.Close()
	s.ok(db.QueryRow(`SELECT count(*) FROM ` + table).Scan(&n))
	return n
}

// untilRefused returns how often something succeeds before it is rate limited.
func (s site) untilRefused(atMost int, try func() protocol.Code) int {
	s.Helper()
	for n := range atMost {
		switch code := try(); code {
		case "":
		case protocol.CodeRateLimited:
			return n
		default:
			s.Fatalf("try %d got %s", n+1, code)
		}
	}
	s.Fatalf("it succeeded %d times, want a limit", atMost)
	return 0
}

func (a answer) code() protocol.Code {
	if a.status < 300 {
		return ""
	}
	return decode[protocol.Error](answer{body: a.body}).Code
}

func TestAGuestsBotsStopPlayingEachOtherAndGoWithTheirTournament(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: (24 * time.Hour).Milliseconds()}, "Ana")
		for range 2 {
			e.manage("POST", "/bots", `{"level":"easy"}`)
		}
		e.begin()
		s.pass(10 * time.Minute)
		s.restart()
		s.pass(time.Minute)
		equal(s, s.rowsIn("games"), 50)
		contains(s, s.bed.log.String(), "a tournament has started")
		equal(s, s.metric("tttd_tournaments"), 1)

		for _, ana := range e.entrants {
			var call *protocol.Call
			follow(s.personal(ana), func(me *protocol.Me) bool { call = me.Call; return call != nil })
			hers := s.join(ana, call.Room)
			turn := s.wait(hers, func(state protocol.State) bool { return state.Turn == hers.Welcome().Marks[0] })
			s.ok(hers.Do(patient(s), turn.Move(turn.Legal[0])))
		}
		equal(s, s.as(e.organiser.Token, "DELETE", e.path, ""), "204")
		equal(s, s.rowsIn("games"), 1)
	})
}

func TestAnAddressEntersOnlySoManyBots(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		enter := func(at site, token string, e event) protocol.Code {
			return at.ask(token, "POST", "tournaments/"+e.code+"/bots", "").code()
		}
		arena := s.organise(protocol.TournamentOptions{Format: protocol.Arena})
		equal(s, s.untilRefused(100, func() protocol.Code { return enter(s, arena.organiser.Token, arena) }), 60)
		equal(s, enter(s, hostToken, arena), "")
		contains(s, s.bed.log.String(), "an address has reached a limit")

		long := s.organise(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 100})
		equal(s, s.untilRefused(100, func() protocol.Code { return enter(s.elsewhere(), long.organiser.Token, long) }), 8)
	})
}

func TestEveryWayToStoreANameOrATournamentHasALimit(t *testing.T) {
	t.Parallel()
	few := limit.Rate{PerSecond: 0.0001, Burst: 5}
	for name, prepare := range map[string]func(s site) func() protocol.Code{
		"entries": func(s site) func() protocol.Code {
			e := s.elsewhere().organise(protocol.TournamentOptions{})
			return func() protocol.Code {
				return s.ask(protocol.NewToken(), "POST", "tournaments/"+e.code+"/players", "").code()
			}
		},
		"tournaments": func(s site) func() protocol.Code {
			return func() protocol.Code { return s.ask(protocol.NewToken(), "POST", "tournaments", "").code() }
		},
		"seats": func(s site) func() protocol.Code {
			return func() protocol.Code {
				conn, err := s.person("Ana").Join(patient(s), s.room(protocol.Options{}), client.JoinOptions{})
				if err == nil {
					conn.Close()
				}
				return protocol.CodeOf(err)
			}
		},
		"seats taken by watchers": func(s site) func() protocol.Code {
			return func() protocol.Code {
				return protocol.CodeOf(s.watch(s.room(protocol.Options{})).Do(patient(s), protocol.Command{Type: protocol.CommandSit}))
			}
		},
		"renames": func(s site) func() protocol.Code {
			conn := s.watch(s.room(protocol.Options{}))
			return func() protocol.Code {
				return protocol.CodeOf(conn.Do(patient(s), protocol.Command{Type: protocol.CommandRename, Name: protocol.NewShortCode()}))
			}
		},
		"devices": func(s site) func() protocol.Code {
			code := s.elsewhere().code(protocol.NewToken(), "me/recovery").Code
			return func() protocol.Code { return s.adopt(s.person(""), code).code() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBed(t, func(s site) { equal(s, s.untilRefused(20, prepare(s)), 5) },
				func(c *app.Config) {
					c.Limits.Newcomers, c.Limits.PlayerChanges, c.Limits.NewTournaments = few, few, few
				})
		})
	}
}

func TestAnErasureLeavesNoRowForEver(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		s.succeed(protocol.NewToken(), "DELETE", "me", "")
		equal(s, s.rowsIn("players"), 0)

		known := protocol.NewToken()
		s.succeed(known, "PATCH", "me", `{"name":"Ana"}`)
		s.succeed(known, "DELETE", "me", "")
		equal(s, s.rowsIn("players"), 1)
		s.stopServer()
		time.Sleep(31 * 24 * time.Hour)
		s.startServer()
		s.pass(time.Second)
		equal(s, s.rowsIn("players"), 0)
	})
}
