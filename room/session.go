package room

import (
	"context"
	"errors"

	"tttd/protocol"
)

// A Peer takes the frames for one connection. A room calls it from its own
// goroutine, so no method may block or call back into the room. Frames are
// shared between peers, and must not be changed.
type Peer interface {
	// SendState takes a state frame, which makes an unsent older one needless.
	SendState(frame []byte)
	// Send takes any other frame. It must arrive, and in order.
	Send(frame []byte)
	// Close says that the room has ended the session.
	Close(code protocol.CloseCode)
}

// A Guest is somebody who asks to enter a room.
type Guest struct {
	// Token holds their seat. If it is empty, their welcome has a new one.
	Token string
	// Player is the token's owner. The default is its [protocol.PlayerID].
	Player string
	// Name is used unless they are returning to their seat, or a tournament names them. If it is empty, they get a friendly one.
	Name string
	// Watch takes no seat, even if one is free or theirs.
	Watch bool
	// Observe is like Watch, for a screen that will neither vote nor queue.
	Observe bool
	// Program has them shown as a bot. A room in which one sits down is no longer rated.
	Program bool
	Peer    Peer
}

// A Session is one connection's place in a room. Its methods may be called from any goroutine.
type Session struct {
	room    *room
	peer    Peer
	token   string
	player  string
	program bool

	// The room's goroutine owns the rest.
	name      string
	watching  bool
	observing bool
	// place is the one in the queue that it was last told.
	place   int
	marks   []protocol.Mark
	index   int
	present bool
}

func newSession(guest Guest) (*Session, error) {
	s := &Session{peer: guest.Peer, token: guest.Token, player: guest.Player, watching: guest.Watch || guest.Observe, observing: guest.Observe, program: guest.Program}
	if s.token == "" {
		s.token = protocol.NewToken()
	}
	var err error
	if s.player == "" {
		s.player, err = protocol.PlayerID(s.token)
	}
	if err != nil {
		return nil, err
	}
	s.name = protocol.FriendlyName(s.player)
	if guest.Name != "" {
		s.name, err = protocol.CleanName(guest.Name)
	}
	return s, err
}

// Do hands a command to the room, and waits only until the room has taken it.
// The room calls reply once, with nil or a refusal, after the peer has been
// given the state that shows the effect. Like a peer, reply must not block.
func (s *Session) Do(command protocol.Command, reply func(error)) {
	task := func() {
		err := errUnavailable
		defer func() { reply(err) }() // even if the room panics
		wasSpectator := len(s.marks) == 0
		err = s.room.serve(s, command)
		if wasSpectator {
			s.room.showHeldState(s)
		}
	}
	if !s.room.post(context.Background(), task) {
		reply(errUnavailable)
	}
}

// Leave ends the session. The player keeps any seat, but for one in a quick match that has not begun.
func (s *Session) Leave() {
	s.room.post(context.Background(), func() { s.room.letGo(s) })
}

func (r *room) letGo(s *Session) {
	r.remove(s)
	r.removeVoter(s)
	if r.state.Quick && len(s.marks) > 0 {
		// If this fails, the next to sit down does it.
		_ = r.change(func(d *draft) error { return d.dropAbsentSeekers(r.observePresence(d.now), "") })
	}
	r.announcePresence(r.now())
}

func (r *room) admit(s *Session) error {
	s.room = r
	err := r.change(func(d *draft) error {
		if s.watching && !s.observing && d.isCalled(s.player) {
			s.watching = false
		}
		if s.watching {
			return errAlreadyDone
		}
		_ = d.dropAbsentSeekers(r.observePresence(d.now), s.player) // after a restart, nobody has left
		if err := d.sit(protocol.Player{Player: s.player, Name: s.name, Program: s.program}); err != nil {
			return err
		}
		// Added now, so that the state which shows the new seat shows it online.
		r.add(s)
		return nil
	})
	switch {
	case err != nil && !errors.Is(err, errSeatsTaken):
		r.remove(s)
		return err
	case !s.present:
		if err := r.enter(s); err != nil {
			return err
		}
	}
	if r.crowd != nil {
		r.greetVoter(s)
	}
	r.showName(s)
	r.showEarlierChat(s)
	return nil
}

// enter admits a session for which nothing had to be stored.
func (r *room) enter(s *Session) error {
	s.marks, s.name = r.seatOf(s)
	if len(s.marks) == 0 && len(r.spectators) >= r.registry.config.MaxSpectators {
		return protocol.Errorf(protocol.CodeFull, "this room has all the spectators that it can take")
	}
	r.add(s)
	r.welcome(s)
	if r.announcePresence(r.now()) {
		r.showHeldState(s)
		return nil
	}
	s.peer.SendState(r.frame().Encode())
	if r.toldSpectators != len(r.spectators) {
		r.toldSpectators = -1 // people now know different sizes, so the next announcement must go out
	}
	return nil
}

func (r *room) serve(s *Session, c protocol.Command) error {
	switch {
	case !s.present:
		return protocol.Errorf(protocol.CodeNotJoined, "you have left this room")
	case c.Type == protocol.CommandChat:
		return r.chat(s, c.Text)
	case c.Type == protocol.CommandRename && len(s.marks) == 0:
		return r.renameSpectator(s, c.Name)
	case s.observing:
		return errObserver
	case c.Type == protocol.CommandVote:
		return r.vote(s, c)
	case c.Type == protocol.CommandSit:
		return r.sit(s, c)
	}
	if c.Type == protocol.CommandQueue && len(r.state.marksOf(s.player)) == 0 {
		s.watching = false // a seat may be free at once
	}
	return r.change(func(d *draft) error {
		return d.decide(sender{player: s.player, name: s.name, marks: s.marks, away: r.observePresence(d.now).away}, c)
	})
}

// sit also gives its marks back to a watching connection whose player has a seat.
func (r *room) sit(s *Session, c protocol.Command) error {
	wasWatching := s.watching
	err := r.change(func(d *draft) error {
		s.watching = false
		_ = d.dropAbsentSeekers(r.observePresence(d.now), s.player)
		return d.decide(sender{player: s.player, name: s.name, program: s.program}, c)
	})
	if err != nil {
		s.watching = wasWatching
		return err
	}
	r.refresh(s)
	r.announcePresence(r.now())
	return nil
}

func (r *room) renameSpectator(s *Session, typed string) error {
	name, err := protocol.CleanName(typed)
	if err == nil {
		s.name = name
		r.showName(s)
	}
	return err
}
