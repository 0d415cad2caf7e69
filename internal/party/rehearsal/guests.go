package rehearsal

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"tttd/client"
	"tttd/internal/party/audience"
	"tttd/protocol"
)

// AwaitEvening waits until the host has begun an evening that takes entries, and returns its code.
func (r Rehearsal) AwaitEvening(ctx context.Context) (string, error) {
	for {
		var lobby protocol.Lobby
		if err := r.Server.Do(ctx, http.MethodGet, "/api/v1/lobby", nil, &lobby); err != nil {
			return "", err
		}
		for _, t := range lobby.Tournaments {
			if t.Evening != "" && t.TakesEntries {
				return t.Tournament, nil
			}
		}
		pause(ctx, pollArenaEvery)
	}
}

// Attend has made-up guests come to an evening and play all of it. It returns once the evening is
// over or deleted. The guests' tokens follow from r.Server.Token and the evening's code, so a
// second call, as after a restart, brings the same guests back.
func (r Rehearsal) Attend(ctx context.Context, code string) error {
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	guests := make([]client.Client, r.Entrants)
	for n := range guests {
		guest := r.newGuest(fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, r.Server.Token, code, n))))
		guests[n] = guest
		playing.Go(func() {
			pause(ctx, time.Duration(n)*min(r.Think/2, timeToEnter/time.Duration(r.Entrants)))
			r.spendEvening(ctx, guest, code)
		})
	}
	crowdRoom, picked := "", 0
	for answeredAt := time.Now(); ; pause(ctx, pollArenaEvery/2) {
		var evening protocol.Evening
		err := r.Server.Do(ctx, http.MethodGet, "/api/v1/evenings/"+code, nil, &evening)
		switch {
		case protocol.CodeOf(err) == protocol.CodeNotFound, evening.Step == protocol.StepOver:
			return nil
		case err == nil:
			answeredAt = time.Now()
		case ctx.Err() != nil || time.Since(answeredAt) > giveUpAfter:
			return err
		}
		if evening.Step == protocol.StepPlayOff && evening.PlayOff != "" {
			picked = r.watchPlayOff(ctx, guests, evening, picked)
		}
		if crowdRoom == "" && evening.CrowdRoom != "" {
			crowdRoom = evening.CrowdRoom
			for _, guest := range guests {
				playing.Go(func() { r.joinCrowdGame(ctx, guest, evening) })
			}
		}
	}
}

// spendEvening has one guest enter an evening, learn the game, and play the arena and any play-off,
// until the context ends. A guest who fails stays away, and the others play on.
func (r Rehearsal) spendEvening(ctx context.Context, guest client.Client, code string) {
	var learning sync.WaitGroup
	defer learning.Wait()
	// Entering fails for a guest who comes back after the arena, and may still be in the play-off.
	if _, err := guest.Enter(ctx, code); err == nil {
		learning.Go(func() {
			pause(ctx, 30*r.Think)
			_ = guest.Do(ctx, http.MethodPost, "/api/screens/tournaments/"+code+"/knows-game", nil, nil)
		})
	}
	for ; ctx.Err() == nil; pause(ctx, pollEvery) {
		part, err := guest.WaitToBeEntered(ctx)
		if err != nil {
			return
		}
		r.playTournament(ctx, guest, part)
	}
}

// watchPlayOff has one guest react, and all of them pick the winners of the matches whose numbers
// are above picked. It returns the number of the last match. Refusals are ignored, as a guest may
// be playing in the match, or too late.
func (r Rehearsal) watchPlayOff(ctx context.Context, guests []client.Client, evening protocol.Evening, picked int) int {
	path := "/api/screens/evenings/" + evening.Evening
	reaction := map[string]string{"emoji": audience.Reactions[rand.N(len(audience.Reactions))]}
	_ = guests[rand.N(len(guests))].Do(ctx, http.MethodPost, path+"/reactions", reaction, nil)
	playOff, _ := r.Server.LiveTournament(ctx, evening.PlayOff)
	for _, m := range playOff.Matches {
		if m.Match <= picked || m.Room == nil {
			continue
		}
		for _, guest := range guests {
			_ = guest.Do(ctx, http.MethodPost, path+"/picks", map[string]int{"match": m.Match, "side": rand.N(2)}, nil)
		}
		picked = m.Match
	}
	return picked
}

// joinCrowdGame has a guest play the crowd if they are the champion, and otherwise vote on each of
// the crowd's moves.
func (r Rehearsal) joinCrowdGame(ctx context.Context, guest client.Client, evening protocol.Evening) {
	if id, _ := protocol.PlayerID(guest.Token); id == evening.Champion {
		r.playInRoom(ctx, guest, evening.CrowdRoom)
		return
	}
	conn, err := guest.Join(ctx, evening.CrowdRoom, client.JoinOptions{Watch: true})
	if err != nil {
		return
	}
	defer conn.Close()
	for voted := (protocol.State{}); ; {
		voted, err = conn.Wait(ctx, func(s protocol.State) bool {
			return s.Turn != "" && s.Seats.Of(s.Turn).Crowd && (s.GameID != voted.GameID || s.Ply != voted.Ply)
		})
		if err != nil {
			return
		}
		// An error is ignored, as the vote may have closed.
		_ = conn.Do(ctx, protocol.Command{Type: protocol.CommandVote, Cell: new(r.choose(ctx, voted))})
	}
}
