package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

func beginRehearsal(s harness.Server) evening {
	s.Helper()
	harness.Equal(s, onOwnRoute(s, harness.HostToken, "POST", "rehearsals", `{"duration_ms":30000}`).Status, 204)
	p := evening{Tournament: hostsTournament(s, "")}
	waitForRemote(s, func(f screen.RemoteScreen) bool {
		if f.Evening != nil && f.Evening.Rehearsal {
			p.Tournament = hostsTournament(s, f.Evening.Evening)
		}
		return p.Code != ""
	})
	return p
}

// whatPeopleSee returns every list in which a rehearsal could leave something.
func whatPeopleSee(s harness.Server, guest client.Client) (seen string) {
	for _, path := range []string{"tournaments", "lobby", "leaderboard", "host", "players?name="} {
		seen += s.MustAPI(harness.HostToken, "GET", path, "").Body
	}
	for _, path := range []string{"me/rivals", "me/games", "me/rooms", "me/calls"} {
		seen += s.MustAPI(guest.Token, "GET", path, "").Body
	}
	return seen
}

func countRows(s harness.Server) (counts string) {
	for _, table := range strings.Fields("rooms games players entries evenings rivals ratings") {
		counts += fmt.Sprint(table, " ", s.CountRows(table), ", ")
	}
	return counts
}

func isMadeUpAndAway(one protocol.Candidate) bool {
	return protocol.IsMadeUp(one.Player) && !one.Present
}

func TestARehearsalLeavesNoTraceAtWhicheverStepItEnds(t *testing.T) {
	steps := []protocol.Step{protocol.StepGather, protocol.StepArena, protocol.StepPlayOff, protocol.StepCrowd}
	for last, lastStep := range steps {
		t.Run(string(lastStep), func(t *testing.T) {
			t.Parallel()
			harness.OnFakeTime(t, func(s harness.Server) {
				earlier := beginEvening(s, `{"name":"Last week"}`, "Ana", "Bo")
				earlier.playArena("Ana", "Bo")
				earlier.goTo(protocol.StepOver)
				ana := earlier.guests["Ana"]
				s.Advance(5 * time.Minute)
				seen, rows := whatPeopleSee(s, ana), countRows(s)

				p := beginRehearsal(s)
				harness.Must(ana.Enter(s.Context(), p.Code))
				go ana.PlayTournament(s.Context(), p.Code, func(state protocol.State) int { return state.Legal[0] })
				s.Advance(90 * time.Second)
				guests := waitForRemote(s, func(f screen.RemoteScreen) bool { return f.KnowGame == 20 && f.Absent == 0 })
				harness.Equal(s, guests.Now.Entrants, 21)
				everyone := p.Until(anyTime).Standings
				madeUp := slices.IndexFunc(everyone, func(row protocol.Standing) bool { return protocol.IsMadeUp(row.Player) })
				s.MustAPI(harness.HostToken, "PATCH", "players/"+everyone[madeUp].Player, `{"removed":true}`)
				for _, step := range steps[1 : last+1] {
					s.Advance(time.Minute)
					if step == protocol.StepPlayOff {
						s.Advance(time.Minute)
						s.Restart()
						waitForRemote(s, func(f screen.RemoteScreen) bool {
							return len(f.Candidates) > 0 && !slices.ContainsFunc(f.Candidates, isMadeUpAndAway)
						})
					}
					for step == protocol.StepCrowd && !harness.TournamentOver(p.playOff().Until(anyTime)) {
						s.Advance(time.Minute)
					}
					p.goTo(step)
					s.Advance(25 * time.Second)
				}
				if last > 0 {
					harness.NotEqual(s, whatPeopleSee(s, ana), seen)
					harness.NotEqual(s, countRows(s), rows)
				}

				harness.Equal(s, p.goTo(protocol.StepOver).Step, protocol.StepOver)
				s.Advance(time.Minute)
				harness.Equal(s, whatPeopleSee(s, ana), seen)
				harness.Equal(s, countRows(s), rows)
				harness.Equal(s, s.Metric("tttd_connections"), 0)
				waitForRemote(s, func(f screen.RemoteScreen) bool { return f.Evening != nil && f.Evening.Evening == earlier.Code })
			})
		})
	}
}

func TestARealEveningEndsARehearsalAndIsNeverTakenForOne(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		harness.Equal(d, onOwnRoute(d.Server, protocol.NewToken(), "POST", "rehearsals", `{}`).Outcome(), "403 forbidden")
		rehearsal := beginRehearsal(d.Server)
		harness.Equal(d, beginRehearsal(d.Server).Code, rehearsal.Code)
		rehearsal.Until(func(t protocol.Tournament) bool { return len(t.Standings) > 0 })

		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		harness.Equal(d, p.now().Rehearsal, false)
		harness.Equal(d, d.Get("/api/v1/evenings/"+rehearsal.Code).Status, 404)
		harness.Equal(d, onOwnRoute(d.Server, harness.HostToken, "POST", "rehearsals", `{}`).ErrorReason(), "evening_is_on")
		p.goTo(protocol.StepArena)
		harness.Equal(d, onOwnRoute(d.Server, harness.HostToken, "POST", "evenings/"+p.Code+"/rehearsal", "").ErrorReason(), "evening_is_on")
	})
}

func TestDeletingARehearsalsArenaEndsTheRehearsal(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		p := beginRehearsal(s)
		s.Advance(5 * time.Second)
		s.MustAPI(harness.HostToken, "DELETE", "tournaments/"+p.Code, "")
		s.Advance(time.Minute)
		harness.Equal(s, s.CountRows("evenings"), 0)
		harness.Equal(s, s.Metric("tttd_connections"), 0)
	})
}

func TestAMadeUpGuestIsNobodysRivalAndMovesNoRating(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, guest := s.NewClient("Ana"), s.Redirect(client.Client{Token: protocol.MadeUpToken(protocol.NewToken()), Name: "Bo"})
		code := s.CreateRoom(protocol.Options{Rated: true})
		s.Play(s.Join(ana, code), s.Join(guest, code), 0, 3, 1, 4, 2)
		s.Advance(time.Minute)
		harness.Equal(s, fmt.Sprint(s.CountRows("games"), s.CountRows("rivals"), s.CountRows("ratings"), s.CountRows("players")), "1 0 0 1")
	})
}
