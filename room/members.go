package room

import (
	"cmp"
	"slices"
	"time"

	"tttd/protocol"
)

// members holds a room's sessions, and what was last broadcast about who is present.
type members struct {
	seated, spectators group
	// offlineSince is when each seat's holder went offline. It is zero while they are online, or
	// while being offline cannot cost them their seat or the game.
	offlineSince protocol.Sides[time.Time]

	// lastPresence is who was online or away when the room last checked, and sentPresence is who
	// was at the last broadcast.
	lastPresence, sentPresence Presence
	// sentSpectators is the number of spectators in the last broadcast, or -1 to force another.
	sentSpectators int
	// spectatorsDue is the earliest time for a broadcast in which only the number of spectators has
	// changed.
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

// Sessions returns the sessions of all players and spectators, in no particular order.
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

// refresh updates which seats a session plays from the room's record. If they have changed, it
// tells the session in a new welcome frame.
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

// Welcome sends a session a welcome frame, which has its token, player id, name and marks.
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
