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
	// Name becomes theirs if they take a new seat. Somebody who has none is shown under a friendly one.
	Name string
	// Watch takes no seat, even if one is free or theirs.
	Watch bool
	// Observe is like Watch, for a screen, which takes no part but to chat.
	Observe bool
	// Program has them shown as a bot. A room in which one sits down is no longer rated.
	Program bool
	// Hidden says that nobody is looking at their screen. The command set_hidden changes that.
	Hidden bool
	Peer   Peer
	// Throttle, if set, runs any costly work that their commands cause: the search for a custom board's openings.
	// The room waits for it.
	Throttle func(work func())
}

// A Session is one connection's place in a room. Do and Leave may be called from any goroutine. The rest is for its mode.
type Session struct {
	Player                       string
	Program, Watching, Observing bool
	// Marks is empty while it is Watching, even if its player has a seat.
	Marks []protocol.Mark
	// Present is set from its first welcome until it leaves.
	Present bool

	room     *Room
	peer     Peer
	throttle func(work func())
	token    string
	// offeredName is its guest's, and nameAtJoin the one that the player had then.
	offeredName, nameAtJoin string
	index                   int
	sentChatAllowed, hidden bool
}

func newSession(guest Guest) (s *Session, err error) {
	s = &Session{Player: guest.Player, Program: guest.Program, Watching: guest.Watch || guest.Observe, Observing: guest.Observe, peer: guest.Peer, token: guest.Token}
	s.throttle, s.hidden = guest.Throttle, guest.Hidden
	if s.token == "" {
		s.token = protocol.NewToken()
	}
	if s.Player == "" {
		s.Player, err = protocol.PlayerID(s.token)
	}
	if err == nil && guest.Name != "" {
		s.offeredName, err = protocol.CleanName(guest.Name)
	}
	return s, err
}

// Send gives the connection a frame that is no state.
func (s *Session) Send(frame []byte) { s.peer.Send(frame) }

// Do hands a command to the room, and waits only until the room has taken it.
// The room calls reply once, with nil or a refusal, after the peer has been
// given the state that shows the effect. Like a peer, reply must not block.
func (s *Session) Do(command protocol.Command, reply func(error)) {
	task := func() {
		err := errUnavailable
		defer func() { reply(err) }() // even if the room panics
		wasSpectator := len(s.Marks) == 0
		err = s.room.serve(s, command)
		if wasSpectator {
			s.room.sendPendingState(s)
		}
	}
	if !s.room.post(context.Background(), task) {
		reply(errUnavailable)
	}
}

// Leave ends the session. The player keeps any seat.
func (s *Session) Leave() {
	s.room.post(context.Background(), func() {
		s.room.remove(s)
		s.room.mode.SessionChanged(s)
		s.room.storeAttendance(s)
		s.room.announcePresence(s.room.Now())
	})
}

func (r *Room) admit(s *Session) error {
	s.room = r
	if s.offeredName != "" {
		s.nameAtJoin = r.lookUp(s.Player).Text
	}
	err := r.Change(func(d *Draft) error {
		err := r.mode.Decide(d, s, protocol.Command{Type: protocol.CommandJoin})
		if err == nil {
			r.add(s) // now, so that the state which shows the new seat shows it online
		}
		return err
	})
	switch {
	case err != nil && !errors.Is(err, ErrSeatsTaken):
		r.remove(s)
		return err
	case !s.Present:
		if err := r.enter(s); err != nil {
			return err
		}
	}
	r.storeAttendance(s)
	r.mode.SessionChanged(s)
	r.showEarlierChat(s)
	return nil
}

// enter admits a session for which nothing had to be stored.
func (r *Room) enter(s *Session) error {
	s.Marks = r.marksFor(s)
	if len(s.Marks) == 0 && len(r.spectators) >= r.registry.config.MaxSpectators {
		return protocol.Errorf(protocol.CodeFull, "this room has all the spectators that it can take")
	}
	r.add(s)
	r.Welcome(s)
	if r.announcePresence(r.Now()) {
		r.sendPendingState(s)
		return nil
	}
	s.peer.SendState(r.frame().Encode())
	if r.sentSpectators != len(r.spectators) {
		r.sentSpectators = -1 // people now know different sizes, so the next announcement must go out
	}
	return nil
}

func (r *Room) serve(s *Session, c protocol.Command) error {
	switch {
	case !s.Present:
		return protocol.Errorf(protocol.CodeNotJoined, "you have left this room")
	case c.Type == protocol.CommandSetHidden:
		s.hidden = c.Hidden
		r.storeAttendance(s)
		return nil
	case c.Type == protocol.CommandChat:
		return r.chat(s, c.Text)
	case c.Type == protocol.CommandRename && len(s.Marks) == 0:
		name, err := protocol.CleanName(c.Name)
		if err != nil {
			return err
		}
		return r.keepName(s.Player, name)
	case s.Observing:
		return protocol.Errorf(protocol.CodeForbidden, "an observer only looks on")
	case c.Type == protocol.CommandSit:
		return r.sit(s, c)
	}
	return r.Change(func(d *Draft) error {
		d.throttle = s.throttle
		return r.decide(d, s, c)
	})
}

// sit also gives its marks back to a watching connection whose player has a seat.
func (r *Room) sit(s *Session, c protocol.Command) error {
	wasWatching := s.Watching
	err := r.Change(func(d *Draft) error {
		s.Watching = false
		return r.mode.Decide(d, s, c)
	})
	if err != nil {
		s.Watching = wasWatching
		return err
	}
	r.refresh(s)
	r.storeAttendance(s)
	r.announcePresence(r.Now())
	return nil
}

func (r *Room) keepName(player, name string) error {
	if r.registry.config.Names.Keep(player, name) != nil {
		return errUnavailable
	}
	r.review(player)
	return nil
}
