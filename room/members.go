package room

import (
	"runtime"
	"slices"
	"time"

	"tttd/protocol"
)

// AwayAfter is how long a player is offline before the opponent may free the
// seat or claim the win. It counts from no earlier than the room's loading.
const AwayAfter = time.Minute

// The audience's size is announced at most this often, so that a crowd's
// arrival costs in proportion to its size, and not to the square of it.
const audienceEvery = 900 * time.Millisecond

const crowd = 32

// members are a room's connections, and what they were last told about each other.
type members struct {
	seated, audience group
	offlineSince     protocol.Sides[time.Time]

	toldPresence presence
	toldAudience int
	// audienceDue is the earliest moment to announce only a new size of the audience.
	audienceDue time.Time
}

type presence struct{ online, away protocol.Sides[bool] }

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

func (m *members) empty() bool { return len(m.seated)+len(m.audience) == 0 }

func (m *members) all() []*Session { return slices.Concat(m.seated, m.audience) }

func (m *members) groupFor(held []protocol.Mark) *group {
	if len(held) > 0 {
		return &m.seated
	}
	return &m.audience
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

func (m *members) dismiss(s *Session, code protocol.CloseCode) {
	m.remove(s)
	s.peer.Close(code)
}

func (m *members) dismissAll(code protocol.CloseCode) {
	for _, s := range m.all() {
		m.dismiss(s, code)
	}
}

// reseat brings every session in line with the seats.
func (r *room) reseat() {
	for _, s := range r.all() {
		r.refresh(s)
	}
}

// refresh welcomes a session again if its marks have changed.
func (r *room) refresh(s *Session) {
	var held []protocol.Mark
	if held, s.name = r.standing(s); !slices.Equal(held, s.marks) {
		r.remove(s)
		s.marks = held
		r.add(s)
		r.welcome(s)
	}
}

// standing returns the marks and the name that the seats give a session.
func (r *room) standing(s *Session) (held []protocol.Mark, name string) {
	if held = r.state.marksOf(s.player); s.watching || len(held) == 0 {
		return noMarks, s.name
	}
	return held, r.state.Seats.Of(held[0]).Name
}

func (r *room) welcome(s *Session) {
	s.peer.Send(protocol.Encode(protocol.Welcome{
		Type: protocol.FrameWelcome, Token: s.token, Player: s.player, Name: s.name, Marks: s.marks, Chat: r.registry.config.ChatAllowed(),
	}))
}

// observePresence notes who is offline as of now, and returns who is online or away.
func (r *room) observePresence(now time.Time) (here presence) {
	for _, mark := range marks {
		who, since := r.state.Seats.Of(mark), r.offlineSince.Of(mark)
		online := who != nil && (who.Bot != "" || slices.ContainsFunc(r.seated, func(s *Session) bool { return s.player == who.Player }))
		if online || who == nil {
			since = time.Time{}
		} else if since.IsZero() {
			since = now
		}
		r.offlineSince = r.offlineSince.With(mark, since)
		here.online = here.online.With(mark, online)
		here.away = here.away.With(mark, !since.IsZero() && now.Sub(since) >= AwayAfter)
	}
	return here
}

// presenceDeadline returns when there will be news about who is here, or zero.
func (m *members) presenceDeadline() (next time.Time) {
	if m.toldAudience != len(m.audience) {
		next = m.audienceDue
	}
	for _, mark := range marks {
		if since := m.offlineSince.Of(mark); !since.IsZero() && !m.toldPresence.away.Of(mark) {
			next = earlier(next, since.Add(AwayAfter))
		}
	}
	return next
}

// announcePresence broadcasts if there is news about who is here, and reports whether it did.
func (r *room) announcePresence(now time.Time) bool {
	audienceNews := r.toldAudience != len(r.audience) && !now.Before(r.audienceDue)
	if !audienceNews && r.observePresence(now) == r.toldPresence {
		return false
	}
	if audienceNews {
		r.audienceDue = now.Add(audienceEvery)
	}
	r.broadcast(now)
	return true
}

func (r *room) frame(now time.Time) protocol.State {
	return r.state.frameView(now, r.observePresence(now), len(r.audience))
}

// broadcast encodes the state once and gives it to everyone, players first.
func (r *room) broadcast(now time.Time) {
	r.toldPresence, r.toldAudience = r.observePresence(now), len(r.audience)
	if r.empty() {
		return
	}
	frame := r.state.frameView(now, r.toldPresence, r.toldAudience).Encode()
	for _, s := range r.seated {
		s.peer.SendState(frame)
	}
	if len(r.audience) > crowd {
		runtime.Gosched() // the players' writers run before a thousand others are started
	}
	for _, s := range r.audience {
		s.peer.SendState(frame)
	}
}
