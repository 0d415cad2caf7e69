package api

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"tttd/internal/people/player"
	"tttd/internal/transport/limit"
	"tttd/internal/transport/socket"
	"tttd/protocol"
	"tttd/room"
)

// A roomSocket is the handler of a socket to a room on this server. It applies the server's limits,
// and forwards each command to the room.
type roomSocket struct {
	*socket.Conn
	server    *Server
	code      string
	player    string
	session   *room.Session // nil until join
	visit     *player.Visit
	joinTimer *time.Timer
	chat      *rate.Limiter // nil until the first line
	// newcomer is set if the player joined under a name that the server does not have yet, until
	// their address has been charged for storing that name.
	newcomer bool
}

func (s *Server) followRoom(r *request) (any, error) {
	hop, err := s.locate(r)
	if hop != nil {
		return s.relay(r, hop)
	}
	return s.socket(r, func(c *socket.Conn) socket.Handler {
		return &roomSocket{Conn: c, server: s, code: r.code, joinTimer: c.ExpectJoin()}
	}), err
}

func (rs *roomSocket) Handle(c protocol.Command) {
	switch {
	case c.Type == protocol.CommandJoin && rs.session == nil:
		rs.AnswerJoin(c.ID, rs.join(context.Background(), c), rs.joinTimer)
	case c.Type == protocol.CommandJoin:
		rs.Reply(c.ID, protocol.Errorf(protocol.CodeBadFrame, "this connection has already joined"))
	case rs.session == nil:
		rs.Reply(c.ID, socket.ErrJoinFirst)
	case c.Type == protocol.CommandPing:
		rs.Pong(c.ID)
	default:
		rs.forward(c)
	}
}

func (rs *roomSocket) join(ctx context.Context, c protocol.Command) error {
	s := rs.server
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	caller, err := s.People.Identify(ctx, c.Token)
	if err == nil && s.Node != nil {
		// The host's settings may have changed on another node, and a player can get here before
		// the event does.
		err = s.Host.Refresh(ctx)
	}
	if err != nil {
		return err
	}
	name, err := caller.NameForJoin(c)
	if err != nil {
		return err
	}
	rs.player, rs.newcomer = caller.ID, name != ""
	guest := room.Guest{Token: c.Token, Player: caller.ID, Name: name, Program: c.Program, Hidden: c.Hidden, Peer: rs.Conn, Throttle: rs.inTurn}
	guest.Watch, guest.Observe = c.As == protocol.RoleSpectator, c.As == protocol.RoleObserver
	if !guest.Watch && !guest.Observe {
		if err := rs.chargeNewcomer(); err != nil {
			return err
		}
	}
	rs.session, err = s.Rooms.Join(ctx, rs.code, guest)
	if err == nil {
		rs.visit = s.People.Arrive(ctx, caller, player.Place{Room: rs.code}, rs)
		rs.visit.Hidden.Store(c.Hidden)
	}
	return err
}

// Dismiss implements [player.Socket]. If the host has removed the player, it also tells the room.
func (rs *roomSocket) Dismiss(refusal error) {
	if errors.Is(refusal, player.ErrRemoved) {
		// The room may miss the removal by itself: it does not watch for changes to a mere
		// spectator, and may have checked just before this player sat down.
		remove := room.Order{Kind: room.OrderRemove, Player: protocol.Player{Player: rs.player}}
		go func() { _ = rs.server.Rooms.Order(context.Background(), rs.code, remove) }()
	}
	rs.Conn.Dismiss(refusal)
}

// allow applies the server's rate limits and its check on renaming, before a command reaches the
// room.
func (rs *roomSocket) allow(c protocol.Command) error {
	switch c.Type {
	case protocol.CommandChat:
		if rs.chat == nil {
			rs.chat = rs.server.Limits.Chat.Limiter()
		}
		if err := limit.Spend(rs.chat, 1, "lines of chat"); err != nil {
			return err
		}
		return rs.chargeNewcomer()
	case protocol.CommandSit, protocol.CommandQueue:
		return rs.chargeNewcomer()
	case protocol.CommandRename:
		if err := rs.server.People.AllowRename(context.Background(), rs.player); err != nil {
			return err
		}
		return rs.server.addresses.Spend(rs.Address, limit.PlayerChanges, 1)
	}
	return nil
}

// chargeNewcomer counts the storing of a player's new name against the address's rate limit, once.
func (rs *roomSocket) chargeNewcomer() error {
	if !rs.newcomer {
		return nil
	}
	err := rs.server.addresses.Spend(rs.Address, limit.Newcomers, 1)
	rs.newcomer = err != nil
	return err
}

// forward gives a command to the room, and replies once the room has decided.
func (rs *roomSocket) forward(c protocol.Command) {
	if err := rs.allow(c); err != nil {
		rs.Reply(c.ID, err)
		return
	}
	if c.Type == protocol.CommandRename {
		rs.rename(c)
		return
	}
	if c.Type == protocol.CommandSetHidden {
		rs.visit.Hidden.Store(c.Hidden)
	}
	id, isMove, began := c.ID, c.Type == protocol.CommandMove, time.Now()
	rs.session.Do(c, func(err error) {
		if isMove && err == nil {
			rs.server.Metrics.Moved(time.Since(began))
		}
		rs.Reply(id, err)
	})
}

// rename has the room store the player's new name, and replies only once the name shows everywhere.
func (rs *roomSocket) rename(c protocol.Command) {
	answer := make(chan error, 1)
	rs.session.Do(c, func(err error) { answer <- err })
	err := <-answer
	if err == nil {
		err = rs.server.People.Refresh(context.Background(), rs.player)
	}
	rs.Reply(c.ID, err)
}

func (rs *roomSocket) End() {
	rs.joinTimer.Stop()
	if rs.session != nil {
		rs.server.People.Leave(rs.visit)
		rs.session.Leave()
	}
}
