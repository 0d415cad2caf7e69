package server

import (
	"errors"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tttd/internal/player"
	"tttd/protocol"
)

// addressLimits keeps what each address has used.
type addressLimits struct {
	limits Limits

	mu       sync.Mutex
	usage    map[netip.Addr]*usage
	prunedAt time.Time
}

type usage struct {
	connections                                       int
	newRooms, unknownCodes, playerChanges, wrongCodes *rate.Limiter
}

func newAddressLimits(limits Limits) *addressLimits {
	return &addressLimits{limits: limits, usage: map[netip.Addr]*usage{}}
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
		maps.DeleteFunc(a.usage, func(_ netip.Addr, u *usage) bool {
			return u.connections == 0 && refilled(u.newRooms) && refilled(u.unknownCodes) && refilled(u.playerChanges) && refilled(u.wrongCodes)
		})
	}
	if a.usage[address] == nil {
		a.usage[address] = &usage{
			newRooms: a.limits.NewRooms.limiter(), unknownCodes: a.limits.UnknownCodes.limiter(),
			playerChanges: a.limits.PlayerChanges.limiter(), wrongCodes: a.limits.WrongCodes.limiter(),
		}
	}
	return f(a.usage[address])
}

func refilled(limiter *rate.Limiter) bool { return limiter.Tokens() >= float64(limiter.Burst()) }

func (a *addressLimits) connect(address netip.Addr) error {
	return a.with(address, func(u *usage) error {
		if u.connections >= a.limits.AddressConnections {
			return &protocol.Error{Code: protocol.CodeRateLimited, Message: "too many connections from your address", RetryMS: 5000}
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

func (a *addressLimits) newRoom(address netip.Addr) error {
	return a.with(address, func(u *usage) error { return spend(u.newRooms, "new rooms from your address") })
}

func (a *addressLimits) changePlayer(address netip.Addr) error {
	return a.with(address, func(u *usage) error { return spend(u.playerChanges, "changes to players from your address") })
}

// guess charges the address before try runs, so that guesses at once gain nothing, and pays it back unless the code was wrong.
func (a *addressLimits) guess(address netip.Addr, try func() error) error {
	var limiter *rate.Limiter
	err := a.with(address, func(u *usage) error {
		limiter = u.wrongCodes
		return spend(limiter, "wrong codes from your address")
	})
	if err != nil {
		return err
	}
	err = try()
	if !errors.Is(err, player.ErrWrongCode) {
		limiter.ReserveN(time.Now(), -1) // taking minus one is the only way to give back
	}
	return err
}

func (a *addressLimits) mayTryCode(address netip.Addr) error {
	return a.with(address, func(u *usage) error {
		if u.unknownCodes.Limit() != rate.Inf && u.unknownCodes.Tokens() < 1 {
			return tooMany(u.unknownCodes, "unknown codes from your address")
		}
		return nil
	})
}

func (a *addressLimits) chargeUnknownCode(address netip.Addr) {
	_ = a.with(address, func(u *usage) error {
		u.unknownCodes.Reserve()
		return nil
	})
}
