// Package push tells a closed phone of its player's calls. Each is pushed once, unless the player is looking at it.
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

// A Pusher may be used from many goroutines at once. It calls nobody until somebody has subscribed.
type Pusher struct {
	Store  Store
	Calls  *call.Calls
	People *player.People
	Client *http.Client
	// Say returns a message of the pages.
	Say func(language, key, name string) string
	// PublicURL is the server's address as its owner gave it, or "".
	PublicURL string
	Logger    *slog.Logger
}

// A Subscription is a browser's, with the language of its page.
type Subscription struct {
	Endpoint string       `json:"endpoint"`
	Keys     webpush.Keys `json:"keys"`
	Language string       `json:"language"`
	// Origin is that of the page which subscribed.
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

// Subscribe replaces the device's. What waits for the player already is no news.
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

// PublicKey is the server's, for which a browser subscribes.
func (p *Pusher) PublicKey(ctx context.Context) (string, error) {
	_, public, err := p.keys(ctx)
	return public, err
}

// keys are made at their first use, and shared by a cluster.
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
