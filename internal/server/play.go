package server

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"tttd/protocol"
	"tttd/room"
)

// A visit is the conversation between a socket and a room.
type visit struct {
	*socket
	code      string
	player    string
	session   *room.Session // nil until join
	joinTimer *time.Timer
	chat      *rate.Limiter // nil until the first line
}

func (s *Server) roomSocket(w http.ResponseWriter, r *http.Request) error {
	v := &visit{}
	var far *relay
	refusal := s.withRoom(r, func(code string) error {
		v.code = code
		hop, err := s.locate(r, code)
		if hop != nil {
			far, err = s.dialOwner(r, hop, code)
		}
		return err
	})
	if far == nil || refusal != nil {
		return s.serveSocket(w, r, refusal, v.begin)
	}
	err := s.serveSocket(w, r, nil, far.begin)
	if far.socket == nil { // the client's own socket was refused
		far.end()
	}
	return err
}

func (v *visit) begin(c *socket) conversation {
	within := c.server.Limits.JoinWithin
	v.socket, v.joinTimer = c, time.AfterFunc(within, func() {
		c.send("", protocol.Errorf(protocol.CodeNotJoined, "send join within %v of connecting", within))
		c.Close(protocol.CloseJoinTimeout)
	})
	return v
}

func (v *visit) handle(c protocol.Command) {
	switch {
	case c.Type == protocol.CommandJoin && v.session == nil:
		v.join(c)
	case c.Type == protocol.CommandJoin:
		v.reply(c.ID, protocol.Errorf(protocol.CodeBadFrame, "this connection has already joined"))
	case v.session == nil:
		v.reply(c.ID, protocol.Errorf(protocol.CodeNotJoined, "send join first"))
	case c.Type == protocol.CommandPing:
		v.pong(c.ID)
	default:
		v.forward(c)
	}
}

func (v *visit) join(c protocol.Command) {
	err := v.enter(context.Background(), c)
	switch protocol.CodeOf(err) {
	case "":
		v.joinTimer.Stop()
		v.reply(c.ID, nil)
	case protocol.CodeBadToken, protocol.CodeBadName, protocol.CodeTooLong:
		v.reply(c.ID, err) // they may try again
	default:
		v.turnAway(c.ID, err)
		v.reply("", nil)
	}
}

func (v *visit) enter(ctx context.Context, c protocol.Command) (err error) {
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	if v.player, err = protocol.PlayerID(c.Token); err != nil {
		return err
	}
	given, err := v.server.Host.Admit(v.player)
	if err == nil && given != "" {
		c.Name = given
		err = v.server.Rooms.Order(ctx, v.code, room.Order{Kind: room.OrderRename, Player: protocol.Player{Player: v.player, Name: given}})
	}
	if err != nil {
		return err
	}
	guest := room.Guest{Token: c.Token, Name: c.Name, Watch: c.As == protocol.RoleSpectator, Peer: &v.outbox}
	v.session, err = v.server.Rooms.Join(ctx, v.code, guest)
	return err
}

// allow applies the checks that are the server's and not the room's.
func (v *visit) allow(c protocol.Command) error {
	switch c.Type {
	case protocol.CommandChat:
		if v.chat == nil {
			v.chat = v.server.Limits.Chat.limiter()
		}
		return spend(v.chat, "lines of chat")
	case protocol.CommandRename:
		given, err := v.server.Host.Admit(v.player)
		if given != "" {
			return protocol.Errorf(protocol.CodeForbidden, "the host has chosen your name")
		}
		return err
	}
	return nil
}

func (v *visit) forward(c protocol.Command) {
	if err := v.allow(c); err != nil {
		v.reply(c.ID, err)
		return
	}
	id, isMove, began := c.ID, c.Type == protocol.CommandMove, time.Now()
	v.session.Do(c, func(err error) {
		if isMove && err == nil {
			v.server.Metrics.Moved(time.Since(began))
		}
		v.reply(id, err)
	})
}

func (v *visit) end() {
	v.joinTimer.Stop()
	if v.session != nil {
		v.session.Leave()
	}
}
