package room

// The crowd's votes. Like chat they are kept only in memory, and only the move that they choose is stored.

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"tttd/engine"
	"tttd/protocol"
)

const (
	// With the tally that a newcomer gets, this makes at most four in any second.
	tallyEvery = 350 * time.Millisecond
	// Once everyone has voted, there is a moment to see the tally and mend a slip.
	lastLook = 600 * time.Millisecond
	// After a restart, the first to be back is not everyone.
	timeToReturn = 3 * time.Second
)

var crowdPlayer = protocol.Player{Player: uuid.NewSHA1(uuid.NameSpaceURL, []byte("tttd:crowd")).String(), Name: "The crowd", Crowd: true}

var (
	errNoCrowd  error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "no_crowd", Message: "the crowd does not play in this room"}
	errObserver       = protocol.Errorf(protocol.CodeForbidden, "an observer only looks on")
)

// A crowd is the voters of a room that has one.
type crowd struct {
	// voters has the connections of each.
	voters map[string][]*Session
	// ballot is nil unless it is the crowd's turn.
	ballot *ballot
	// toldAt is when the last tally went out.
	toldAt time.Time
}

// A ballot is the vote on one move.
type ballot struct {
	game    string
	ply     int
	choices map[string]int
	counts  map[int]int
	// votedHere counts the voters who have voted and are still there.
	votedHere int
	// It closes at endsAt or, if everyone has voted, at allInAt. That is never before notBefore.
	endsAt, allInAt, notBefore time.Time
	untold                     bool
}

func (r Record) hasCrowd() bool { return r.Options.Opponent == protocol.OpponentCrowd }

func (r Record) isCrowdsTurn() bool { return r.Turn() != "" && r.Seats.Of(r.Turn()).Crowd }

func (r Record) voteTime() time.Duration { return time.Duration(r.Options.VoteMS) * time.Millisecond }

// followCrowd keeps the voters and the ballot in line with a new state.
func (r *room) followCrowd(changedHands bool) {
	s, now, isFirst := &r.state, r.now(), r.crowd == nil
	if isFirst {
		r.crowd = &crowd{voters: map[string][]*Session{}, toldAt: now.Add(-tallyEvery)}
	}
	c := r.crowd
	if changedHands {
		c.voters, c.ballot = map[string][]*Session{}, nil
		for _, session := range r.spectators {
			r.addVoter(session)
		}
	}
	switch {
	case !s.isCrowdsTurn():
		c.ballot = nil
	case c.ballot == nil || c.ballot.game != s.Game.ID || c.ballot.ply != len(s.Game.Moves):
		c.ballot = &ballot{
			game: s.Game.ID, ply: len(s.Game.Moves), choices: map[string]int{}, counts: map[int]int{}, endsAt: now.Add(s.voteTime()), untold: true,
		}
		if isFirst {
			c.ballot.notBefore = now.Add(timeToReturn)
		}
	}
}

func (r *room) addVoter(s *Session) {
	c := r.crowd
	if s.observing || len(r.state.marksOf(s.player)) > 0 || slices.Contains(c.voters[s.player], s) {
		return
	}
	c.voters[s.player] = append(c.voters[s.player], s)
	if len(c.voters[s.player]) == 1 {
		r.countVoter(s.player, 1)
	}
}

func (r *room) removeVoter(s *Session) {
	c := r.crowd
	if c == nil || !slices.Contains(c.voters[s.player], s) {
		return
	}
	c.voters[s.player] = slices.DeleteFunc(c.voters[s.player], func(other *Session) bool { return other == s })
	if len(c.voters[s.player]) == 0 {
		delete(c.voters, s.player)
		r.countVoter(s.player, -1)
	}
}

// countVoter notes that somebody has come or gone. The vote of one who has gone stands.
func (r *room) countVoter(player string, change int) {
	if b := r.crowd.ballot; b != nil {
		if _, voted := b.choices[player]; voted {
			b.votedHere += change
		}
		r.noteBallot()
	}
}

func (r *room) noteBallot() {
	b := r.crowd.ballot
	b.untold = true
	if b.votedHere == 0 || b.votedHere < len(r.crowd.voters) {
		b.allInAt = time.Time{}
	} else if b.allInAt.IsZero() {
		now := r.now()
		b.allInAt = now.Add(max(lastLook, b.notBefore.Sub(now)))
	}
}

func (r *room) vote(s *Session, c protocol.Command) error {
	if err := r.catchUp(); err != nil {
		return err
	}
	if err := r.state.checkVote(s, c); err != nil {
		return err
	}
	b := r.crowd.ballot
	if !b.withdraw(s.player) {
		b.votedHere++
	}
	b.choices[s.player] = *c.Cell
	b.counts[*c.Cell]++
	r.noteBallot()
	for _, own := range r.crowd.voters[s.player] {
		r.tellOwnVote(own)
	}
	return nil
}

func (s state) checkVote(from *Session, c protocol.Command) error {
	switch {
	case !s.hasCrowd():
		return errNoCrowd
	case len(s.marksOf(from.player)) > 0:
		return errSeated
	case c.Game != nil && *c.Game != s.Game.Number, c.Ply != nil && *c.Ply != len(s.Game.Moves):
		return errStale
	}
	if err := s.requirePlaying(); err != nil {
		return err
	}
	mark := s.marksOf(crowdPlayer.Player)[0]
	if _, err := s.position.Play(engine.MarkOf(string(mark)), cellOf(c)); err != nil {
		return refusalOfMove(err)
	}
	return nil
}

// dropVote is for somebody whom the host has removed.
func (r *room) dropVote(player string) {
	if b := r.openBallot(); b != nil && b.withdraw(player) {
		r.noteBallot()
	}
}

// withdraw reports whether they had voted.
func (b *ballot) withdraw(player string) bool {
	cell, voted := b.choices[player]
	if voted {
		delete(b.choices, player)
		b.counts[cell]--
	}
	return voted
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

func (r *room) openBallot() *ballot {
	if r.crowd == nil {
		return nil
	}
	return r.crowd.ballot
}

func (r *room) ballotCloses() time.Time {
	if b := r.openBallot(); b != nil {
		return earlier(b.endsAt, b.allInAt)
	}
	return time.Time{}
}

// closeBallot makes the move or, if nobody has voted, gives the crowd its time again.
func (r *room) closeBallot(now time.Time) error {
	b := r.crowd.ballot
	tallies := b.tallies()
	if len(tallies) == 0 {
		b.endsAt, b.untold = now.Add(r.state.voteTime()), true
		return nil
	}
	most := tallies[0].Count
	tied := slices.DeleteFunc(tallies, func(t protocol.Tally) bool { return t.Count < most })
	move := protocol.Command{Cell: &tied[rand.IntN(len(tied))].Cell}
	return r.commit(now, func(d *draft) error { return d.move(sender{}, d.Turn(), move) })
}
