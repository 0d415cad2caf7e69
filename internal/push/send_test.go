package push

import (
	"context"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"tttd/internal/call"
	"tttd/internal/testbed"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

// A service counts what it is sent, and answers with a status.
type service struct{ calls, status atomic.Int64 }

func (s *service) RoundTrip(*http.Request) (*http.Response, error) {
	s.calls.Add(1)
	return &http.Response{StatusCode: int(s.status.Load()), Body: http.NoBody}, nil
}

func TestAMoveIsPushedOnceToSomebodyWhoIsNotLooking(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		far, ctx, bo := new(service), b.Context(), testbed.Caller(testbed.ID("Bo"))
		bo.Device = bo.ID
		pusher := &Pusher{
			Store: b.Store, Calls: &call.Calls{Store: b.Store, Tournaments: tournament.NewRecords(b.Store, b.People.Directory)}, People: b.People,
			Client: &http.Client{Transport: far}, Say: func(_, key, _ string) string { return key }, Sender: "https://ttt.example.org/", Logger: b.Logger,
		}
		b.Go(func(ctx context.Context) { pusher.Follow(ctx, b.Hub) })
		encode := base64.RawURLEncoding.EncodeToString
		keys := webpush.Keys{P256dh: encode(testbed.Must(ecdh.P256().GenerateKey(rand.Reader)).PublicKey().Bytes()), Auth: encode(make([]byte, authBytes))}
		testbed.Equal(b, "a plain address", protocol.CodeOf(pusher.Subscribe(ctx, bo, Subscription{Endpoint: "http://push.example", Keys: keys})), protocol.CodeBadRequest)
		b.OK(pusher.Subscribe(ctx, bo, Subscription{Endpoint: "https://push.example", Keys: keys}))

		for _, c := range []struct {
			name                  string
			looksFor              time.Duration
			status, calls, remain int64
		}{
			{"who looks on", time.Minute, 201, 0, 1},
			{"whose socket only seemed open", 25 * time.Second, 201, 1, 1},
			{"whose service fails", 0, 503, 2, 1},
			{"whose subscription is dead", 0, 410, 1, 0},
		} {
			far.calls.Store(0)
			far.status.Store(c.status)
			code := testbed.Must(b.Registry.Create(ctx, room.Setup{}))
			phone := b.Join(code, "Bo")
			b.Join(code, "Ana")
			b.Pass(c.looksFor)
			phone.Leave()
			b.Pass(2 * time.Minute)
			testbed.Equal(b, "pushes to one "+c.name, far.calls.Load(), c.calls)
			testbed.Equal(b, "subscriptions of one "+c.name, int64(len(testbed.Must(b.Store.Subscribers(ctx)))), c.remain)
		}
	})
}
