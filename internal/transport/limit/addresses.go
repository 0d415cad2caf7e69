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

// An Allowance is a kind of action that is rate-limited for each address. Its value is the wording
// that a refusal uses.
type Allowance string

// The kinds of action that are rate-limited for each address. The fields of [Limits] with the same
// names say what each one counts.
const (
	NewRooms       Allowance = "new rooms"
	NewTournaments Allowance = "new tournaments"
	Newcomers      Allowance = "new players and entries"
	BotGames       Allowance = "games between built-in bots"
	PlayerChanges  Allowance = "changes to players"
	UnknownCodes   Allowance = "unknown codes"
	WrongCodes     Allowance = "wrong codes"
	Claims         Allowance = "requests to be an earlier guest"
	Cheers         Allowance = "picks and reactions"
	Practice       Allowance = "moves in puzzles"
)

// limitersKept is how many rate limiters are kept in memory. It is so large that an attacker with
// enough addresses to push a limiter out gains nothing by that.
const limitersKept = 100_000

// Addresses applies the limits for each client address: its allowances, and its number of sockets.
// Pass every address through [AddressKey] first. It is safe for concurrent use.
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

// NewAddresses returns an [Addresses] in which every address has its full allowances.
func NewAddresses(l Limits, log *slog.Logger) *Addresses {
	a := &Addresses{Limits: l, log: log, logging: rate.Sometimes{Interval: time.Minute}, sockets: map[netip.Addr]int{}}
	a.rates = map[Allowance]Rate{
		NewRooms: l.NewRooms, NewTournaments: l.NewTournaments, Newcomers: l.Newcomers, BotGames: l.BotGames,
		PlayerChanges: l.PlayerChanges, UnknownCodes: l.UnknownCodes, WrongCodes: l.WrongCodes, Claims: l.Claims, Cheers: l.Cheers,
		Practice: l.Practice,
	}
	// This fails only for a size below 1.
	a.limiters, _ = lru.New[limiterKey, *rate.Limiter](limitersKept)
	return a
}

// AddressKey returns the address under which a client is counted. For IPv6 that is the start of its
// /64, as one customer has a whole /64.
func AddressKey(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

func (a *Addresses) limiter(address netip.Addr, of Allowance) *rate.Limiter {
	key, fresh := limiterKey{address, of}, a.rates[of].Limiter()
	kept, _, _ := a.limiters.PeekOrAdd(key, fresh)
	a.limiters.Get(key) // marks the limiter as recently used, which PeekOrAdd does not
	return cmp.Or(kept, fresh)
}

func (a *Addresses) logLimit(address netip.Addr, of Allowance) {
	a.logging.Do(func() { a.log.Warn("an address has reached a limit", "address", address, "of", of) })
}

// Spend takes n from an address's allowance. If too little is left, it takes nothing, and fails
// with rate_limited and the time to wait.
func (a *Addresses) Spend(address netip.Addr, of Allowance, n int) error {
	err := Spend(a.limiter(address, of), n, string(of)+" from your address")
	if err != nil {
		a.logLimit(address, of)
	}
	return err
}

// Adjust gives n back to an address's allowance. A negative n is taken from the allowance, even if
// nothing is left.
func (a *Addresses) Adjust(address netip.Addr, of Allowance, n int) {
	a.limiter(address, of).ReserveN(time.Now(), -n)
}

// Check fails with rate_limited if an address has none of an allowance left. It spends nothing.
func (a *Addresses) Check(address netip.Addr, of Allowance) error {
	if limiter := a.limiter(address, of); limiter.Limit() != rate.Inf && limiter.Tokens() < 1 {
		return tooMany(limiter, 1, string(of)+" from your address")
	}
	return nil
}

// Connect counts a new socket from an address, or fails with rate_limited if the address has too
// many. After a success, call [Addresses.Disconnect] when the socket ends.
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

// Disconnect stops counting a socket that [Addresses.Connect] has counted.
func (a *Addresses) Disconnect(address netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sockets[address]--; a.sockets[address] == 0 {
		delete(a.sockets, address)
	}
}
