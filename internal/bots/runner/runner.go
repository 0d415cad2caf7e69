// Package runner plays on a server with the moves of any program. The server itself never runs one.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"

	"tttd/client"
	"tttd/protocol"
)

// A Runner is a program, and who it plays as.
type Runner struct {
	Client client.Client
	Program
	// Stdout gets the results.
	Stdout io.Writer
}

// PlayRoom plays a room's next games, and restarts it between them.
func (r *Runner) PlayRoom(ctx context.Context, code string, games int) error {
	state, err := r.Client.State(ctx, code)
	if err != nil {
		return err
	}
	p, err := r.Start(ctx, state)
	if err != nil {
		return err
	}
	defer p.Stop()

	next := state.Game
	if state.Result != nil {
		next++
	}
	for games > 0 {
		if state.Result != nil {
			if err := r.restart(ctx, state); err != nil {
				return err
			}
		}
		state, err = r.Client.Play(ctx, code, client.PlayOptions{Thinker: p.Thinker(ctx), Until: func(s protocol.State) bool {
			return s.Game > next || s.Game == next && s.Result != nil
		}})
		if err != nil {
			return err
		}
		// The opponent may have started the next game before this one's end was seen. One that was cut short does not count.
		if state.Game > next && state.Previous.Result != nil {
			r.printResult(state, state.Game-1, *state.Previous.Result)
			games--
		}
		if next = state.Game; state.Result != nil && games > 0 {
			r.printResult(state, next, *state.Result)
			next, games = next+1, games-1
		}
	}
	return nil
}

// restart leaves it to a room that starts its own games.
func (r *Runner) restart(ctx context.Context, over protocol.State) error {
	if over.Tournament != "" || over.Rotation != "" {
		return nil
	}
	for {
		conn, err := r.Client.Join(ctx, over.Room, client.JoinOptions{})
		if err == nil {
			err = conn.Do(ctx, protocol.Command{Type: protocol.CommandReset, Game: &over.Game})
			conn.Close()
		}
		if protocol.CodeOf(err) != protocol.CodeUnavailable {
			return err
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Runner) printResult(state protocol.State, game int, result protocol.Result) {
	if result.Winner == "" || state.Seats.Of(result.Winner) == nil {
		fmt.Fprintf(r.Stdout, "Game %d: %s\n", game, result.Reason)
	} else {
		fmt.Fprintf(r.Stdout, "Game %d: %s wins (%s)\n", game, state.Seats.Of(result.Winner).Name, cmp.Or(string(result.Fault), string(result.Reason)))
	}
}

// PlayTournament enters one, or comes back to it, and plays until its end.
func (r *Runner) PlayTournament(ctx context.Context, code string) error {
	t, err := r.Client.LiveTournament(ctx, code)
	if err != nil {
		return err
	}
	var me protocol.Identity
	if err := r.Client.Do(ctx, http.MethodGet, "/api/v1/me", nil, &me); err != nil {
		return err
	}
	isMine := func(s protocol.Standing) bool { return s.Player == me.Player }
	if t.Status != protocol.TournamentFinished || !slices.ContainsFunc(t.Standings, isMine) {
		t, err = r.playToTheEnd(ctx, t)
	}
	if row := slices.IndexFunc(t.Standings, isMine); err == nil && row >= 0 {
		s := t.Standings[row]
		fmt.Fprintf(r.Stdout, "%s is number %d of %d. Points: %v\n", s.Name, s.Rank, len(t.Standings), s.Points)
	}
	return err
}

// StayForPlayOffs plays each tournament that the bot is put in, until the context ends.
func (r *Runner) StayForPlayOffs(ctx context.Context) error {
	for {
		fmt.Fprintln(r.Stdout, "Staying for a play-off. Ctrl-C leaves.")
		code, err := r.Client.WaitToBeEntered(ctx)
		if errors.Is(err, context.Canceled) {
			return nil
		}
		if err == nil {
			err = r.PlayTournament(ctx, code)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Runner) playToTheEnd(ctx context.Context, t protocol.Tournament) (protocol.Tournament, error) {
	if r.Gomocup && t.TieBreak != "" {
		if err := checkFiveInARow(t.TieBreak, t.Options.K); err != nil {
			fmt.Fprintf(r.Stderr, "tttd: it will resign any tie-break: %v.\n", err)
		}
	}
	game, err := firstStateOf(t.Options)
	if err != nil {
		return t, err
	}
	p, err := r.Start(ctx, game)
	if err != nil {
		return t, err
	}
	defer p.Stop()

	entry := protocol.Entry{Name: r.Client.Name, Program: true, UnlessTaken: true}
	err = r.Client.Do(ctx, http.MethodPost, "/api/v1/tournaments/"+url.PathEscape(t.Tournament)+"/players", entry, nil)
	if err != nil && protocol.AsError(err).Reason == "name_taken" {
		return t, fmt.Errorf("%w. If that was this bot, run it with the same --url, --name and --token-file; if not, choose another name", err)
	}
	if err != nil {
		return t, err
	}
	fmt.Fprintf(r.Stdout, "Entered in %s as %s.\n", t.Tournament, r.Client.Name)
	return r.Client.PlayTournamentWith(ctx, t.Tournament, p.Thinker(ctx))
}
