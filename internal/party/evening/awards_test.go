package evening

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/store"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

func guestWith(name string, rank, streak, upset int) tournament.Feats {
	return tournament.Feats{
		Result: tournament.Result{Player: protocol.Player{Player: name}, Rank: rank, Points: float64(100 - rank)}, LongestStreak: streak, Upset: upset,
	}
}

func describe(awards []protocol.Award) string {
	var all []string
	for _, award := range awards {
		all = append(all, fmt.Sprint(award.Kind, ":", award.Player.Player, ":", award.Count))
	}
	return strings.Join(all, " ")
}

func TestAwardsGoToDifferentPeopleWhereGuestsAreLevel(t *testing.T) {
	guests := []tournament.Feats{guestWith("Ana", 1, 3, 0), guestWith("Bo", 2, 3, 1), guestWith("Cy", 3, 3, 0), guestWith("Di", 4, 1, 1), guestWith("Ed", 5, 0, 0)}
	picks := map[string]int{"Ana": 2, "Di": 2, "Ed": 1}
	testbed.Equal(t, "the awards", describe(chooseAwards(guests, picks, nil, true)), "arena:Ana:99 streak:Cy:3 upset:Bo:1 guesser:Di:2")

	podium := []protocol.Player{{Player: "Ana"}, {Player: "Bo"}}
	testbed.Equal(t, "the awards without a play-off", describe(chooseAwards(guests, nil, podium, false)), "streak:Cy:3 upset:Di:1")
}

func TestNobodyGetsAnAwardForNothingOrInPlaceOfSomebodyRemoved(t *testing.T) {
	removed := guestWith("Ana", 1, 5, 0)
	removed.Gone = protocol.GoneRemoved
	testbed.Equal(t, "the awards", describe(chooseAwards([]tournament.Feats{removed, guestWith("Bo", 2, 4, 0)}, nil, nil, true)), "")
	testbed.Equal(t, "the awards for one win", describe(chooseAwards([]tournament.Feats{guestWith("Bo", 2, 1, 0)}, nil, nil, true)), "")
}

func TestNobodyHasBetteredAnAwardsWinner(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var guests []tournament.Feats
		picks, measures := map[string]int{}, map[string]map[protocol.AwardKind]int{}
		for rank := range 2 + dice.IntN(30) {
			name := fmt.Sprint("guest", rank)
			guest := guestWith(name, rank+1, dice.IntN(4), dice.IntN(3))
			guests, picks[name] = append(guests, guest), dice.IntN(3)
			measures[name] = map[protocol.AwardKind]int{
				protocol.AwardArena: int(guest.Points), protocol.AwardStreak: guest.LongestStreak, protocol.AwardUpset: guest.Upset, protocol.AwardGuesser: picks[name],
			}
		}
		for _, award := range chooseAwards(guests, picks, nil, true) {
			testbed.Equal(t, "the count of "+describe([]protocol.Award{award}), award.Count, measures[award.Player.Player][award.Kind])
			for name, measure := range measures {
				if measure[award.Kind] > award.Count {
					t.Fatalf("%s has bettered %s", name, describe([]protocol.Award{award}))
				}
			}
		}
	}
}

func TestOnlyThePickOfADecidedMatchsWinnerIsRight(t *testing.T) {
	matches := []protocol.Match{
		{Match: 1, Players: []string{"Ana", "Bo"}, Winner: new("Bo")},
		{Match: 2, Players: []string{"Cy", "Di"}, Winner: new("Cy")},
		{Match: 3, Players: []string{"Bo", "Cy"}},
	}
	var picks []store.Pick
	for match := 1; match <= 3; match++ {
		picks = append(picks, store.Pick{Match: match, Player: "Ed"}, store.Pick{Match: match, Player: "Fay", Side: match % 2})
	}
	testbed.Equal(t, "the right picks", fmt.Sprint(countRight(picks, matches)), "map[Ed:1 Fay:2]")
}
