package push

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"
	"golang.org/x/sync/errgroup"

	"tttd/internal/hub"
	"tttd/internal/panics"
	"tttd/internal/store"
	"tttd/protocol"
)

const (
	sendsAtOnce = 32
	// gatherFor keeps the pusher from waking at every move on the server.
	gatherFor = 500 * time.Millisecond
	// The socket of a phone that has just been locked looks open until the heartbeat misses it. So what seems
	// to be seen is looked at again for a while.
	doubtFor, lookAgainEvery = 40 * time.Second, 5 * time.Second
	// A push service keeps a message for a phone that is off for keptFor, and may ask us to wait for up to longestRetry.
	keptFor, longestRetry = 24 * time.Hour, 30 * time.Second
)

// Follow pushes until the context ends. Rooms never wait for it.
func (p *Pusher) Follow(ctx context.Context, hints *hub.Hub) {
	var sending errgroup.Group
	sending.SetLimit(sendsAtOnce)
	defer func() { _ = sending.Wait() }() // none returns an error
	var subscribed map[string]bool
	doubts := map[string]doubt{}

	wakers := hub.All(hub.NewsForPlayer, hub.MoveForPlayer, hub.SubscriptionsChanged)
	hints.Follow(ctx, "push", wakers, func(ctx context.Context, hints hub.Hints) (time.Duration, error) {
		concerned := hints.Players()
		if subscribed == nil || hints.Has(hub.SubscriptionsChanged) || hints.Has(hub.Lost) {
			all, err := p.Store.Subscribers(ctx)
			if err != nil {
				return 0, err
			}
			if subscribed == nil || hints.Has(hub.Lost) {
				concerned = all
			}
			subscribed = map[string]bool{}
			for _, id := range all {
				subscribed[id] = true
			}
		}
		for id, d := range doubts {
			if time.Since(d.lookedAt) >= lookAgainEvery {
				concerned = append(concerned, id)
			}
		}
		var err error
		for _, id := range concerned {
			if subscribed[id] {
				err = errors.Join(err, p.tell(ctx, id, doubts, &sending))
			} else {
				delete(doubts, id)
			}
		}
		hub.Pause(ctx, gatherFor)
		if len(doubts) > 0 {
			return lookAgainEvery, err
		}
		return hub.Never, err
	})
}

// A doubt is whether a player has really seen some news.
type doubt struct {
	keys            string
	since, lookedAt time.Time
}

// tell notes what it is about to send first, so that nothing is sent twice.
func (p *Pusher) tell(ctx context.Context, id string, doubts map[string]doubt, sending *errgroup.Group) error {
	subs, subsErr := p.Store.SubscriptionsOf(ctx, id)
	waiting, err := p.waitingFor(ctx, id)
	if err = cmp.Or(subsErr, err); err != nil {
		return err
	}
	where := p.People.Where(ctx, id)
	d := doubts[id]
	if d.lookedAt = time.Now(); d.keys != keysOf(waiting) {
		d.keys, d.since = keysOf(waiting), time.Now()
	}
	delete(doubts, id)
	for _, sub := range subs {
		settled := slices.DeleteFunc(slices.Clone(waiting), func(n news) bool {
			return n.isSeenFrom(where) && time.Since(d.since) < doubtFor && !slices.Contains(strings.Fields(sub.Told), n.key)
		})
		if len(settled) < len(waiting) {
			doubts[id] = d
		}
		if sub.Told == keysOf(settled) {
			continue
		}
		isOurs, err := p.Store.SetTold(ctx, sub, keysOf(settled))
		if err != nil {
			return err
		}
		for _, n := range settled {
			if !isOurs || n.isSeenFrom(where) || slices.Contains(strings.Fields(sub.Told), n.key) {
				continue
			}
			sending.Go(func() error {
				if err := panics.Catch(func() error { return p.send(ctx, sub, n) }); err != nil && ctx.Err() == nil {
					p.Logger.Warn("cannot push", "error", err)
				}
				return nil
			})
		}
	}
	return nil
}

func (p *Pusher) send(ctx context.Context, stored store.Subscription, n news) error {
	var sub Subscription
	private, public, keysErr := p.keys(ctx)
	about, err := p.People.Find(ctx, cmp.Or(n.about, stored.Player))
	if err = cmp.Or(keysErr, err, json.Unmarshal([]byte(stored.Record), &sub)); err != nil {
		return err
	}
	message := map[string]string{"text": p.Say(sub.Language, n.message, about.Shown()), "room": n.room}
	for hasRetried := false; ; hasRetried = true {
		response, err := webpush.SendNotificationWithContext(ctx, protocol.Encode(message), &webpush.Subscription{Endpoint: sub.Endpoint, Keys: sub.Keys}, &webpush.Options{
			HTTPClient: p.Client, Subscriber: p.Sender, VAPIDPrivateKey: private, VAPIDPublicKey: public, TTL: int(keptFor.Seconds()), Urgency: webpush.UrgencyHigh,
		})
		if withAddress := new(url.Error); errors.As(err, &withAddress) { // the address is a secret
			return withAddress.Err
		} else if err != nil {
			return err
		}
		_ = response.Body.Close()
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		switch status := response.StatusCode; {
		case status == http.StatusNotFound || status == http.StatusGone:
			return p.Store.Unsubscribe(ctx, stored.Device)
		case (status == http.StatusTooManyRequests || status >= http.StatusInternalServerError) && !hasRetried && seconds <= int(longestRetry.Seconds()):
			hub.Pause(ctx, time.Duration(max(1, seconds))*time.Second)
		case status >= http.StatusMultipleChoices:
			return errors.New("the push service answered " + strconv.Itoa(status))
		default:
			return nil
		}
	}
}
