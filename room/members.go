package room

import (
	"cmp"
	"slices"
	"time"

	"tttd/protocol"
)

// members are a room's connections, and what they were last told about each other.
type members struct {
	seated, spectators group
	offlineSince       protocol.Sides[time.Time]

	// lastPresence is the last that was observed, which may be newer than toldPresence.
	lastPresence, sentPresence Presence
	sentSpectators             int
	// spectatorsDue is the earliest moment to announce only a new number of spectators.
	spectatorsDue time.Time
}

// A group is a set of sessions, with constant-time removal.
type group []*Session

func (g *group) add(s *Session) {
	s.index = len(*g)
	*g = append(*g, s)
}

func (g *group) remove(s *Session) {
	last := len(*g) - 1
	(*g)[s.index] = (*g)[last]
	(*g)[s.index].index = s.index
	*g = slices.Delete(*g, last, last+1)
}

func (m *members) empty() bool { return len(m.seated)+len(m.spectators) == 0 }

// Sessions returns every connection, in no order.
func (m *members) Sessions() []*Session { return slices.Concat(m.seated, m.spectators) }

func (m *members) hasSession(matches func(*Session) bool) bool {
	return slices.ContainsFunc(m.seated, matches) || slices.ContainsFunc(m.spectators, matches)
}

func (m *members) groupFor(held []protocol.Mark) *group {
	if len(held) > 0 {
		return &m.seated
	}
	return &m.spectators
}

func (m *members) add(s *Session) {
	s.Present = true
	m.groupFor(s.Marks).add(s)
}

func (m *members) remove(s *Session) {
	if s.Present {
		s.Present = false
		m.groupFor(s.Marks).remove(s)
	}
}

func (r *Room) closeSessions(code protocol.CloseCode) {
	for _, s := range r.Sessions() {
		r.remove(s)
		s.peer.Close(code)
	}
}

// refresh welcomes a session again if its marks have changed.
func (r *Room) refresh(s *Session) {
	if held := r.marksFor(s); !slices.Equal(held, s.Marks) {
		r.remove(s)
		s.Marks = held
		r.add(s)
		r.Welcome(s)
	}
}

func (r *Room) marksFor(s *Session) []protocol.Mark {
	if s.Watching {
		return noMarks
	}
	return r.state.MarksOf(s.Player)
}

// Welcome tells a session who it is here.
func (r *Room) Welcome(s *Session) {
	s.sentChatAllowed = r.registry.config.ChatAllowed()
	welcome := protocol.Welcome{Type: protocol.FrameWelcome, Token: s.token, Player: s.Player, Marks: s.Marks, Chat: s.sentChatAllowed}
	if len(s.Marks) > 0 {
		welcome.Name = r.namedSeats.Of(s.Marks[0]).Name
	} else {
		welcome.Name = cmp.Or(r.lookUp(s.Player).Text, s.offeredName, protocol.FriendlyName(s.Player))
	}
	r.mode.Greet(&welcome)
	s.Send(protocol.Encode(welcome))
}
