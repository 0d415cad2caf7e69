package crowd

// This file broadcasts the tally and closes the ballot. The tallies are paced, so their cost grows
// with the number of voters and not with its square.

import (
	"time"

	"tttd/protocol"
	"tttd/room"
)

// tallyEvery is the shortest time between broadcasts of the tally. With the tally that a newcomer
// gets, a connection receives at most four in any second.
const tallyEvery = 350 * time.Millisecond

// recount schedules a new tally, and an early close if everyone has voted. It is called after
// anything that may have changed the votes or the voters.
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

// scheduleWake has the room call wake when the next tally is due or the ballot closes.
func (m *mode) scheduleWake() {
	next := m.ballot.closesAt()
	if tallyAt := m.tallySentAt.Add(tallyEvery); m.ballot.tallyChanged && tallyAt.Before(next) {
		next = tallyAt
	}
	m.room.Remind(next, m.wake)
}

// wake plays the winning move if the ballot has closed, and otherwise broadcasts the tally. If
// nobody has voted by the close, the crowd gets its time again.
func (m *mode) wake() {
	b, now := m.ballot, m.room.Now()
	switch {
	case b == nil:
		return
	case now.Before(b.closesAt()):
	case len(b.choices) > 0:
		// If this fails, the room reloads and calls Committed, which schedules another try.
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

// greet sends a new session the tally and its player's own vote, after its first state.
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
