package room

// Telling of the crowd's votes. The frames are paced, so their cost follows the number of voters and not its square.

import (
	"time"

	"tttd/protocol"
)

func (r *room) tallyDeadline() time.Time {
	if b := r.openBallot(); b != nil && b.untold {
		return r.crowd.toldAt.Add(tallyEvery)
	}
	return time.Time{}
}

func (r *room) tellTallyIfDue(now time.Time) {
	if due := r.tallyDeadline(); due.IsZero() || now.Before(due) {
		return
	}
	r.crowd.ballot.untold, r.crowd.toldAt = false, now
	r.tellSpectators() // a tally must not come before its position
	frame := r.tallyFrame(now)
	for _, s := range r.all() {
		s.peer.Send(frame)
	}
}

func (r *room) tallyFrame(now time.Time) []byte {
	return protocol.Encode(protocol.Votes{
		Type: protocol.FrameVotes, Game: r.state.Game.Number, Ply: r.crowd.ballot.ply, Votes: r.crowd.ballot.tallies(),
		LeftMS: max(0, r.ballotCloses().Sub(now).Milliseconds()), Voters: len(r.crowd.voters),
	})
}

// greetVoter follows a newcomer's first state.
func (r *room) greetVoter(s *Session) {
	if len(s.marks) == 0 {
		r.addVoter(s)
	}
	if r.crowd.ballot != nil {
		s.peer.Send(r.tallyFrame(r.now()))
		r.tellOwnVote(s)
	}
}

func (r *room) tellOwnVote(s *Session) {
	b := r.crowd.ballot
	if cell, voted := b.choices[s.player]; voted {
		s.peer.Send(protocol.Encode(protocol.Voted{Type: protocol.FrameVoted, Game: r.state.Game.Number, Ply: b.ply, Cell: cell}))
	}
}
