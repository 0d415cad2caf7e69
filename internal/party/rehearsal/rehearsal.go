// Package rehearsal fills a tournament or an evening with made-up guests, so that a host can try
// the server and the wall alone. The guests are clients like any other, whether "tttd rehearse"
// plays them, or the server does for the host's button ([SupplyGuests]).
package rehearsal

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"tttd/client"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

// A Rehearsal says how made-up guests play a tournament of their own ([Rehearsal.Run]), or attend
// the host's evening ([Rehearsal.Attend]).
type Rehearsal struct {
	// Server has the server's URL, any special HTTP client, and the token of the tournament's
	// organiser. Each guest is a copy with another token.
	Server   client.Client
	Options  protocol.TournamentOptions
	Entrants int
	// AsPeople makes the guests ordinary players, whose games are rated and kept. It is for
	// tests and benchmarks.
	AsPeople bool
	// Think is about how long a move takes, so that people can follow it.
	Think time.Duration
	// Run calls OnOpen with the tournament's link, and OnProgress with the tournament each time
	// that it is polled. It needs both.
	OnOpen     func(protocol.TournamentInvite)
	OnProgress func(protocol.Tournament)
}

const (
	pollEvery, pollArenaEvery = 100 * time.Millisecond, time.Second
	timeToEnter               = 20 * time.Second
	// giveUpAfter is how long the server may fail to answer. It outlasts a restart.
	giveUpAfter = time.Minute
)

// Run makes a tournament, has made-up guests play it to the end, and returns the finished
// tournament. Deleting the tournament then removes all that the guests have left.
func (r Rehearsal) Run(ctx context.Context) (protocol.Tournament, error) {
	invite, err := r.Server.CreateTournament(ctx, r.Options)
	if err != nil {
		return protocol.Tournament{}, err
	}
	r.OnOpen(invite)
	return r.play(ctx, invite.Tournament)
}

func (r Rehearsal) newGuest(secret string) client.Client {
	guest := r.Server
	if guest.Token = secret; !r.AsPeople {
		guest.Token = protocol.MadeUpToken(secret)
	}
	return guest
}

func (r Rehearsal) play(ctx context.Context, code string) (protocol.Tournament, error) {
	entrants := map[string]client.Client{}
	for range r.Entrants {
		entrant := r.newGuest(protocol.NewToken())
		player, err := entrant.Enter(ctx, code)
		if err != nil {
			return protocol.Tournament{}, fmt.Errorf("enter: %w", err)
		}
		entrants[player] = entrant
		pause(ctx, min(r.Think/4, timeToEnter/time.Duration(r.Entrants)))
	}
	t, err := r.Server.StartTournament(ctx, code)
	if err != nil {
		return t, fmt.Errorf("start: %w", err)
	}

	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	isArena, every := t.Format == protocol.Arena, pollEvery
	if isArena {
		every = pollArenaEvery
		for _, entrant := range entrants {
			playing.Go(func() { r.playTournament(ctx, entrant, code) })
		}
	}
	leave := map[string]context.CancelFunc{} // by room
	for answeredAt := time.Now(); t.Status != protocol.TournamentFinished; pause(ctx, every) {
		for _, m := range t.Matches {
			switch {
			case m.Room == nil || isArena:
			case m.Status == protocol.StatusFinished && leave[*m.Room] != nil:
				leave[*m.Room]()
			case m.Status != protocol.StatusFinished && leave[*m.Room] == nil:
				leave[*m.Room] = r.playMatch(ctx, &playing, m, entrants)
			}
		}
		fresh, err := r.Server.Tournament(ctx, code)
		if err == nil {
			t, answeredAt = fresh, time.Now()
			r.OnProgress(t)
		} else if ctx.Err() != nil || protocol.CodeOf(err) == protocol.CodeNotFound || time.Since(answeredAt) > giveUpAfter {
			return t, err
		}
	}
	return t, nil
}

// playMatch starts a goroutine for each of our bots in a match, and returns the function that makes
// them leave the room.
func (r Rehearsal) playMatch(ctx context.Context, playing *sync.WaitGroup, m protocol.Match, entrants map[string]client.Client) context.CancelFunc {
	ctx, leave := context.WithCancel(ctx)
	for _, player := range m.Players {
		entrant, ours := entrants[player]
		if !ours {
			continue // a person has joined in
		}
		playing.Go(func() {
			pause(ctx, 4*r.Think) // people take a while to come, and the wall calls them
			r.playInRoom(ctx, entrant, *m.Room)
		})
	}
	return leave
}

// playTournament plays all of a bot's matches. If the bot fails, the others play on without it.
func (r Rehearsal) playTournament(ctx context.Context, bot client.Client, code string) {
	_, _ = bot.PlayTournament(ctx, code, func(s protocol.State) int { return r.choose(ctx, s) })
}

// playInRoom has a bot play until the context ends. A bot that fails sooner forfeits its match.
func (r Rehearsal) playInRoom(ctx context.Context, bot client.Client, room string) {
	_, _ = bot.Play(ctx, room, client.PlayOptions{
		Strategy: func(s protocol.State) int { return r.choose(ctx, s) },
		Until:    func(protocol.State) bool { return false },
	})
}

// choose waits as if thinking, and then picks a move.
func (r Rehearsal) choose(ctx context.Context, s protocol.State) int {
	pause(ctx, r.Think)
	position, err := client.Position(s)
	if err != nil {
		return s.Legal[0] // a newer server may have a variant that this engine lacks
	}
	return search.ChooseLikeAdult(position, time.Now().Add(time.Second), rand.New(rand.NewPCG(rand.Uint64(), 0)))
}

// pause waits for a random time around the given length, so that the bots do not all move at once.
func pause(ctx context.Context, about time.Duration) {
	select {
	case <-time.After(about/2 + rand.N(about+1)):
	case <-ctx.Done():
	}
}
