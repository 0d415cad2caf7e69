// Package runner lets somebody's program play: it starts the program, asks it for moves over its
// standard input and output, and handles its crashes and silences. [Runner] takes the moves to a
// server, for tttd bot, and [Player] alone serves tttd duel. The server itself never runs a
// program.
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

// A Runner plays in a server's rooms and tournaments with the moves of a [Program]. Client is the
// server, and the identity under which the program plays.
type Runner struct {
	Client client.Client
	Program
	// Stdout gets the results of games and tournaments.
	Stdout io.Writer
}

// PlayRoom plays so many games in the room with the given code, and resets the room between them.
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
		// The opponent may have started the next game before the runner saw the end of this game. A
		// game that was cut short, and so has no result, does not count.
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

// restart asks for a room's next game, and tries again while the server is unavailable. It does
// nothing in a room that starts its own games: a tournament's, or one where the winner stays on.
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

// PlayTournament enters a tournament, or returns to it, plays until it ends, and prints the
// program's place.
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

// StayForPlayOffs waits for the bot to be entered in a tournament, such as a play-off, plays that
// tournament, and waits again. It returns nil if the context is cancelled while it waits.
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
