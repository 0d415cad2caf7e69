package push

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"
	lru "github.com/hashicorp/golang-lru/v2"

	"tttd/internal/storage/hub"
	"tttd/internal/views/call"
	"tttd/protocol"
)

const (
	// A push service keeps a message for a phone that is off until the call's deadline. Without a
	// deadline, it keeps a match's call for keptForMatch, and any other call for keptFor.
	keptForMatch, keptFor = 5 * time.Minute, 24 * time.Hour
	// maxRetryAfter is the longest wait that a service may ask for. A push that would wait longer
	// is dropped.
	maxRetryAfter = 30 * time.Second
	// envelopeBytes is what encryption adds to a message, rounded up. Unless webpush is given a
	// size, it pads each message to 4,096 bytes, which Firefox on Android refuses.
	envelopeBytes = 128
	// maxReasonBytes is how much of a service's refusal goes in the log.
	maxReasonBytes = 300
	// fallbackSender identifies the server to push services if it has no https address. Apple
	// refuses a sender that is not well-formed.
	fallbackSender = "tttd@example.com"
	// Apple asks that a signed token be renewed no more than once an hour. webpush makes each token
	// valid for twelve hours.
	tokenReusedFor, tokensKept = 6 * time.Hour, 100
)

// A sender posts messages to push services. It is safe for concurrent use.
type sender struct {
	*Pusher
	tokens *lru.Cache[string, signedToken]
}

type signedToken struct {
	header   string
	signedAt time.Time
}

func newSender(p *Pusher) *sender {
	tokens, _ := lru.New[string, signedToken](tokensKept) // it fails only for a size below one
	return &sender{p, tokens}
}

// send posts a message, and tries once more if the service is busy. It deletes a subscription that
// the service no longer knows.
func (s *sender) send(ctx context.Context, m message) error {
	err := s.post(ctx, m)
	if refused, ok := errors.AsType[*refusal](err); ok && refused.isTemporary() {
		hub.Pause(ctx, max(time.Second, refused.retryAfter))
		err = s.post(ctx, m)
	}
	if refused, ok := errors.AsType[*refusal](err); ok && refused.isSubscriptionGone() {
		return s.Store.DropSubscription(ctx, m.to)
	}
	return err
}

// post makes one attempt to deliver a message. It fails with a [*refusal] if the service rejects
// the message. It sends nothing for a call whose deadline has passed.
func (s *sender) post(ctx context.Context, m message) error {
	lifetime := lifetimeOf(m.call)
	if lifetime <= 0 {
		return nil
	}
	var sub Subscription
	if err := json.Unmarshal([]byte(m.to.Record), &sub); err != nil {
		return err
	}
	payload, err := s.payloadOf(ctx, m.call, sub.Language)
	if err != nil {
		return err
	}
	private, public, err := s.keys(ctx)
	if err != nil {
		return err
	}
	from := senderAddress(s.PublicURL, sub.Origin)
	response, err := webpush.SendNotificationWithContext(ctx, payload, &webpush.Subscription{Endpoint: sub.Endpoint, Keys: sub.Keys}, &webpush.Options{
		HTTPClient: tokenReuser{s, from + " " + public}, Subscriber: from, VAPIDPrivateKey: private, VAPIDPublicKey: public,
		TTL: int(lifetime.Seconds()), Urgency: webpush.UrgencyHigh, RecordSize: uint32(len(payload) + envelopeBytes),
	})
	if withAddress, ok := errors.AsType[*url.Error](err); ok { // the endpoint's address is a secret
		return withAddress.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	return refusalIn(response)
}

// lifetimeOf returns how long the push for a call is still worth delivering.
func lifetimeOf(c call.Call) time.Duration {
	switch {
	case !c.DueAt.IsZero():
		return time.Until(c.DueAt)
	case c.Kind == protocol.CallMatch:
		return keptForMatch
	}
	return keptFor
}

// payloadOf returns the JSON that web/assets/me/notifier.js shows as a notification. The text is
// the same as on the call's banner.
func (s *sender) payloadOf(ctx context.Context, c call.Call, language string) ([]byte, error) {
	named, err := s.People.NameRoom(ctx, c.Record)
	if err != nil {
		return nil, err
	}
	key, name := "call."+cmp.Or(string(c.Detail), string(c.Kind)), s.Say(language, "call.nobody", "")
	if opponent := named.Seats.Of(c.Mark.Other()); opponent != nil {
		name = opponent.Name
	}
	path := "r/" + c.Room
	if c.Kind == protocol.CallChallenge { // opening its room would accept it unread
		path = "rival/" + c.From
	}
	return protocol.Encode(map[string]string{"call": c.ID, "room": c.Room, "path": path, "text": s.Say(language, key, name)}), nil
}

// senderAddress returns the first candidate that a push service would accept as the server's
// address, or else fallbackSender.
func senderAddress(candidates ...string) string {
	for _, candidate := range candidates {
		if address, err := url.Parse(candidate); err == nil && address.Scheme == "https" && strings.Contains(address.Hostname(), ".") {
			return address.String()
		}
	}
	return fallbackSender
}

// A tokenReuser is a [webpush.HTTPClient] that reuses one signed token for each push service, as
// webpush signs a new token for every request.
type tokenReuser struct {
	*sender
	// signer is the sender's address and public key, so that a token is not reused if either
	// differs.
	signer string
}

func (t tokenReuser) Do(request *http.Request) (*http.Response, error) {
	key := request.URL.Host + " " + t.signer
	token, found := t.tokens.Get(key)
	if !found || time.Since(token.signedAt) > tokenReusedFor {
		token = signedToken{request.Header.Get("Authorization"), time.Now()}
		t.tokens.Add(key, token)
	}
	request.Header.Set("Authorization", token.header)
	return t.Client.Do(request)
}
