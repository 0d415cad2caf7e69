package rehearsal

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"tttd/client"
	"tttd/protocol"
)

// AttendEvening has bots play the guests of the host's evening. It waits for an evening that takes
// entries, and returns when that evening is over.
func (r Rehearsal) AttendEvening(ctx context.Context) error {
	code, err := r.awaitEvening(ctx)
	if err != nil {
		return err
	}
	r.OnOpen(protocol.TournamentInvite{Tournament: code, URL: r.Server.URL + "/t/" + code})
	party := guests{Rehearsal: r, byID: map[string]client.Client{}, sentTo: map[string]bool{code: true}}
	defer party.playing.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range r.Entrants {
		if err := party.arrive(ctx, code); err != nil {
			return err
		}
		pause(ctx, min(r.Think/2, timeToEnter/time.Duration(r.Entrants)))
	}
	for answeredAt := time.Now(); ; pause(ctx, pollArenaEvery/2) {
		var evening protocol.Evening
		var t protocol.Tournament
		err := r.Server.Do(ctx, http.MethodGet, "/api/v1/evenings/"+code, nil, &evening)
		if err == nil {
			t, err = r.Server.LiveTournament(ctx, cmp.Or(evening.PlayOff, code))
		} else if protocol.CodeOf(err) == protocol.CodeNotFound {
			return err
		}
		switch {
		case err == nil && evening.Step == protocol.StepOver:
			return nil
		case err == nil:
			answeredAt = time.Now()
			r.OnProgress(t)
			party.follow(ctx, evening, t)
		case ctx.Err() != nil || time.Since(answeredAt) > giveUpAfter:
			return err
		}
	}
}

func (r Rehearsal) awaitEvening(ctx context.Context) (string, error) {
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

// guests are the bots that attend an evening. If one guest fails, the others play on.
type guests struct {
	Rehearsal
	byID map[string]client.Client
	// sentTo has the codes of the tournaments and rooms to which the guests have been sent.
	sentTo  map[string]bool
	playing sync.WaitGroup
}

func (g *guests) arrive(ctx context.Context, code string) error {
	guest := g.Server
	guest.Token = protocol.NewToken()
	id, err := guest.Enter(ctx, code)
	if err != nil {
		return fmt.Errorf("enter: %w", err)
	}
	g.byID[id] = guest
	g.playing.Go(func() {
		pause(ctx, 30*g.Think) // the lesson
		_ = guest.Do(ctx, http.MethodPost, "/api/screens/tournaments/"+code+"/knows-game", nil, nil)
	})
	g.playing.Go(func() { g.playTournament(ctx, guest, code) })
	return nil
}

// follow sets the guest bots playing in the evening's tournament, or in its game against the
// champion, if either has just begun.
func (g *guests) follow(ctx context.Context, evening protocol.Evening, t protocol.Tournament) {
	if code := t.Tournament; !g.sentTo[code] && t.Status == protocol.TournamentRunning {
		g.sentTo[code] = true
		for _, row := range t.Standings {
			if guest, ours := g.byID[row.Player]; ours {
				g.playing.Go(func() { g.playTournament(ctx, guest, code) })
			}
		}
	}
	if evening.CrowdRoom == "" || g.sentTo[evening.CrowdRoom] {
		return
	}
	g.sentTo[evening.CrowdRoom] = true
	for id, guest := range g.byID {
		g.playing.Go(func() {
			if id == evening.Champion {
				g.playInRoom(ctx, guest, evening.CrowdRoom)
			} else {
				_ = g.vote(ctx, guest, evening.CrowdRoom)
			}
		})
	}
}

// vote has a guest vote on each of the crowd's moves against the champion.
func (g *guests) vote(ctx context.Context, guest client.Client, room string) error {
	conn, err := guest.Join(ctx, room, client.JoinOptions{Watch: true})
	if err != nil {
		return err
	}
	defer conn.Close()
	for voted := (protocol.State{}); ; {
		voted, err = conn.Wait(ctx, func(s protocol.State) bool {
			return s.Turn != "" && s.Seats.Of(s.Turn).Crowd && (s.GameID != voted.GameID || s.Ply != voted.Ply)
		})
		if err != nil {
			return err
		}
		// An error is ignored, as the vote may have closed.
		_ = conn.Do(ctx, protocol.Command{Type: protocol.CommandVote, Cell: new(g.choose(ctx, voted))})
	}
}
