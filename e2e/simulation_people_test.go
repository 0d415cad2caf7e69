package e2e

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// A guest is a player, who may have several phones.
type guest struct {
	id   string
	name string // "" once erased
	// Their last quick match, and the game of their last move.
	quickRoom, movedIn string
	askedAt, movedAt   time.Time
}

// A phone shows one room at a time, and has a personal socket, as a page does.
type phone struct {
	*guest
	token    string
	personal *harness.Socket // nil while it is locked
	call     *atomic.Pointer[protocol.Call]
	room     string
	conn     *client.Conn // nil unless it is in the room
}

func (p *phone) isLocked() bool { return p.personal == nil }

func (p *phone) leaveRoom() {
	if p.conn != nil {
		p.conn.Close()
		p.conn = nil
	}
}

func (sim *simulation) clientOf(p *phone) client.Client {
	return sim.Redirect(client.Client{Token: p.token, Name: p.name})
}

func (sim *simulation) drop(p *phone) {
	p.leaveRoom()
	if !p.isLocked() {
		p.personal.WS.CloseNow()
		p.personal = nil
	}
}

func (sim *simulation) comeBack(p *phone) {
	sim.drop(p)
	socket, call := sim.DialPersonal(sim.clientOf(p)), new(atomic.Pointer[protocol.Call])
	p.personal, p.call = socket, call
	go func() {
		for {
			_, data, err := socket.WS.Read(context.Background())
			if err != nil {
				return
			}
			if me, ok := harness.Must(protocol.DecodeFrame(data)).(*protocol.Me); ok {
				call.Store(me.Call)
			}
		}
	}()
	if p.room != "" {
		sim.goTo(p, p.room, false)
	}
}

func (sim *simulation) becomeSomebodyNew(p *phone) {
	p.guest, p.room = new(guest), ""
	sim.players = append(sim.players, p.guest)
	sim.rename(p)
	sim.subscribers = append(sim.subscribers, sim.pushes.Subscribe(sim.Server, p.token))
	sim.comeBack(p)
}

// No name is given twice, so one that is found can be told to be old.
const simulatedName = `Kid\d{4}`

func (sim *simulation) rename(p *phone) {
	sim.namesGiven++
	p.name = fmt.Sprintf("Kid%04d", sim.namesGiven)
	p.id = harness.Decode[protocol.Identity](sim.MustAPI(p.token, "PATCH", "me", `{"name":"`+p.name+`"}`)).Player
}

// link has somebody change phones, or now and then take over another's.
func (sim *simulation) link(p *phone) {
	code, adopter := newDeviceCode(sim.Server, p.token, "me/link").Code, p
	if sim.chance(4) {
		adopter = pick(sim.dice, sim.phones)
	} else {
		adopter.token = protocol.NewToken()
	}
	harness.Equal(sim, harness.Decode[protocol.Identity](adoptCode(sim.Server, sim.clientOf(adopter), code)).Player, p.id)
	adopter.guest = p.guest
	sim.comeBack(adopter)
	sim.noteWarnings() // the phone has brought its matches, whose time may be nearly up
}

func (sim *simulation) erase(p *phone) {
	erased := p.guest
	sim.MustAPI(p.token, "DELETE", "me", "")
	erased.name = ""
	for _, theirs := range sim.phones {
		if theirs.guest == erased {
			if theirs != p {
				theirs.token = protocol.NewToken()
			}
			sim.becomeSomebodyNew(theirs)
		}
	}
}
