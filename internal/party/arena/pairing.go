package arena

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	// An entrant who is ready for a game takes an opponent whose score is within nearPoints of
	// theirs at once, and a more distant opponent after waitForNear.
	nearPoints  = 2
	waitForNear = 2 * time.Second
	// waitForAnother is how long two free entrants who have just played each other wait for another
	// opponent, before they are paired again.
	waitForAnother = 10 * time.Second
)

// A seeker is an entrant of an arena who is ready for a game.
type seeker struct {
	Entrant int
	Points  float64
	// LastOpponent is the entrant number of the opponent in this entrant's last game with a result,
	// or [nobody] if there is no such game.
	LastOpponent int
	// Opened is how many more games the seeker has played as the opener than as the second player.
	Opened int
	Waited time.Duration
	// AvoidsTeam keeps the seeker from meeting their own Team. It is set while somebody of another
	// team is present or playing.
	Team       int
	AvoidsTeam bool
}

func (s seeker) mayMeet(other seeker) bool { return !s.AvoidsTeam || s.Team != other.Team }

func (s seeker) suits(other seeker) bool { return s.mayMeet(other) && !s.hasJustMet(other) }

func (s seeker) hasJustMet(other seeker) bool {
	return s.LastOpponent == other.Entrant || other.LastOpponent == s.Entrant
}

func gapOf(a, b seeker) float64 { return math.Abs(a.Points - b.Points) }

// pairSeekers pairs the seekers who should not wait any longer, starting with the longest wait.
// othersToCome says whether anybody else will be free later.
func pairSeekers(seekers []seeker, othersToCome bool) (pairs []Pair) {
	left := slices.Clone(seekers)
	slices.SortStableFunc(left, func(a, b seeker) int { return cmp.Or(cmp.Compare(b.Waited, a.Waited), cmp.Compare(b.Points, a.Points)) })
	var couples [][2]seeker
	var passed []seeker
	for len(left) > 0 {
		first := left[0]
		left = left[1:]
		near := nearest(first, left)
		if near < 0 || othersToCome && first.Waited < waitForNear && gapOf(first, left[near]) > nearPoints {
			passed = append(passed, first)
			continue
		}
		couples = append(couples, [2]seeker{first, left[near]})
		left = slices.Delete(left, near, near+1)
	}
	if len(passed) >= 2 {
		if other := 1 + slices.IndexFunc(passed[1:], passed[0].mayMeet); other > 0 && passed[0].hasJustMet(passed[other]) {
			couples = placeLastTwo(couples, passed[0], passed[other], othersToCome)
		}
	}
	for _, couple := range couples {
		// One team can be first in line many times running, and must not open all those games.
		takesTurns := couple[0].AvoidsTeam && couple[0].Opened == couple[1].Opened
		if couple[0].Opened > couple[1].Opened || takesTurns && (couple[0].Team < couple[1].Team) == ((couples[0][0].Entrant+len(pairs))%2 == 0) {
			couple[0], couple[1] = couple[1], couple[0]
		}
		pairs = append(pairs, Pair{couple[0].Entrant, couple[1].Entrant})
	}
	return pairs
}

// nearest returns the index in others of the suitable opponent who is nearest to s in points, or
// -1. Of two who are as near, it takes the one who best evens out how often each has moved first.
func nearest(s seeker, others []seeker) int {
	unevenness := func(other seeker) int { return max(s.Opened+other.Opened, -s.Opened-other.Opened) }
	best := -1
	for i, other := range others {
		if !s.suits(other) {
			continue
		}
		if best < 0 || cmp.Or(cmp.Compare(gapOf(s, other), gapOf(s, others[best])), unevenness(other)-unevenness(others[best])) < 0 {
			best = i
		}
	}
	return best
}

// placeLastTwo finds games for a and b, who are left unpaired and have just played each other. It
// splits the couple that is nearest to them in points, to give each an opponent, after a short wait
// if others may soon be free. Failing that, a and b meet again: at once if nobody else is in play
// or paired, and otherwise after a longer wait.
func placeLastTwo(couples [][2]seeker, a, b seeker, othersToCome bool) [][2]seeker {
	split, leastGap := -1, math.Inf(1)
	for i, couple := range couples {
		if !a.mayMeet(couple[0]) || !b.mayMeet(couple[1]) {
			couple[0], couple[1] = couple[1], couple[0]
		}
		if gap := gapOf(a, couple[0]) + gapOf(b, couple[1]); gap < leastGap && a.suits(couple[0]) && b.suits(couple[1]) {
			split, leastGap, couples[i] = i, gap, couple
		}
	}
	switch {
	case split >= 0 && (!othersToCome || a.Waited >= waitForNear):
		couples = append(couples, [2]seeker{b, couples[split][1]})
		couples[split][1] = a
	case !othersToCome && len(couples) == 0 || b.Waited >= waitForAnother:
		couples = append(couples, [2]seeker{a, b})
	}
	return couples
}
