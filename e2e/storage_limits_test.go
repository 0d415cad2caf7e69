package e2e

import (
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// untilRefused returns how often something succeeds before it is rate limited.
func untilRefused(s harness.Server, atMost int, try func() protocol.Code) int {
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

func TestAnAddressEntersOnlySoManyBots(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		enter := func(at harness.Server, token string, tour harness.Tournament) protocol.Code {
			return at.API(token, "POST", "tournaments/"+tour.Code+"/bots", "").ErrorCode()
		}
		arena := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena})
		harness.Equal(s, untilRefused(s, 100, func() protocol.Code { return enter(s, arena.Organiser.Token, arena) }), 60)
		harness.Equal(s, enter(s, harness.HostToken, arena), "")
		harness.Contains(s, s.Logs(), "an address has reached a limit")

		long := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 100})
		harness.Equal(s, untilRefused(s, 100, func() protocol.Code { return enter(s.FromNextAddress(), long.Organiser.Token, long) }), 8)
	})
}

func TestEveryWayToStoreANameOrATournamentHasALimit(t *testing.T) {
	t.Parallel()
	few := limit.Rate{PerSecond: 0.0001, Burst: 5}
	for name, prepare := range map[string]func(s harness.Server) func() protocol.Code{
		"entries": func(s harness.Server) func() protocol.Code {
			tour := s.FromNextAddress().CreateTournament(protocol.TournamentOptions{})
			return func() protocol.Code {
				return s.API(protocol.NewToken(), "POST", "tournaments/"+tour.Code+"/players", "").ErrorCode()
			}
		},
		"tournaments": func(s harness.Server) func() protocol.Code {
			return func() protocol.Code { return s.API(protocol.NewToken(), "POST", "tournaments", "").ErrorCode() }
		},
		"seats": func(s harness.Server) func() protocol.Code {
			return func() protocol.Code {
				conn, err := s.NewClient("Ana").Join(harness.Context(s), s.CreateRoom(protocol.Options{}), client.JoinOptions{})
				if err == nil {
					conn.Close()
				}
				return protocol.CodeOf(err)
			}
		},
		"seats taken by watchers": func(s harness.Server) func() protocol.Code {
			return func() protocol.Code {
				return protocol.CodeOf(s.Watch(s.CreateRoom(protocol.Options{})).Do(harness.Context(s), protocol.Command{Type: protocol.CommandSit}))
			}
		},
		"renames": func(s harness.Server) func() protocol.Code {
			conn := s.Watch(s.CreateRoom(protocol.Options{}))
			return func() protocol.Code {
				return protocol.CodeOf(conn.Do(harness.Context(s), protocol.Command{Type: protocol.CommandRename, Name: protocol.NewShortCode()}))
			}
		},
		"devices": func(s harness.Server) func() protocol.Code {
			code := newDeviceCode(s.FromNextAddress(), protocol.NewToken(), "me/recovery").Code
			return func() protocol.Code { return adoptCode(s, s.NewClient(""), code).ErrorCode() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			harness.OnFakeTime(t, func(s harness.Server) { harness.Equal(s, untilRefused(s, 20, prepare(s)), 5) },
				func(c *app.Config) {
					c.Limits.Newcomers, c.Limits.PlayerChanges, c.Limits.NewTournaments = few, few, few
				})
		})
	}
}

func TestAGuestsBotsStopPlayingEachOtherAndGoWithTheirTournament(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: (24 * time.Hour).Milliseconds()}, "Ana")
		for range 2 {
			tour.Manage("POST", "/bots", `{"level":"easy"}`)
		}
		tour.Begin()
		s.Advance(10 * time.Minute)
		s.Restart()
		s.Advance(time.Minute)
		harness.Equal(s, s.CountRows("games"), 50)
		harness.Contains(s, s.Logs(), "a tournament has started")
		harness.Equal(s, s.Metric("tttd_tournaments"), 1)

		for _, ana := range tour.Entrants {
			var call *protocol.Call
			harness.Follow(s.DialPersonal(ana), func(me *protocol.Me) bool { call = me.Call; return call != nil })
			hers := s.Join(ana, call.Room)
			turn := s.Wait(hers, func(state protocol.State) bool { return state.Turn == hers.Welcome().Marks[0] })
			s.OK(hers.Do(harness.Context(s), turn.Move(turn.Legal[0])))
		}
		harness.Equal(s, s.OutcomeAs(tour.Organiser.Token, "DELETE", tour.Path, ""), "204")
		harness.Equal(s, s.CountRows("games"), 1)
	})
}
