// Package limit has the rate limits and timeouts that bound what one connection, or one client
// address, may cost the server.
package limit

import (
	"time"

	"golang.org/x/time/rate"

	"tttd/protocol"
)

// Limits bound what clients may cost the server. Begin with [Default], and change what you need.
type Limits struct {
	// Connections is how many websockets the server takes in all.
	Connections int
	// RequestWithin is how long a client has to send an HTTP request. JoinWithin is how long a new
	// socket has to send its join command.
	RequestWithin, JoinWithin time.Duration
	// A peer is pinged every PingEvery, and has PongWithin to answer. It is dropped once it has
	// been silent for the two together.
	PingEvery, PongWithin time.Duration

	// TurnWithin is how long a heavy request may wait for its turn at the gate that limits costly
	// work. Zero is no limit.
	TurnWithin time.Duration

	// Frames and Chat limit the frames and the lines of chat that each connection sends.
	Frames, Chat Rate
	// The limits below are for each address, which a whole school may share. UnknownCodes are
	// guesses at the code of a room or a tournament.
	AddressConnections     int
	NewRooms, UnknownCodes Rate
	// PlayerChanges are requests that change a player, such as to rename or erase them, or to make
	// or use a code that links a device. WrongCodes are wrong guesses at such a code.
	PlayerChanges, WrongCodes Rate
	// Newcomers are things that store a row for a player: entries to tournaments, push
	// subscriptions, and taking part in a room under a name that the server does not have yet.
	Newcomers, NewTournaments Rate
	// BotGames are the games that built-in bots, once entered in a tournament, may have to play
	// against each other.
	BotGames Rate
	// Claims are requests that the host take a device for an earlier guest. Cheers are the picks
	// and reactions of a play-off's audience.
	Claims, Cheers Rate
	// Practice is moves in the daily puzzles, and reports of a player's progress.
	Practice Rate
}

// A Rate is a token bucket: it allows Burst actions at once, and PerSecond in the long run.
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
		Claims:             Rate{0.1, 30},
		Cheers:             Rate{200, 4000},
		Practice:           Rate{30, 2000},
	}
}

// Lifted returns a copy with no limits for each connection or address, and no limit on how long a
// heavy request waits for its turn. It is for benchmarks.
func (l Limits) Lifted() Limits {
	unlimited := Rate{PerSecond: rate.Inf}
	l.Frames, l.Chat, l.NewRooms, l.UnknownCodes = unlimited, unlimited, unlimited, unlimited
	l.PlayerChanges, l.WrongCodes, l.Newcomers, l.NewTournaments, l.BotGames = unlimited, unlimited, unlimited, unlimited, unlimited
	l.Claims, l.Cheers, l.Practice = unlimited, unlimited, unlimited
	l.AddressConnections, l.TurnWithin = l.Connections+1, 0
	return l
}

// Limiter returns a new limiter for this rate, with its whole burst to spend.
func (r Rate) Limiter() *rate.Limiter { return rate.NewLimiter(r.PerSecond, r.Burst) }

// Spend takes n tokens from a limiter, or fails with rate_limited and the time to wait. The error's
// message is "too many " followed by what.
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
