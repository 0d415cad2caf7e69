package limit

import (
	"cmp"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"tttd/protocol"
)

// An Allowance is something of which an address has only so much. Its value is what a refusal calls it.
type Allowance string

// The allowances, as in [Limits].
const (
	NewRooms       Allowance = "new rooms"
	NewTournaments Allowance = "new tournaments"
	Newcomers      Allowance = "new players and entries"
	BotGames       Allowance = "games between built-in bots"
	PlayerChanges  Allowance = "changes to players"
	UnknownCodes   Allowance = "unknown codes"
	WrongCodes     Allowance = "wrong codes"
)

// limitersKept is large: whoever has more addresses than this gains nothing by having one forgotten.
const limitersKept = 100_000

// Addresses keeps what each address has used. It takes addresses as [AddressKey] gives them.
type Addresses struct {
	Limits
	rates    map[Allowance]Rate
	log      *slog.Logger
	logging  rate.Sometimes
	limiters *lru.Cache[limiterKey, *rate.Limiter]

	mu      sync.Mutex
	sockets map[netip.Addr]int
}

type limiterKey struct {
	address netip.Addr
	of      Allowance
}

// NewAddresses returns a record in which nobody has used anything.
func NewAddresses(l Limits, log *slog.Logger) *Addresses {
	a := &Addresses{Limits: l, log: log, logging: rate.Sometimes{Interval: time.Minute}, sockets: map[netip.Addr]int{}}
	a.rates = map[Allowance]Rate{
		NewRooms: l.NewRooms, NewTournaments: l.NewTournaments, Newcomers: l.Newcomers, BotGames: l.BotGames,
		PlayerChanges: l.PlayerChanges, UnknownCodes: l.UnknownCodes, WrongCodes: l.WrongCodes,
	}
	a.limiters, _ = lru.New[limiterKey, *rate.Limiter](limitersKept) // it fails only for a size below 1
	return a
}

// AddressKey returns one address for all that one customer has, which in IPv6 is a whole /64.
func AddressKey(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

func (a *Addresses) limiter(address netip.Addr, of Allowance) *rate.Limiter {
	key, fresh := limiterKey{address, of}, a.rates[of].Limiter()
	kept, _, _ := a.limiters.PeekOrAdd(key, fresh)
	a.limiters.Get(key) // which marks it as used
	return cmp.Or(kept, fresh)
}

func (a *Addresses) logLimit(address netip.Addr, of Allowance) {
	a.logging.Do(func() { a.log.Warn("an address has reached a limit", "address", address, "of", of) })
}

// Spend fails with rate_limited, and says how long to wait.
func (a *Addresses) Spend(address netip.Addr, of Allowance, n int) error {
	err := Spend(a.limiter(address, of), n, string(of)+" from your address")
	if err != nil {
		a.logLimit(address, of)
	}
	return err
}

// Adjust gives some of an allowance back or, if n is negative, takes it even from an address that has none left.
func (a *Addresses) Adjust(address netip.Addr, of Allowance, n int) {
	a.limiter(address, of).ReserveN(time.Now(), -n)
}

// Check is [Addresses.Spend] without spending.
func (a *Addresses) Check(address netip.Addr, of Allowance) error {
	if limiter := a.limiter(address, of); limiter.Limit() != rate.Inf && limiter.Tokens() < 1 {
		return tooMany(limiter, 1, string(of)+" from your address")
	}
	return nil
}

// Connect counts a socket, or refuses it. [Addresses.Disconnect] must follow one that is counted.
func (a *Addresses) Connect(address netip.Addr) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sockets[address] >= a.AddressConnections {
		a.logLimit(address, "connections")
		return &protocol.Error{Code: protocol.CodeRateLimited, Reason: "too_many_connections", Message: "too many connections from your address", RetryMS: 5000}
	}
	a.sockets[address]++
	return nil
}

// Disconnect counts a socket off.
func (a *Addresses) Disconnect(address netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sockets[address]--; a.sockets[address] == 0 {
		delete(a.sockets, address)
	}
}
