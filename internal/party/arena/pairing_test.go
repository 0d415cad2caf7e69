package arena

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func TestWhoMeetsInAnArena(t *testing.T) {
	fresh := func(entrant int, points float64) seeker {
		return seeker{Entrant: entrant, Points: points, LastOpponent: nobody}
	}
	after := func(entrant, opponent int) seeker { return seeker{Entrant: entrant, LastOpponent: opponent} }
	for _, c := range []struct {
		name         string
		seekers      []seeker
		waited       time.Duration
		othersToCome bool
		want         string
	}{
		{"near scores", []seeker{fresh(0, 0), fresh(1, 9), fresh(2, 1), fresh(3, 8)}, 0, true, "[[1 3] [2 0]]"},
		{"far scores wait", []seeker{fresh(0, 0), fresh(1, 9)}, 0, true, "[]"},
		{"but not for long", []seeker{fresh(0, 0), fresh(1, 9)}, waitForNear, true, "[[1 0]]"},
		{"no rematch", []seeker{after(0, 1), after(1, 0)}, waitForNear, true, "[]"},
		{"unless nobody else is there", []seeker{after(0, 1), after(1, 0)}, 0, false, "[[0 1]]"},
		{"a couple is split to avoid one", []seeker{fresh(2, 2), fresh(3, 2), after(0, 1), after(1, 0)}, 0, false, "[[2 0] [1 3]]"},
		{"whoever has opened less opens", []seeker{{Entrant: 0, LastOpponent: nobody, Opened: 1}, fresh(1, 0)}, 0, true, "[[1 0]]"},
	} {
		for i := range c.seekers {
			c.seekers[i].Waited = c.waited
		}
		if got := fmt.Sprint(pairSeekers(c.seekers, c.othersToCome)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestUnevenTeamsMeetOnlyEachOtherAndNobodyIsLeftOut(t *testing.T) {
	for _, teams := range [][]int{{0, 1}, {0, 0, 1}, {0, 0, 0, 1, 1}, {0, 0, 1, 1, 2}, {0, 0, 0, 0, 1, 1, 1, 1}} {
		field := make([]seeker, len(teams))
		for i, team := range teams {
			field[i] = seeker{Entrant: i, LastOpponent: nobody, Team: team, AvoidsTeam: true}
		}
		for range 40 {
			for i := range field {
				if field[i].Waited += time.Second; field[i].Waited > 4*time.Second {
					t.Fatalf("of %v, %d has waited more than four turns", teams, i)
				}
			}
			for _, pair := range pairSeekers(field, false) {
				if teams[pair[0]] == teams[pair[1]] {
					t.Fatalf("of %v, the teammates %v meet", teams, pair)
				}
				for s, entrant := range pair {
					field[entrant].Waited, field[entrant].LastOpponent = 0, pair[1-s]
				}
			}
		}
	}
}

func TestTeamsOpenAsOftenAsEachOther(t *testing.T) {
	var field []seeker
	for i := range 20 {
		field = append(field, seeker{Entrant: i, LastOpponent: nobody, Team: i / 10, AvoidsTeam: true})
	}
	opened := 0
	for _, pair := range pairSeekers(field, false) {
		opened += field[pair[0]].Team
	}
	if opened != 5 {
		t.Errorf("the second team opens %d of 10 games, want 5", opened)
	}
}

func TestOverManyGamesNobodyIsLeftOutAndOpeningsStayBalanced(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for size := 3; size <= 41; size++ {
		field := make([]seeker, size)
		for i := range field {
			field[i] = seeker{Entrant: i, LastOpponent: nobody}
		}
		for range 40 {
			pairs := pairSeekers(field, false)
			for i := range field {
				field[i].Waited += time.Second
			}
			for _, pair := range pairs {
				opener, other := &field[pair[0]], &field[pair[1]]
				if opener.Waited == 0 || other.Waited == 0 || opener.LastOpponent == pair[1] && other.LastOpponent == pair[0] {
					t.Fatalf("of %d, %v are paired twice or meet again", size, pair)
				}
				*opener = seeker{Entrant: pair[0], Points: opener.Points, LastOpponent: pair[1], Opened: opener.Opened + 1}
				*other = seeker{Entrant: pair[1], Points: other.Points, LastOpponent: pair[0], Opened: other.Opened - 1}
				field[pair[random.IntN(2)]].Points += 2
			}
			for _, s := range field {
				if s.Waited > 2*time.Second || s.Opened < -4 || s.Opened > 4 {
					t.Fatalf("of %d: got %+v, want a wait of at most two turns, and openings within four", size, s)
				}
			}
		}
	}
}
