package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
	"tttd/room"
)

func started(t *testing.T, options protocol.TournamentOptions, n int) *record {
	t.Helper()
	settings, err := options.Normalize()
	r := &record{head: head{Code: "CUP", Settings: settings, Status: protocol.TournamentOpen}}
	for i := range n {
		r.Entrants = append(r.Entrants, entrant{Player: fmt.Sprint("p", i)})
	}
	if err != nil || r.start() != nil {
		t.Fatal("it did not start", err)
	}
	return r
}

// playOut gives random results to every round, and checks each as it is paired.
func playOut(t *testing.T, r *record, random *rand.Rand, betweenMatches func()) {
	t.Helper()
	met, byes := map[pairing.Pair]bool{}, map[int]int{}
	for ; r.Status == protocol.TournamentRunning; r.nextRound() {
		checkRound(t, r, met, byes)
		for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
			for betweenMatches(); r.Matches[index].Decided == ""; {
				r.countGame(index, len(r.Matches[index].Games)+1, game{Winner: random.IntN(3) - 1})
			}
		}
	}
}

func checkRound(t *testing.T, r *record, met map[pairing.Pair]bool, byes map[int]int) {
	t.Helper()
	seen, active := map[int]bool{}, r.active()
	for _, m := range r.currentMatches() {
		a, b := m.Players[0], m.Players[1]
		if seen[a] || !m.isBye() && (seen[b] || a == b || met[m.Players]) {
			t.Fatalf("%d entrants, round %d: %v plays twice or meets again", len(r.Entrants), r.Round, m.Players)
		}
		seen[a], seen[b], met[pairing.Pair{a, b}], met[pairing.Pair{b, a}] = true, true, true, true
		switch {
		case m.isBye() && slices.ContainsFunc(active, func(other int) bool { return byes[other] < byes[a] }):
			t.Fatalf("%d entrants, round %d: %d has another bye before everyone has had one", len(r.Entrants), r.Round, a)
		case m.isBye():
			byes[a]++
		case m.Decided == "" && (r.Entrants[a].Withdrawn || r.Entrants[b].Withdrawn):
			t.Fatalf("round %d waits for somebody who has left", r.Round)
		}
	}
	if r.Settings.Format != protocol.Knockout && slices.ContainsFunc(active, func(number int) bool { return !seen[number] }) {
		t.Fatalf("%d entrants, round %d: somebody was left out", len(r.Entrants), r.Round)
	}
}

func played(r *record) int {
	return len(slices.DeleteFunc(slices.Clone(r.Matches), (*match).isBye))
}

func TestAKnockoutTieIsBroken(t *testing.T) {
	draw := func(first, second int64) game { return game{Winner: nobody, LeftMS: [2]int64{first, second}} }
	for _, c := range []struct {
		games  []game
		winner side
		how    protocol.Decision
	}{
		{[]game{{Winner: 1}, draw(0, 0)}, 1, protocol.DecidedByGames},
		{[]game{{Winner: 1}, {Winner: 0}, {Winner: 1}, draw(9, 0)}, 1, protocol.DecidedByGames},
		{[]game{draw(99, 0), draw(99, 0), draw(5, 4), draw(5, 7)}, 1, protocol.DecidedByTime},
		{[]game{draw(0, 0), draw(0, 0), draw(5, 4), draw(4, 5)}, 0, protocol.DecidedByLot},
	} {
		r := started(t, protocol.TournamentOptions{}, 2)
		for i, g := range c.games {
			r.countGame(0, i+1, g)
			r.countGame(0, i+1, g) // as after a crash
		}
		if m := r.Matches[0]; m.Winner != c.winner || m.Decided != c.how || len(m.Games) != len(c.games) {
			t.Errorf("%v: got %+v", c.games, m)
		}
	}
}

// testNames calls the player p1 "P1".
func (r *record) testNames() names {
	found := names{}
	for _, e := range r.Entrants {
		found[e.Player] = room.Name{Text: strings.ToUpper(e.Player[:1]) + e.Player[1:]}
	}
	return found
}
