// Package limit bounds what one connection and one address may cost.
package limit

import (
	"time"

	"golang.org/x/time/rate"

	"tttd/protocol"
)

// Limits bound what clients may cost.
type Limits struct {
	Connections int
	// RequestWithin is the time to send an HTTP request, and JoinWithin the time to send join.
	RequestWithin, JoinWithin time.Duration
	// A peer is pinged every PingEvery, and has PongWithin to answer. It is dropped once it has been silent for both.
	PingEvery, PongWithin time.Duration

	// TurnWithin is how long a heavy request may wait at the gate. Zero is no limit.
	TurnWithin time.Duration

	// For each connection.
	Frames, Chat Rate
	// For each address, which a whole school may share.
	AddressConnections     int
	NewRooms, UnknownCodes Rate
	// PlayerChanges are requests that rename, erase, or make or use a code. WrongCodes are guesses at a device's code.
	PlayerChanges, WrongCodes Rate
	// Newcomers are entries, and what a room stores of somebody whom the server does not know by that name.
	Newcomers, NewTournaments Rate
	// BotGames are those that the server's bots may come to play with each other.
	BotGames Rate
}

// A Rate allows Burst events at once, and PerSecond in the long run.
type Rate struct {
	PerSecond rate.Limit
	Burst     int
}

const perHour = 1.0 / 3600

// Default returns the limits that the docs list.
func Default() Limits {
	return Limits{
		Connections:   50_000,
		RequestWithin: 10 * time.Second,
		JoinWithin:    10 * time.Second,
		PingEvery:     20 * time.Second,
		PongWithin:    8 * time.Second,
		TurnWithin:    20 * time.Second,

		Frames: Rate{100, 200},
		Chat:   Rate{1, 5},

		AddressConnections: 5000,
		NewRooms:           Rate{10, 600},
		UnknownCodes:       Rate{10, 600},
		PlayerChanges:      Rate{5, 300},
		WrongCodes:         Rate{0.5, 20},
		Newcomers:          Rate{2, 2500},
		NewTournaments:     Rate{30 * perHour, 200},
		BotGames:           Rate{1000 * perHour, 3000},
	}
}

// Lifted returns the limits without those for each connection and address.
func (l Limits) Lifted() Limits {
	unlimited := Rate{PerSecond: rate.Inf}
	l.Frames, l.Chat, l.NewRooms, l.UnknownCodes = unlimited, unlimited, unlimited, unlimited
	l.PlayerChanges, l.WrongCodes, l.Newcomers, l.NewTournaments, l.BotGames = unlimited, unlimited, unlimited, unlimited, unlimited
	l.AddressConnections, l.TurnWithin = l.Connections+1, 0
	return l
}

// Limiter returns one with its whole burst to spend.
func (r Rate) Limiter() *rate.Limiter { return rate.NewLimiter(r.PerSecond, r.Burst) }

// Spend takes some events from a limiter, or says how long to wait.
func Spend(limiter *rate.Limiter, n int, what string) error {
	if limiter.Limit() == rate.Inf || limiter.AllowN(time.Now(), n) {
		return nil
	}
	return tooMany(limiter, n, what)
}

func tooMany(limiter *rate.Limiter, n int, what string) error {
	wait := max(0, float64(n)-limiter.Tokens()) / float64(limiter.Limit())
	return &protocol.Error{Code: protocol.CodeRateLimited, Message: "too many " + what + "; slow down", RetryMS: int64(wait*1000) + 1}
}
