package api

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"tttd/internal/player"
	"tttd/protocol"
)

// An allowance is something of which an address has only so much. Its value is what a refusal calls it.
type allowance string

const (
	newRooms       allowance = "new rooms"
	newTournaments allowance = "new tournaments"
	newcomers      allowance = "new players and entries"
	botGames       allowance = "games between built-in bots"
	playerChanges  allowance = "changes to players"
	unknownCodes   allowance = "unknown codes"
	wrongCodes     allowance = "wrong codes"
)

// A search is work for the bots' pool, of whose places an address may hold only some.
type search struct {
	name   string
	places int64
}

var hints, analyses = search{"hints", 16}, search{"analyses", 2}

// waitForPlace is how long a search waits behind others from its address.
const waitForPlace = 10 * time.Second

// addressLimits keeps what each address has used.
type addressLimits struct {
	connections int
	rates       map[allowance]Rate
	log         *slog.Logger
	logging     rate.Sometimes

	mu       sync.Mutex
	usage    map[netip.Addr]*usage
	prunedAt time.Time
}

type usage struct {
	connections, searches int
	limiters              map[allowance]*rate.Limiter
	places                map[search]*semaphore.Weighted
}

func newAddressLimits(l Limits, log *slog.Logger) *addressLimits {
	rates := map[allowance]Rate{
		newRooms: l.NewRooms, newTournaments: l.NewTournaments, newcomers: l.Newcomers, botGames: l.BotGames,
		playerChanges: l.PlayerChanges, unknownCodes: l.UnknownCodes, wrongCodes: l.WrongCodes,
	}
	return &addressLimits{connections: l.AddressConnections, rates: rates, log: log, logging: rate.Sometimes{Interval: time.Minute}, usage: map[netip.Addr]*usage{}}
}

// subscriber returns one address for all that one customer has, which in IPv6 is a whole /64.
func subscriber(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

// with runs f on an address's usage, under the lock.
func (a *addressLimits) with(address netip.Addr, f func(*usage) error) error {
	address = subscriber(address)
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.prunedAt) > time.Minute {
		a.prunedAt = time.Now()
		maps.DeleteFunc(a.usage, func(_ netip.Addr, u *usage) bool { return u.isIdle() })
	}
	if a.usage[address] == nil {
		a.usage[address] = &usage{limiters: map[allowance]*rate.Limiter{}, places: map[search]*semaphore.Weighted{}}
	}
	return f(a.usage[address])
}

func (u *usage) isIdle() bool {
	for _, limiter := range u.limiters {
		if limiter.Tokens() < float64(limiter.Burst()) {
			return false
		}
	}
	return u.connections == 0 && u.searches == 0
}

func (a *addressLimits) limiter(address netip.Addr, of allowance) (limiter *rate.Limiter) {
	_ = a.with(address, func(u *usage) error {
		if u.limiters[of] == nil {
			u.limiters[of] = a.rates[of].limiter()
		}
		limiter = u.limiters[of]
		return nil
	})
	return limiter
}

func (a *addressLimits) spend(address netip.Addr, of allowance, n int) error {
	err := spend(a.limiter(address, of), n, string(of)+" from your address")
	if err != nil {
		a.logging.Do(func() { a.log.Warn("an address has reached a limit", "address", address, "of", of) })
	}
	return err
}

// charge spends from the allowance of a request's address. The host shares it with the guests, so is not charged.
func (s *Server) charge(r *http.Request, of allowance, n int) error {
	if token, _ := bearerToken(r); s.Host.Is(token) {
		return nil
	}
	return s.addresses.spend(s.clientAddress(r), of, n)
}

func (a *addressLimits) connect(address netip.Addr) error {
	return a.with(address, func(u *usage) error {
		if u.connections >= a.connections {
			a.logging.Do(func() {
				a.log.Warn("an address has reached a limit", "address", address, "of", "connections", "limit", a.connections)
			})
			return &protocol.Error{Code: protocol.CodeRateLimited, Reason: "too_many_connections", Message: "too many connections from your address", RetryMS: 5000}
		}
		u.connections++
		return nil
	})
}

func (a *addressLimits) disconnect(address netip.Addr) {
	_ = a.with(address, func(u *usage) error {
		u.connections--
		return nil
	})
}

// inTurn runs a search once its address has a place free for it.
func (a *addressLimits) inTurn(ctx context.Context, address netip.Addr, kind search, run func() error) error {
	var places *semaphore.Weighted
	count := func(more int) {
		_ = a.with(address, func(u *usage) error {
			if u.places[kind] == nil {
				u.places[kind] = semaphore.NewWeighted(kind.places)
			}
			u.searches, places = u.searches+more, u.places[kind]
			return nil
		})
	}
	count(1)
	defer count(-1)
	ctx, cancel := context.WithTimeout(ctx, waitForPlace)
	defer cancel()
	if places.Acquire(ctx, 1) != nil {
		return &protocol.Error{Code: protocol.CodeRateLimited, Message: "too many " + kind.name + " from your address; slow down", RetryMS: 1000}
	}
	defer places.Release(1)
	return run()
}

// guess charges the address before try runs, so that guesses at once gain nothing, and pays it back unless the code was wrong.
func (a *addressLimits) guess(address netip.Addr, try func() error) error {
	if err := a.spend(address, wrongCodes, 1); err != nil {
		return err
	}
	err := try()
	if !errors.Is(err, player.ErrWrongCode) {
		a.limiter(address, wrongCodes).ReserveN(time.Now(), -1) // taking minus one is the only way to give back
	}
	return err
}

func (a *addressLimits) mayTryCode(address netip.Addr) error {
	if limiter := a.limiter(address, unknownCodes); limiter.Limit() != rate.Inf && limiter.Tokens() < 1 {
		return tooMany(limiter, 1, string(unknownCodes)+" from your address")
	}
	return nil
}

func (a *addressLimits) chargeUnknownCode(address netip.Addr) {
	a.limiter(address, unknownCodes).Reserve()
}
