package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the simulation")
	seedCount = flag.Uint64("seeds", 3, "how many seeds the simulation runs")
)

const phonesInSimulation, stepsInSimulation = 24, 500

// A simulation is an evening at which people do things at random, one thing at a time. The seed
// fixes the dice. The server draws its own lots, so a failure may take a few runs of its seed to
// show again.
type simulation struct {
	harness.Server
	dice   *rand.Rand
	phones []*phone
	// eventsAreLost is read by the server's goroutines.
	eventsAreLost *atomic.Bool
	tournament    string // the latest

	// What the server has said, and is held to at the end.
	acked       []ackedMove
	rooms       []string
	tournaments []string
	unlisted    map[string]bool // codes
	players     []*guest
	namesGiven  int

	// warnings has the latest deadline of each warning that was seen in a player's calls.
	warnings    map[warning]time.Time
	lookedAt    time.Time
	pushes      *harness.PushService
	subscribers []*harness.Subscriber
}

type ackedMove struct {
	game      string
	ply, cell int
}

// An action is handed a phone at random. Its weight says how often it is chosen.
type action struct {
	weight int
	do     func(*simulation, *phone)
}

var actions = []action{
	{30, (*simulation).everyoneMoves},
	{12, (*simulation).everyoneFollowsTheirCall},
	{12, (*simulation).waitAMoment},
	{6, (*simulation).visitRoom},
	{3, (*simulation).makeRoom},
	{5, (*simulation).quickMatch},
	{4, (*simulation).playAgain},
	{1, (*simulation).resign},
	{5, (*simulation).organiseOrEnter},
	{1, (*simulation).withdraw},
	{3, (*simulation).rename},
	{2, (*simulation).link},
	{1, (*simulation).erase},
	{2, (*simulation).drop},
	{3, (*simulation).wanderOff},
	{2, (*simulation).everyoneClaimsWhatTheyCan},
	{6, (*simulation).comeBack},
	{1, (*simulation).restartOrCrash},
	{2, (*simulation).loseEventsOrStop},
}

func TestASimulatedEvening(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("to run it again: go test ./e2e -run Simulated -seed %d -seeds 1 -count 10", seed)
				}
			})
			simulate(t, seed)
		})
	}
}

func simulate(t *testing.T, seed uint64) {
	eventsAreLost, pushes := new(atomic.Bool), harness.NewPushService(t)
	harness.OnFakeTime(t, func(s harness.Server) {
		sim := &simulation{Server: s, dice: rand.New(rand.NewPCG(seed, 0)), eventsAreLost: eventsAreLost, unlisted: map[string]bool{}}
		sim.warnings, sim.pushes = map[warning]time.Time{}, pushes
		for range phonesInSimulation {
			p := &phone{token: protocol.NewToken()}
			sim.phones = append(sim.phones, p)
			sim.becomeSomebodyNew(p)
		}
		for range stepsInSimulation {
			sim.nextAction().do(sim, pick(sim.dice, sim.phones))
			synctest.Wait()
		}
		sim.goHome()

		s.Logf("%d moves, %d rooms, %d tournaments, %d players", len(sim.acked), len(sim.rooms), len(sim.tournaments), len(sim.players))
		sim.checkThatNoAckedMoveIsMissing()
		for _, code := range sim.tournaments {
			sim.checkResults(code)
		}
		sim.checkThatEveryLoserByADeadlineWasWarned()
		sim.checkThatNoCallWasPushedTwice()
		public := sim.publicAnswers()
		sim.checkThatNoUnlistedCodeShows(public)
		sim.checkThatNoOldNameShows(public)
		sim.checkThatNoOldNameShows(sim.answersByCode())
		harness.NotContains(s, s.Logs(), "level=ERROR")
	}, harness.NoRateLimits, pushes.Configure, func(c *app.Config) { c.DropEvent = eventsAreLost.Load })
}

func (sim *simulation) nextAction() action {
	total := 0
	for _, a := range actions {
		total += a.weight
	}
	roll := sim.dice.IntN(total)
	for _, a := range actions {
		if roll -= a.weight; roll < 0 {
			return a
		}
	}
	panic("unreachable")
}

func pick[T any](dice *rand.Rand, among []T) T { return among[dice.IntN(len(among))] }

func (sim *simulation) chance(oneIn int) bool { return sim.dice.IntN(oneIn) == 0 }

func (sim *simulation) waitAMoment(*phone) {
	sim.pass(time.Duration(sim.dice.IntN(8000)) * time.Millisecond)
	sim.checkThatNobodyHasTwoMatches()
}

func (sim *simulation) restartOrCrash(*phone) {
	if sim.chance(2) {
		sim.Crash()
	} else {
		sim.Stop()
	}
	sim.Start()
	for _, p := range sim.phones {
		if !p.isLocked() {
			sim.comeBack(p)
		}
	}
}

func (sim *simulation) loseEventsOrStop(*phone) { sim.eventsAreLost.Store(sim.chance(3)) }

// goHome leaves it to the deadlines to end every tournament, and to a sweep to make up for the
// events that were lost.
func (sim *simulation) goHome() {
	for _, p := range sim.phones {
		sim.drop(p)
	}
	sim.eventsAreLost.Store(false)
	sim.pass(61 * time.Second)
	for minutes := 0; sim.latestTournament().Status == protocol.TournamentRunning; minutes++ {
		if minutes == 30 {
			sim.Fatalf("the tournament has not ended by itself: %s", protocol.Encode(sim.latestTournament()))
		}
		sim.pass(time.Minute)
	}
}
