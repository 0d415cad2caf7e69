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
	// gracePeriod is how long a ballot stays open once everyone has voted, so that voters can see
	// the tally and correct a slip.
	gracePeriod = 600 * time.Millisecond
	// timeToReturn is how long a ballot cannot close early after the room has loaded. Otherwise the
	// first voter to reconnect after a restart would count as everyone.
	timeToReturn = 3 * time.Second
)

// A ballot is the vote on one move.
type ballot struct {
	game   string
	ply    int
	length time.Duration
	// choices maps each voter to the cell that they chose. counts maps each cell to its number of
	// votes.
	choices map[string]int
	counts  map[int]int
	// votedHere counts the voters who have voted and are still connected.
	votedHere int
	// The ballot closes at endsAt, or at earlyEndAt if that is sooner. earlyEndAt is zero until
	// everyone has voted, and is never before notBefore.
	endsAt, earlyEndAt, notBefore time.Time
	// tallyChanged is set while a new tally is waiting to be broadcast.
	tallyChanged bool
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

// withdraw removes a voter's vote, and reports whether there was a vote to remove.
func (b *ballot) withdraw(voter string) bool {
	cell, voted := b.choices[voter]
	if voted {
		delete(b.choices, voter)
		b.counts[cell]--
	}
	return voted
}

// notePresence updates votedHere when a voter comes (change is 1) or goes (-1). The vote of a voter
// who has gone still counts. b may be nil.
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

// winner returns the cell with the most votes, and breaks a tie at random. There must be a vote.
func (b *ballot) winner() (cell int) {
	tallies := b.tallies()
	most := tallies[0].Count
	tied := slices.DeleteFunc(tallies, func(t protocol.Tally) bool { return t.Count < most })
	return tied[rand.IntN(len(tied))].Cell
}
