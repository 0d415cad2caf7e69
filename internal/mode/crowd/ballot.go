package crowd

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"tttd/protocol"
	"tttd/room"
)

const (
	// Once everyone has voted, there is a moment to see the tally and mend a slip.
	gracePeriod = 600 * time.Millisecond
	// After a restart, the first to be back is not everyone.
	timeToReturn = 3 * time.Second
)

// A ballot is the vote on one move.
type ballot struct {
	game    string
	ply     int
	length  time.Duration
	choices map[string]int
	counts  map[int]int
	// votedHere counts the voters who have voted and are still there.
	votedHere int
	// It closes at endsAt or, if everyone has voted, at allInAt. That is never before notBefore.
	endsAt, earlyEndAt, notBefore time.Time
	tallyChanged                  bool
}

func openBallot(r room.Record, now time.Time, afterRestart bool) *ballot {
	b := &ballot{game: r.Game.ID, ply: len(r.Game.Moves), choices: map[string]int{}, counts: map[int]int{}}
	b.length = time.Duration(r.Options.VoteMS) * time.Millisecond
	b.endsAt = now.Add(b.length)
	if afterRestart {
		b.notBefore = now.Add(timeToReturn)
	}
	return b
}

func (b *ballot) cast(voter string, cell int) {
	if !b.withdraw(voter) {
		b.votedHere++
	}
	b.choices[voter] = cell
	b.counts[cell]++
}

// withdraw reports whether they had voted.
func (b *ballot) withdraw(voter string) bool {
	cell, voted := b.choices[voter]
	if voted {
		delete(b.choices, voter)
		b.counts[cell]--
	}
	return voted
}

// notePresence is for a voter who has come or gone, with or without a ballot. The vote of one who has gone stands.
func (b *ballot) notePresence(voter string, change int) {
	if b == nil {
		return
	}
	if _, voted := b.choices[voter]; voted {
		b.votedHere += change
	}
}

func (b *ballot) closesAt() time.Time {
	if !b.earlyEndAt.IsZero() && b.earlyEndAt.Before(b.endsAt) {
		return b.earlyEndAt
	}
	return b.endsAt
}

func (b *ballot) tallies() []protocol.Tally {
	tallies := []protocol.Tally{}
	for cell, count := range b.counts {
		if count > 0 {
			tallies = append(tallies, protocol.Tally{Cell: cell, Count: count})
		}
	}
	slices.SortFunc(tallies, func(a, b protocol.Tally) int { return cmp.Or(b.Count-a.Count, a.Cell-b.Cell) })
	return tallies
}

// winner draws lots between the most wanted cells. There must be a vote.
func (b *ballot) winner() (cell int) {
	tallies := b.tallies()
	most := tallies[0].Count
	tied := slices.DeleteFunc(tallies, func(t protocol.Tally) bool { return t.Count < most })
	return tied[rand.IntN(len(tied))].Cell
}
