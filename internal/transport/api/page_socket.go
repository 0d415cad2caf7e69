package api

// Each of our own pages has one socket for all the screens that it follows, and at most one
// subscription to each screen.
//
//	→ {"type":"follow","id":1,"screen":"place","query":"tournament=HB3NPD"}
//	← {"type":"ack","id":1}
//	← {"type":"place_screen",…}
//	→ {"type":"unfollow","screen":"place"}
//
// Following a screen again replaces its subscription. No frame of the old subscription comes after
// the ack.

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"tttd/internal/people/player"
	"tttd/internal/transport/socket"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

const commandFollow, commandUnfollow protocol.CommandType = "follow", "unfollow"

// A pageSocket is the handler of the one socket over which a page follows its screens: its live
// views of the server's data.
type pageSocket struct {
	*socket.Conn
	server *Server
	// root is the server's root as the page addresses it.
	root          *url.URL
	subscriptions []*subscription
}

// A subscription is one screen (a live view of the server's data) that a page follows.
type subscription struct {
	page     *pageSocket
	screen   string
	unfollow func()
	// visit is set only for the screen "me". Following that screen makes the player count as
	// present.
	visit *player.Visit
}

func (s *Server) followScreens(r *request) (any, error) {
	return s.socket(r, func(c *socket.Conn) socket.Handler {
		c.PeerPings.Store(true)
		return &pageSocket{Conn: c, server: s, root: r.root}
	}), nil
}

// Decode implements [socket.Decoder]. The frame's "screen" and "query" become the command's Name
// and Text.
func (*pageSocket) Decode(frame []byte) (protocol.Command, error) {
	var c struct {
		protocol.Command
		Screen, Query string
	}
	if json.Unmarshal(frame, &c) != nil {
		return protocol.Command{}, protocol.Errorf(protocol.CodeBadFrame, "a frame must be a JSON object")
	}
	c.Name, c.Text = c.Screen, c.Query
	return c.Command, nil
}

func (p *pageSocket) Handle(c protocol.Command) {
	switch c.Type {
	case protocol.CommandPing:
		p.Pong(c.ID)
	case protocol.CommandSetHidden:
		for _, sub := range p.subscriptions {
			if sub.visit != nil {
				sub.visit.Hidden.Store(c.Hidden)
			}
		}
		p.Reply(c.ID, nil)
	case commandUnfollow:
		p.unfollow(c.Name)
		p.Reply(c.ID, nil)
	case commandFollow:
		p.unfollow(c.Name)
		p.follow(c)
	default:
		p.Reply(c.ID, protocol.Errorf(protocol.CodeUnknownType, "this socket takes only follow, unfollow, set_hidden and ping"))
	}
}

func (p *pageSocket) follow(c protocol.Command) {
	sub := &subscription{page: p, screen: c.Name}
	// Dress the command as a request, so that a screen has the same limits as a route.
	r := &request{Request: &http.Request{URL: &url.URL{RawQuery: c.Text}}, ctx: context.Background(), address: p.Address, root: p.root, token: c.Token}
	r.caller.Host = p.server.Host.Is(c.Token)
	viewer := r.viewer()
	topic, err := live.Topic{}, r.paramErr
	if err == nil && sub.screen == "me" {
		topic, err = sub.arrive(r, c, viewer.Room)
	} else if err == nil {
		topic, err = p.server.findScreen(r, sub.screen, viewer)
	}
	p.Reply(c.ID, err)
	if err == nil {
		sub.unfollow = p.server.feeds.Follow(topic, viewer, r.lane(), sub)
		p.subscriptions = append(p.subscriptions, sub)
	}
}

// arrive marks the player as present, and returns the topic of their screen "me". A player whom the
// host has removed may follow it too, so that they learn of being let back.
func (sub *subscription) arrive(r *request, c protocol.Command, room string) (live.Topic, error) {
	s, ctx := sub.page.server, context.Background()
	caller, err := s.People.Identify(ctx, c.Token)
	if err == nil {
		_, err = caller.NameForJoin(c)
	}
	if err != nil && !errors.Is(err, player.ErrRemoved) {
		return live.Topic{}, err
	}
	sub.visit = s.People.Arrive(ctx, caller, player.Place{IsPage: true}, sub)
	sub.visit.Hidden.Store(c.Hidden)
	query := r.URL.Query()
	return s.meScreenTopic(mePage{player: caller.ID, room: room, isSeated: query.Has("seated"), hasLists: query.Has("lists")}), nil
}

func (p *pageSocket) unfollow(screen string) {
	p.subscriptions = slices.DeleteFunc(p.subscriptions, func(sub *subscription) bool {
		if sub.screen == screen {
			sub.end()
		}
		return sub.screen == screen
	})
}

func (p *pageSocket) End() {
	for _, sub := range p.subscriptions {
		sub.end()
	}
}

func (sub *subscription) end() {
	sub.unfollow()
	if sub.visit != nil {
		sub.page.server.People.Leave(sub.visit)
	}
}

// SendState implements [live.Follower].
func (sub *subscription) SendState(frame []byte) { sub.page.SendNewest(sub.screen, frame) }

// Fail implements [live.Follower]. The page's other screens go on.
func (sub *subscription) Fail(err error) {
	sub.SendState(protocol.Encode(screen.Failure{Type: screen.FrameFailure, Screen: sub.screen, Error: *sub.page.server.noteRefusal(err)}))
}

// Dismiss implements [player.Socket]. It closes the page's socket, unless the host has removed the
// player, who keeps the socket to learn of being let back.
func (sub *subscription) Dismiss(refusal error) {
	if !errors.Is(refusal, player.ErrRemoved) {
		sub.page.Dismiss(refusal)
	}
}
