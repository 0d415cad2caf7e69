// Package push tells a closed phone what waits for its player: a move, a challenge or a match.
package push

import (
	"cmp"
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	webpush "github.com/SherClockHolmes/webpush-go"

	"tttd/internal/call"
	"tttd/internal/player"
	"tttd/internal/store"
	"tttd/protocol"
)

const (
	devicesOfPlayer                  = 5
	longestEndpoint, longestLanguage = 2048, 35
	authBytes                        = 16
	keysSetting                      = "push_keys"
)

// A Pusher may be used from many goroutines at once. It calls nobody until somebody has subscribed.
type Pusher struct {
	Store  *store.Store
	Calls  *call.Calls
	People *player.People
	Client *http.Client
	// Say returns a message of the pages.
	Say func(language, key, name string) string
	// Sender is the server's address, which push services ask for.
	Sender string
	Logger *slog.Logger
}

// A Subscription is a browser's, with the language of its page.
type Subscription struct {
	Endpoint string       `json:"endpoint"`
	Keys     webpush.Keys `json:"keys"`
	Language string       `json:"language"`
}

func (sub Subscription) check() error {
	endpoint, urlErr := url.Parse(sub.Endpoint)
	if urlErr != nil || endpoint.Scheme != "https" || endpoint.Host == "" || len(sub.Endpoint) > longestEndpoint || len(sub.Language) > longestLanguage {
		return protocol.Errorf(protocol.CodeBadRequest, `"endpoint" must be an https address of at most %d bytes, and "language" a tag`, longestEndpoint)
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
	waiting, err := p.waitingFor(ctx, c.ID)
	if err = cmp.Or(sub.check(), err); err != nil {
		return err
	}
	return p.Store.Subscribe(ctx, store.Subscription{Device: c.Device, Player: c.ID, Record: string(protocol.Encode(sub)), Told: keysOf(waiting)}, devicesOfPlayer)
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
