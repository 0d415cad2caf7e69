package tournament

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"tttd/internal/party/tournament/pairing"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

// addRandomMatches leaves a few undecided, and gives the first entrant only an early one.
func addRandomMatches(r *record, count int, random *rand.Rand) {
	for range count {
		order := random.Perm(len(r.Entrants) - 1)
		m := &match{Round: 1, Players: pairing.Pair{1 + order[0], 1 + order[1]}, Room: "GONE", Came: [2]bool{true, true}, Winner: random.IntN(3) - 1}
		m.Decided, m.Games = protocol.DecidedByGames, []game{{ID: "game", Winner: m.Winner}}
		switch number := r.matchCount() + 1; {
		case number == 3:
			m.Players[0] = 0
		case number == 1100:
			m.Decided, m.Games = "", nil
		case random.IntN(10) == 0:
			m.Decided, m.Games, m.Winner, m.Came[0] = protocol.DecidedByNoShow, nil, nobody, false
		}
		r.Matches = append(r.Matches, m)
	}
}

func TestALongArenaReadsAsIfItHeldEveryMatch(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e, ctx := begin(b, protocol.Arena, 12), b.Context()
		whole, otherNode := testbed.Must(e.service.load(ctx, e.code)).clone(), serviceOn(b)
		change := func(apply func(*record)) {
			b.OK(e.service.update(ctx, e.code, func(r *record) error {
				apply(r)
				return nil
			}))
			apply(whole)
			for _, service := range []*Service{e.service, otherNode, serviceOn(b)} {
				checkLike(b, service, whole)
			}
		}
		for seed := range uint64(4) {
			change(func(r *record) { addRandomMatches(r, 550, rand.New(rand.NewPCG(seed, 1))) })
		}
		change(func(r *record) { b.OK(r.settle(1100, "")) })
		change(func(r *record) { addRandomMatches(r, 300, rand.New(rand.NewPCG(9, 1))) })
		change((*record).finish)

		kept := testbed.Must(e.service.load(ctx, e.code))
		if len(kept.Matches) > kept.recentMatches()+matchesAtOnce {
			t.Errorf("it holds %d of %d matches", len(kept.Matches), kept.matchCount())
		}
		testbed.Equal(t, "settling one of the past", protocol.CodeOf(kept.clone().settle(5, "")), protocol.CodeConflict)
		if got, want := testbed.Must(e.service.readCareers(ctx, kept)), testbed.Must(e.service.readCareers(ctx, whole)); !reflect.DeepEqual(got, want) {
			t.Errorf("got the careers %+v, want %+v", got, want)
		}
	})
}

func checkLike(b *testbed.Bed, service *Service, whole *record) {
	ctx := context.Background()
	live, want := testbed.Must(service.Live(ctx, whole.Code)), whole.view(nil, func(int, *match) bool { return true })
	for i, row := range live.Standings {
		row.Name, row.Appearance = "", protocol.Appearance{}
		testbed.Equal(b, "a standing", string(protocol.Encode(row)), string(protocol.Encode(want.Standings[i])))
	}
	_, eachMatch, err := service.Whole(ctx, whole.Code)
	var all []protocol.Match
	b.OK(err)
	b.OK(eachMatch(func(m protocol.Match) error {
		all = append(all, m)
		return nil
	}))
	testbed.Equal(b, "all matches are there", reflect.DeepEqual(all, want.Matches), true)
	isLive := whole.schedule().isLive(whole)
	latest := slices.DeleteFunc(want.Matches, func(m protocol.Match) bool { return !isLive(whole.Matches[m.Match-1]) })
	testbed.Equal(b, "the live matches", string(protocol.Encode(live.Matches)), string(protocol.Encode(latest)))
}
