package crowd

// Telling of the votes. The frames are paced, so their cost follows the number of voters and not its square.

import (
	"time"

	"tttd/protocol"
	"tttd/room"
)

// With the tally that a newcomer gets, this makes at most four in any second.
const tallyEvery = 350 * time.Millisecond

// recount follows anything that may have changed the tally, or who is yet to vote.
func (m *mode) recount() {
	b := m.ballot
	if b == nil {
		return
	}
	b.untold = true
	if b.votedHere == 0 || b.votedHere < len(m.voters) {
		b.allInAt = time.Time{}
	} else if now := m.room.Now(); b.allInAt.IsZero() {
		b.allInAt = now.Add(max(lastLook, b.notBefore.Sub(now)))
	}
	m.sleep()
}

func (m *mode) sleep() {
	next := m.ballot.closesAt()
	if tallyAt := m.toldAt.Add(tallyEvery); m.ballot.untold && tallyAt.Before(next) {
		next = tallyAt
	}
	m.room.Remind(next, m.wake)
}

// wake makes the move if it is time, and otherwise tells the tally. With no vote at all, the crowd gets its time again.
func (m *mode) wake() {
	b, now := m.ballot, m.room.Now()
	switch {
	case b == nil:
		return
	case now.Before(b.closesAt()):
	case len(b.choices) > 0:
		// If this fails, the room's reload is noticed, and it is tried again.
		_ = m.room.Change(func(d *room.Draft) error { return d.Play(d.Turn(), b.winner()) })
		return
	default:
		b.endsAt, b.untold = now.Add(b.length), true
	}
	if b.untold && !now.Before(m.toldAt.Add(tallyEvery)) {
		b.untold, m.toldAt = false, now
		m.room.Broadcast(m.tallyFrame())
	}
	m.sleep()
}

func (m *mode) tallyFrame() []byte {
	return protocol.Encode(protocol.Votes{
		Type: protocol.FrameVotes, Game: m.room.Record().Game.Number, Ply: m.ballot.ply, Votes: m.ballot.tallies(),
		LeftMS: max(0, m.ballot.closesAt().Sub(m.room.Now()).Milliseconds()), Voters: len(m.voters),
	})
}

// greet follows a newcomer's first state.
func (m *mode) greet(s *room.Session) {
	if m.ballot != nil {
		s.Send(m.tallyFrame())
		m.tellOwnVote(s)
	}
}

func (m *mode) tellOwnVote(s *room.Session) {
	if cell, voted := m.ballot.choices[s.Player]; voted {
		s.Send(protocol.Encode(protocol.Voted{Type: protocol.FrameVoted, Game: m.room.Record().Game.Number, Ply: m.ballot.ply, Cell: cell}))
	}
}
