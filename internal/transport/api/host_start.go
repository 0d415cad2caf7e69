package api

// These are the routes and screens with which the host gets a party started: signing in, finding
// out whether phones can connect, and rehearsing.

import (
	"context"
	"net/http"
	"runtime"
	"slices"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/transport/limit"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

// scannedParameter is in the query of each QR code on the host's page, and nowhere else. So a
// request that has it comes from a phone.
const scannedParameter = "scanned"

// lookAtNetworkEvery is how often a screen reads the machine's addresses, whose changes have no
// events.
const lookAtNetworkEvery = 2 * time.Second

type signInCode struct {
	Code string `json:"code"`
}

func (s *Server) newSignInCode(r *request) (any, error) {
	code, err := s.Host.NewSignInCode(r.ctx)
	return signInCode{code}, err
}

// signIn answers with the host's token, in exchange for a sign-in code.
func (s *Server) signIn(r *request, body signInCode) (any, error) {
	return s.Host.SignIn(r.ctx, body.Code)
}

// hostQR returns a QR code that makes a phone the remote. It is a data URL, as the request of an
// img element cannot carry the token.
func (s *Server) hostQR(r *request) (any, error) {
	return qrAsDataURL(s.link(r, "remote?"+scannedParameter+"#"+s.Host.Token))
}

// trialQR returns the QR code with which the host tries a phone. It leads to the home page.
func (s *Server) trialQR(r *request) (any, error) { return s.qr(r, "?"+scannedParameter) }

// welcomeScan notes that a phone has got through, and sends it on to the page's plain address, so
// that a copy of the phone's link does not count as another scan.
func (s *Server) welcomeScan(w http.ResponseWriter, plain *http.Request) {
	r := s.newRequest(plain)
	if s.charge(r, limit.PlayerChanges, 1) == nil {
		// The phone should get its page even if the store is failing.
		_ = s.Host.NoteArrival(r.ctx, s.link(r, ""))
	}
	http.Redirect(w, plain, s.basePath()+plain.URL.EscapedPath()[1:], http.StatusFound)
}

func (s *Server) chooseAddress(r *request, chosen screen.Address) (any, error) {
	if !slices.ContainsFunc(s.LANAddresses(), func(one screen.Address) bool { return one.Host == chosen.Host }) {
		return nil, protocol.Errorf(protocol.CodeNotFound, "this machine does not have that address")
	}
	return nil, s.Host.ChooseAddress(r.ctx, chosen.Host)
}

// inviteTopic returns the topic that tells a page where invites lead now. The page's own address is
// in r.
func (s *Server) inviteTopic(r *request) live.Topic {
	return live.Topic{
		Name: "invite screen " + r.root.String(), Cost: gate.Light, Events: hub.All(hub.HostSettingsChanged), Pace: 4 * live.AtOnce,
		Read: func(context.Context, hub.Events) (live.Reading, error) {
			frame := screen.InviteScreen{Type: screen.FrameInvite}
			if root, asRequested := s.inviteBase(r); !asRequested {
				frame.Root = root
			}
			reading := live.Reading{Frame: live.Same(frame)}
			if s.invitesToLAN(r.root) {
				reading.Until = time.Now().Add(lookAtNetworkEvery)
			}
			return reading, nil
		},
	}
}

// reachTopic returns the topic that tells the host whether a phone has got through, and what to try
// if none has.
func (s *Server) reachTopic(r *request) live.Topic {
	return live.Topic{
		Name: "reach screen " + r.root.String(), Cost: gate.Light, Events: hub.All(hub.HostSettingsChanged), Pace: 4 * live.AtOnce,
		Read: func(ctx context.Context, _ hub.Events) (live.Reading, error) {
			arrivedMS, err := s.Host.LastArrivalAt(ctx, s.link(r, ""))
			frame := screen.ReachScreen{Type: screen.FrameReach, System: runtime.GOOS, ArrivedMS: arrivedMS}
			if s.invitesToLAN(r.root) {
				frame.Addresses = s.LANAddresses()
			}
			return live.Reading{Frame: live.Same(frame), Until: time.Now().Add(lookAtNetworkEvery)}, err
		},
	}
}

func (s *Server) beginRehearsal(r *request, options protocol.TournamentOptions) (any, error) {
	_, err := s.Host.BeginRehearsal(r.ctx, options)
	return nil, err
}

func (s *Server) makeRehearsal(r *request) (any, error) {
	return nil, s.Evenings.MakeRehearsal(r.ctx, r.code)
}
