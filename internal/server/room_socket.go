package server

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"tttd/protocol"
	"tttd/room"
)

// A roomSocket is a socket to a room on this server.
type roomSocket struct {
	*socket
	code      string
	player    string
	session   *room.Session // nil until join
	joinTimer *time.Timer
	chat      *rate.Limiter // nil until the first line
}

func (s *Server) serveRoom(w http.ResponseWriter, r *http.Request) error {
	rs := &roomSocket{}
	var far *relay
	refusal := s.withRoom(r, func(code string) error {
		rs.code = code
		hop, err := s.locate(r, code)
		if hop != nil {
			far, err = s.dialOwner(r, hop, code)
		}
		return err
	})
	if far == nil || refusal != nil {
		return s.serveSocket(w, r, refusal, rs.begin)
	}
	err := s.serveSocket(w, r, nil, far.begin)
	if far.socket == nil { // the client's own socket was refused
		far.end()
	}
	return err
}

func (rs *roomSocket) begin(c *socket) frameHandler {
	rs.socket, rs.joinTimer = c, c.expectJoin()
	return rs
}

func (rs *roomSocket) handle(c protocol.Command) {
	switch {
	case c.Type == protocol.CommandJoin && rs.session == nil:
		rs.join(c)
	case c.Type == protocol.CommandJoin:
		rs.reply(c.ID, protocol.Errorf(protocol.CodeBadFrame, "this connection has already joined"))
	case rs.session == nil:
		rs.reply(c.ID, errJoinFirst)
	case c.Type == protocol.CommandPing:
		rs.pong(c.ID)
	default:
		rs.forward(c)
	}
}

func (rs *roomSocket) join(c protocol.Command) {
	err := rs.enter(context.Background(), c)
	switch protocol.CodeOf(err) {
	case "":
		rs.joinTimer.Stop()
		rs.reply(c.ID, nil)
	case protocol.CodeBadToken, protocol.CodeBadName, protocol.CodeTooLong:
		rs.reply(c.ID, err) // they may try again
	default:
		rs.turnAway(c.ID, err)
		rs.reply("", nil)
	}
}

func (rs *roomSocket) enter(ctx context.Context, c protocol.Command) (err error) {
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	rs.player, err = protocol.PlayerID(c.Token)
	if err != nil {
		return err
	}
	given, err := rs.server.Host.Admit(ctx, rs.player)
	if err != nil {
		return err
	}
	if given != "" {
		c.Name = given
		if err := rs.applyModeration(ctx); err != nil {
			return err
		}
	}
	guest := room.Guest{Token: c.Token, Name: c.Name, Watch: c.As == protocol.RoleSpectator, Peer: &rs.outbox}
	rs.session, err = rs.server.Rooms.Join(ctx, rs.code, guest)
	if err != nil {
		return err
	}
	// The room may have been told of a decision just before this player was in it.
	if now, refusal := rs.server.Host.Moderation().Admit(rs.player); now != given || refusal != nil {
		return rs.applyModeration(ctx)
	}
	return nil
}

func (rs *roomSocket) applyModeration(ctx context.Context) error {
	order, needed := rs.server.Host.Moderation().OrderFor(rs.player)
	if !needed {
		return nil
	}
	return rs.server.Rooms.Order(ctx, rs.code, order)
}

// allow applies the checks that are the server's and not the room's.
func (rs *roomSocket) allow(c protocol.Command) error {
	switch c.Type {
	case protocol.CommandChat:
		if rs.chat == nil {
			rs.chat = rs.server.Limits.Chat.limiter()
		}
		return spend(rs.chat, "lines of chat")
	case protocol.CommandRename:
		return rs.server.Host.Moderation().AllowRename(rs.player)
	}
	return nil
}

func (rs *roomSocket) forward(c protocol.Command) {
	if err := rs.allow(c); err != nil {
		rs.reply(c.ID, err)
		return
	}
	id, isMove, began := c.ID, c.Type == protocol.CommandMove, time.Now()
	rs.session.Do(c, func(err error) {
		if isMove && err == nil {
			rs.server.Metrics.Moved(time.Since(began))
		}
		rs.reply(id, err)
	})
}

func (rs *roomSocket) end() {
	rs.joinTimer.Stop()
	if rs.session != nil {
		rs.session.Leave()
	}
}
