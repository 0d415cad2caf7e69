package room

import (
	"slices"
	"time"

	"tttd/protocol"
)

// members are a room's connections, and what they were last told about each other.
type members struct {
	seated, spectators group
	offlineSince       protocol.Sides[time.Time]

	toldPresence   presence
	toldSpectators int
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

func (m *members) all() []*Session { return slices.Concat(m.seated, m.spectators) }

func (m *members) groupFor(held []protocol.Mark) *group {
	if len(held) > 0 {
		return &m.seated
	}
	return &m.spectators
}

func (m *members) add(s *Session) {
	s.present = true
	m.groupFor(s.marks).add(s)
}

func (m *members) remove(s *Session) {
	if s.present {
		s.present = false
		m.groupFor(s.marks).remove(s)
	}
}

func (r *room) dismiss(s *Session, code protocol.CloseCode) {
	r.remove(s)
	r.removeVoter(s)
	s.peer.Close(code)
}

func (r *room) dismissAll(code protocol.CloseCode) {
	for _, s := range r.all() {
		r.dismiss(s, code)
	}
}

// sessionOf returns one of a player's, or nil.
func (r *room) sessionOf(player string) *Session {
	for _, s := range r.all() {
		if s.player == player && !s.observing {
			return s
		}
	}
	return nil
}

// reseat brings every session in line with the seats.
func (r *room) reseat() {
	for _, s := range r.all() {
		r.refresh(s)
	}
}

// refresh welcomes a session again if its marks have changed.
func (r *room) refresh(s *Session) {
	if s.place > 0 && len(r.state.marksOf(s.player)) > 0 && !s.observing {
		s.watching = false // their turn has come
	}
	var held []protocol.Mark
	held, s.name = r.seatOf(s)
	if !slices.Equal(held, s.marks) {
		r.remove(s)
		s.marks = held
		r.add(s)
		r.welcome(s)
	}
}

// seatOf returns the marks and the name that the seats give a session.
func (r *room) seatOf(s *Session) (held []protocol.Mark, name string) {
	held = r.state.marksOf(s.player)
	if s.watching || len(held) == 0 {
		return noMarks, s.name
	}
	return held, r.state.Seats.Of(held[0]).Name
}

func (r *room) welcome(s *Session) {
	s.place = r.state.placeOf(s.player)
	s.peer.Send(protocol.Encode(protocol.Welcome{
		Type: protocol.FrameWelcome, Token: s.token, Player: s.player, Name: s.name, Marks: s.marks, Chat: r.registry.config.ChatAllowed(),
		Place: s.place,
	}))
}
