package tournament

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"tttd/internal/storage/hub"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

var tournamentEvents = hub.All(hub.TournamentChanged, hub.MatchRoomChanged, hub.MatchRoomMoved)

// A script says what the entrants of one tournament do, whenever they are asked to.
type script uint64

// roll returns a number below n that depends only on the script and the question.
func (s script) roll(n int, question ...any) int {
	return int(crc32.ChecksumIEEE(fmt.Append(nil, s, question))>>8) % n
}

// next returns the one command that a room is waiting for, unless its player never comes or stalls.
func (s script) next(round int, r room.Record) (player string, command protocol.Command) {
	for _, mark := range protocol.Marks {
		if id := r.Seats.Of(mark).Player; r.Awaited.Of(mark) && s.roll(6, "stays away", id, round) > 0 {
			return id, protocol.Command{Type: protocol.CommandSit}
		}
	}
	if r.Status() != protocol.StatusPlaying {
		return "", command
	}
	mover, other, ply := r.Seats.Of(r.Turn()).Player, r.Seats.Of(r.Turn().Other()).Player, len(r.Game.Moves)
	switch ending := s.roll(12, mover, other, r.Game.Number); {
	case ply < 2 && r.Options.Clock == nil: // the time left in a tie-break would depend on the run
		return mover, protocol.Command{Type: protocol.CommandMove, Cell: &ply}
	case ending == 0:
		return "", command
	case ending < 4:
		return mover, protocol.Command{Type: protocol.CommandResign}
	case ending < 7:
		return other, protocol.Command{Type: protocol.CommandResign}
	case r.Offer != nil:
		return other, protocol.Command{Type: protocol.CommandAccept, Kind: protocol.OfferDraw}
	}
	return mover, protocol.Command{Type: protocol.CommandOffer, Kind: protocol.OfferDraw}
}

// play follows the script until the tournament ends. Players take their time, so a plan from a
// stale room would forfeit them.
func (e fixture) play(s script, random *rand.Rand) protocol.Tournament {
	inbox, unsubscribe := e.Hub.Subscribe(tournamentEvents)
	defer unsubscribe()
	for giveUp := time.After(day); ; {
		select {
		case <-inbox.Ready():
			inbox.Take()
		case <-giveUp:
			e.Fatalf("it is stuck at %s", protocol.Encode(e.now()))
		}
		t := e.now()
		if t.Status == protocol.TournamentFinished {
			return t
		}
		time.Sleep(time.Duration(random.IntN(40)) * time.Second)
		for _, m := range t.Matches {
			if m.Status == protocol.StatusFinished {
				continue
			}
			if player, command := s.next(m.Round, e.Stored(*m.Room)); player != "" {
				e.OK(e.Registry.Act(e.Context(), *m.Room, player, command))
			}
		}
	}
}

// unreliably returns a hub that gets the store's events late, out of order, twice or not at all.
func (e fixture) unreliably(lostPercent int, random *rand.Rand) *hub.Hub {
	far := hub.New(e.Logger)
	e.Go(far.SweepPeriodically)
	e.Go(func(ctx context.Context) {
		var delivering sync.WaitGroup
		defer delivering.Wait()
		e.Hub.Follow(ctx, "pass events on", tournamentEvents, func(ctx context.Context, events hub.Events) (time.Duration, error) {
			for _, event := range append(events, events...) {
				if delay := time.Duration(random.IntN(90_000)) * time.Millisecond; random.IntN(100) >= lostPercent {
					delivering.Go(func() {
						hub.Pause(ctx, delay)
						far.Deliver(event)
					})
				}
			}
			return hub.Never, nil
		})
	})
	return far
}

// directWithRestarts restarts a director, and the rooms, a few times.
func (e fixture) directWithRestarts(events *hub.Hub, random *rand.Rand) {
	e.Go(func(ctx context.Context) {
		for range 6 {
			life, end := context.WithTimeout(ctx, time.Duration(random.IntN(600_000))*time.Millisecond)
			serviceOn(e.Bed).Direct(life, events, testbed.RealTime)
			end()
			e.Registry.Unload()
			orphans, _ := e.Store.OrphanedDeadlines(ctx) // it fails once the test is over
			for _, code := range orphans {
				_ = e.Registry.Load(ctx, code)
			}
		}
		serviceOn(e.Bed).Direct(ctx, events, testbed.RealTime)
	})
}

// outcome is a tournament without its codes, which differ from run to run.
func outcome(t protocol.Tournament) string {
	for i := range t.Matches {
		t.Matches[i].Room = nil
	}
	return fmt.Sprintf("%s\n%s", protocol.Encode(t.Standings), protocol.Encode(t.Matches))
}

var seeds = flag.Uint64("seeds", 3, "how many tournaments are played with lost events")

func TestAnyOrderOfEventsLostEventsAndRestartsEndsInTheSameStandings(t *testing.T) {
	seen := map[protocol.Decision]bool{}
	for seed := range *seeds {
		format := []protocol.Format{protocol.Knockout, protocol.Swiss, protocol.RoundRobin}[seed%3]
		entrants := 4 + int(seed%4)
		random := func(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }
		run := func(direct func(fixture)) (result string) {
			testbed.Run(t, func(b *testbed.Bed) {
				e := begin(b, format, entrants)
				direct(e)
				finished := e.play(script(seed), random(0))
				for _, m := range finished.Matches {
					seen[m.Decided] = true
				}
				result = outcome(finished)
			})
			return result
		}

		want := run(func(e fixture) { e.direct(e.Hub) })
		for name, direct := range map[string]func(fixture){
			"every event lost":         func(e fixture) { e.direct(e.unreliably(100, random(1))) },
			"some lost, with restarts": func(e fixture) { e.directWithRestarts(e.unreliably(50, random(1)), random(2)) },
			"two directors at once": func(e fixture) {
				e.direct(e.unreliably(20, random(1)))
				e.directWithRestarts(e.unreliably(0, random(2)), random(3))
			},
		} {
			if got := run(direct); got != want {
				t.Errorf("seed %d, %s of %d, %s:\ngot  %s\nwant %s", seed, format, entrants, name, got, want)
			}
		}
	}
	for _, decision := range []protocol.Decision{protocol.DecidedByGames, protocol.DecidedByBye, protocol.DecidedByNoShow} {
		if !seen[decision] {
			t.Errorf("no match was decided by %s, so the scripts are too tame", decision)
		}
	}
}
