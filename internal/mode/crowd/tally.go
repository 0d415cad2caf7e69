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
	b.tallyChanged = true
	if b.votedHere == 0 || b.votedHere < len(m.voters) {
		b.earlyEndAt = time.Time{}
	} else if now := m.room.Now(); b.earlyEndAt.IsZero() {
		b.earlyEndAt = now.Add(max(gracePeriod, b.notBefore.Sub(now)))
	}
	m.scheduleWake()
}

func (m *mode) scheduleWake() {
	next := m.ballot.closesAt()
	if tallyAt := m.tallySentAt.Add(tallyEvery); m.ballot.tallyChanged && tallyAt.Before(next) {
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
		b.endsAt, b.tallyChanged = now.Add(b.length), true
	}
	if b.tallyChanged && !now.Before(m.tallySentAt.Add(tallyEvery)) {
		b.tallyChanged, m.tallySentAt = false, now
		m.room.Broadcast(m.tallyFrame())
	}
	m.scheduleWake()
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
		m.sendOwnVote(s)
	}
}

func (m *mode) sendOwnVote(s *room.Session) {
	if cell, voted := m.ballot.choices[s.Player]; voted {
		s.Send(protocol.Encode(protocol.Voted{Type: protocol.FrameVoted, Game: m.room.Record().Game.Number, Ply: m.ballot.ply, Cell: cell}))
	}
}
