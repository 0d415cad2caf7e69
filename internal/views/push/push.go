// Package push sends a player's calls (see package call) by Web Push, so that they reach a phone
// with no page open. Each call is pushed at most once to each device, and not while the player is
// looking at it.
package push

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	webpush "github.com/SherClockHolmes/webpush-go"

	"tttd/internal/people/player"
	"tttd/internal/storage/store"
	"tttd/internal/views/call"
	"tttd/protocol"
)

const (
	maxDevices                                         = 5
	maxEndpointBytes, maxLanguageBytes, maxOriginBytes = 2048, 35, 300
	authBytes                                          = 16
	keysSetting                                        = "push_keys"
)

// A Pusher takes browsers' subscriptions, and pushes to those browsers while [Pusher.Follow] runs.
// It contacts no push service until somebody has subscribed. It is safe for concurrent use.
type Pusher struct {
	Store  Store
	Calls  *call.Calls
	People *player.People
	Client *http.Client
	// Say returns the pages' message for a locale key, in a language, with a player's name filled
	// in.
	Say func(language, key, name string) string
	// PublicURL is the server's address as its owner gave it, or "".
	PublicURL string
	Logger    *slog.Logger
}

// A Subscription is a browser's Web Push subscription, with the language of the page that made it.
type Subscription struct {
	Endpoint string       `json:"endpoint"`
	Keys     webpush.Keys `json:"keys"`
	Language string       `json:"language"`
	// Origin is the origin of the page that subscribed.
	Origin string `json:"origin,omitempty"`
}

func (sub Subscription) check() error {
	endpoint, urlErr := url.Parse(sub.Endpoint)
	if urlErr != nil || endpoint.Scheme != "https" || endpoint.Host == "" || len(sub.Endpoint) > maxEndpointBytes || len(sub.Language) > maxLanguageBytes {
		return protocol.Errorf(protocol.CodeBadRequest, `"endpoint" must be an https address of at most %d bytes, and "language" a tag`, maxEndpointBytes)
	}
	point, _ := base64.RawURLEncoding.DecodeString(sub.Keys.P256dh) // what cannot be read is no key
	auth, _ := base64.RawURLEncoding.DecodeString(sub.Keys.Auth)
	if _, err := ecdh.P256().NewPublicKey(point); err != nil || len(auth) != authBytes {
		return protocol.Errorf(protocol.CodeBadRequest, `"keys" must be those of a browser's subscription`)
	}
	return nil
}

// Subscribe stores the subscription of the caller's device, in place of any earlier one. Calls that
// already wait for the player will not be pushed. It fails with the code bad_request if the
// endpoint, keys or language are malformed.
func (p *Pusher) Subscribe(ctx context.Context, c player.Caller, sub Subscription) error {
	if err := sub.check(); err != nil {
		return err
	}
	if len(sub.Origin) > maxOriginBytes {
		sub.Origin = ""
	}
	agenda, err := p.Calls.Of(ctx, c.ID)
	if err != nil {
		return err
	}
	told := toldList(nil).with(agenda.Calls, agenda.Calls)
	return p.Store.Subscribe(ctx, store.Subscription{Device: c.Device, Player: c.ID, Record: string(protocol.Encode(sub)), Told: told.String()}, maxDevices)
}

// PublicKey returns the server's public VAPID key, which a browser needs in order to subscribe.
func (p *Pusher) PublicKey(ctx context.Context) (string, error) {
	_, public, err := p.keys(ctx)
	return public, err
}

// keys returns the server's VAPID keys. They are generated at their first use and kept in the
// store, so all nodes of a cluster share them.
func (p *Pusher) keys(ctx context.Context) (private, public string, err error) {
	stored, err := p.Store.Settings(ctx, keysSetting)
	pair := stored[keysSetting]
	if pair == "" && err == nil {
		if private, public, err = webpush.GenerateVAPIDKeys(); err == nil {
			pair, err = p.Store.SettingOr(ctx, keysSetting, private+" "+public)
		}
	}
	private, public, _ = strings.Cut(pair, " ")
	return private, public, err
}
