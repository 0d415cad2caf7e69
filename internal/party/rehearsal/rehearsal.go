// Package rehearsal plays a tournament of bots through a server's public API.
package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"tttd/client"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

// A Rehearsal is a tournament to be played by bots.
type Rehearsal struct {
	// Server has the URL, and the HTTP client if it needs one.
	Server   client.Client
	Options  protocol.TournamentOptions
	Entrants int
	// Think is about how long a move takes, so that people can follow it.
	Think time.Duration
	// OnOpen is told the tournament's link, and OnProgress each new look at it.
	OnOpen     func(protocol.TournamentInvite)
	OnProgress func(protocol.Tournament)
}

const (
	pollEvery, pollArenaEvery = 100 * time.Millisecond, time.Second
	timeToEnter               = 20 * time.Second
	// giveUpAfter outlasts a restart of the server.
	giveUpAfter = time.Minute
)

// Run returns the finished tournament. If it cannot finish, it deletes it, to leave nothing on the wall.
func (r Rehearsal) Run(ctx context.Context) (protocol.Tournament, error) {
	organiser := r.Server
	organiser.Token = protocol.NewToken()
	invite, err := organiser.CreateTournament(ctx, r.Options)
	if err != nil {
		return protocol.Tournament{}, err
	}
	r.OnOpen(invite)
	finished, err := r.play(ctx, organiser, invite.Tournament)
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
		err = errors.Join(err, organiser.Do(ctx, http.MethodDelete, "/api/v1/tournaments/"+invite.Tournament, nil, nil))
	}
	return finished, err
}

func (r Rehearsal) play(ctx context.Context, organiser client.Client, code string) (protocol.Tournament, error) {
	entrants := map[string]client.Client{}
	for range r.Entrants {
		entrant := r.Server
		entrant.Token = protocol.NewToken()
		player, err := entrant.Enter(ctx, code)
		if err != nil {
			return protocol.Tournament{}, fmt.Errorf("enter: %w", err)
		}
		entrants[player] = entrant
		pause(ctx, min(r.Think/4, timeToEnter/time.Duration(r.Entrants)))
	}
	t, err := organiser.StartTournament(ctx, code)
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
		fresh, err := organiser.Tournament(ctx, code)
		if err == nil {
			t, answeredAt = fresh, time.Now()
			r.OnProgress(t)
		} else if ctx.Err() != nil || protocol.CodeOf(err) == protocol.CodeNotFound || time.Since(answeredAt) > giveUpAfter {
			return t, err
		}
	}
	return t, nil
}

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

func (r Rehearsal) choose(ctx context.Context, s protocol.State) int {
	pause(ctx, r.Think)
	position, err := client.Position(s)
	if err != nil {
		return s.Legal[0] // a newer server may have a variant that this engine lacks
	}
	level := protocol.Medium
	if rand.IntN(3) == 0 {
		level = protocol.Easy
	}
	return search.Choose(position, level, time.Now().Add(time.Second), rand.New(rand.NewPCG(rand.Uint64(), 0)))
}

// pause waits for about so long, as not everybody should move at once.
func pause(ctx context.Context, about time.Duration) {
	select {
	case <-time.After(about/2 + rand.N(about+1)):
	case <-ctx.Done():
	}
}
