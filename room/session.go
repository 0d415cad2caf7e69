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
	// SendState queues a state frame. The peer may drop an older state that it has not sent yet.
	SendState(frame []byte)
	// Send queues a frame that is not a state frame. These frames must all be delivered, in order.
	Send(frame []byte)
	// Close says that the room has ended the session.
	Close(code protocol.CloseCode)
}

// A Guest is somebody who asks to enter a room.
type Guest struct {
	// Token is the secret that owns the guest's seat. If it is empty, the room makes a new token,
	// which the welcome frame carries.
	Token string
	// Player is the guest's player id. The default is the [protocol.PlayerID] of Token.
	Player string
	// Name is stored as the player's name if the guest takes a new seat. A player with no name is
	// shown under a [protocol.FriendlyName].
	Name string
	// Watch joins as a spectator, even if a seat is free or is the player's own.
	Watch bool
	// Observe joins as a spectator that is only a display, such as a projector. An observer can
	// chat, and cannot sit, queue or vote.
	Observe bool
	// Program has the guest shown as a bot. A room in which a program sits down is no longer rated.
	Program bool
	// Hidden says that nobody is looking at the guest's screen. The command set_hidden changes
	// that.
	Hidden bool
	// Peer receives the guest's frames, and is required.
	Peer Peer
	// Throttle, if set, is called to run any costly work that the guest's commands cause, which is
	// the search for a custom board's openings. The room waits until Throttle returns.
	Throttle func(work func())
}

// A Session is one connection's place in a room, from [Registry.Join] until [Session.Leave]. Do and
// Leave may be called from any goroutine. The fields and Send are for the room's [Mode].
type Session struct {
	Player                       string
	Program, Watching, Observing bool
	// Marks has the seats that the session plays. It is empty while Watching is set, even if the
	// player has a seat.
	Marks []protocol.Mark
	// Present is set from when the room admits the session until the session ends.
	Present bool

	room     *Room
	peer     Peer
	throttle func(work func())
	token    string
	// offeredName is [Guest.Name], cleaned. nameAtJoin is the player's stored name at the join.
	offeredName, nameAtJoin string
	// index is the session's position in the room's list of seated sessions, or of spectators.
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

// Send sends the connection a frame other than a state.
func (s *Session) Send(frame []byte) { s.peer.Send(frame) }

// Do hands a command to the room, and waits only until the room has taken it. The room calls reply
// once, with nil or a refusal, after the peer has been given the state that shows the effect. Like
// a peer's methods, reply must not block.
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

// admit joins a new session to the room, in a seat if the mode gives it one.
func (r *Room) admit(s *Session) error {
	s.room = r
	if s.offeredName != "" {
		s.nameAtJoin = r.lookUp(s.Player).Text
	}
	err := r.Change(func(d *Draft) error {
		err := r.mode.Decide(d, s, protocol.Command{Type: protocol.CommandJoin})
		if err == nil {
			// Add the session before the broadcast, so that its new seat is shown as online.
			r.add(s)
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

// enter admits a session whose join did not change the room's record: a spectator, or a player who
// returns to their seat.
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
		// The sessions now know different numbers, so the next announcement must go out.
		r.sentSpectators = -1
	}
	return nil
}

// serve carries out one command from a session.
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

// sit carries out the sit command. A watching session whose player already has a seat goes back to
// playing that seat.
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
