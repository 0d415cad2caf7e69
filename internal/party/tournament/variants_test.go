package tournament

import (
	"fmt"
	"testing"
	"time"

	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

// withMix runs a test in a started arena that has a minute for each of three variants.
func withMix(t *testing.T, test func(fixture)) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := fixture{Bed: b, service: serviceOn(b)}
		e.code = testbed.Must(e.service.Create(b.Context(), organiser, protocol.TournamentOptions{
			Format: protocol.Arena, DurationMS: (3 * time.Minute).Milliseconds(), NoShowMS: time.Hour.Milliseconds(),
			Variants: []protocol.Variant{protocol.Classic, protocol.Vanishing, protocol.Misere},
		}))
		b.OK(e.service.Start(b.Context(), e.code, organiser, 0))
		e.direct(e.Hub)
		test(e)
	})
}

func (e fixture) checkGame(when, want string) {
	e.Helper()
	now := e.now()
	testbed.Equal(e, "the variant, and whether its rule is on show, "+when, fmt.Sprint(now.Options.Variant, " ", now.ShowsRule), want)
}

func TestAnArenasVariantsShareItsTimeAndNobodyIsPairedWhileARuleIsShown(t *testing.T) {
	withMix(t, func(e fixture) {
		e.arrive("Ana")
		e.arrive("Bo")
		e.Pass(toPair)
		first := e.sitDown()
		e.Pass(59*time.Second - toPair)
		e.checkGame("in the first minute", "classic false")

		e.Pass(2 * time.Second)
		e.arrive("Cy")
		e.arrive("Di")
		e.Pass(pauseTime - 2*time.Second)
		e.checkGame("just after it", "vanishing true")
		e.checkMatches("while the rule is shown", 1)

		e.Pass(time.Second + toPair)
		e.checkGame("after the pause", "vanishing false")
		matches := e.now().Matches
		got := fmt.Sprint([]protocol.Variant{matches[0].Variant, e.Stored(first).Options.Variant, matches[1].Variant, e.Stored(e.room(2)).Options.Variant})
		testbed.Equal(t, "the variants of the two matches and their rooms", got, "[classic classic vanishing vanishing]")

		e.Pass(time.Minute)
		e.checkGame("in the last minute", "misere false")
	})
}

func TestMoreTimeNeverTakesAnArenaBackToAnEarlierVariant(t *testing.T) {
	withMix(t, func(e fixture) {
		e.Pass(90 * time.Second)
		e.OK(e.service.Extend(e.Context(), e.code, organiser, protocol.Extension{ByMS: (6 * time.Minute).Milliseconds()}))
		e.Pass(toPair)
		e.checkGame("once there are three minutes for each", "vanishing false")
		e.Pass(4 * time.Minute)
		e.checkGame("in the sixth minute", "vanishing false")
		e.Pass(time.Minute)
		e.checkGame("in the seventh", "misere false")
	})
}
