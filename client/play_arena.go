package client

import (
	"context"
	"slices"

	"tttd/protocol"
)

// followArena calls goTo with the room of the player's current match, or "", until an arena
// tournament has finished. It follows the player's own websocket, me/ws, because that makes the
// player present for pairing, and its frames stay small however many have entered.
func (c Client) followArena(ctx context.Context, code, player string, goTo func(room string)) (t protocol.Tournament, err error) {
	join := &protocol.Command{Type: protocol.CommandJoin, Token: c.Token}
	for {
		err = follow(ctx, c, apiPath("me", "ws"), join, func(me protocol.Me) (done bool) {
			if me.Call != nil && me.Call.Tournament == code {
				goTo(me.Call.Room)
			} else {
				goTo("")
			}
			return !slices.Contains(me.Entered, code)
		})
		if err == nil {
			t, err = readTournament(ctx, code, c.Tournament)
		}
		if err != nil || t.Status == protocol.TournamentFinished {
			return t, err
		}
		// The arena is not among the player's tournaments. Either that frame was from before the
		// entry, or the player is out and has only the end to wait for.
		if !slices.ContainsFunc(t.Standings, func(s protocol.Standing) bool { return s.Player == player && !s.Withdrawn }) {
			return c.followRounds(ctx, code, player, goTo)
		}
	}
}

// readTournament fetches a tournament by calling read, and tries again after temporary failures.
func readTournament(ctx context.Context, code string, read func(context.Context, string) (protocol.Tournament, error)) (t protocol.Tournament, err error) {
	err = retry(ctx, func() (connected bool, err error) {
		t, err = read(ctx, code)
		return false, err
	})
	return t, err
}

// WaitToBeEntered waits until the player is in an unfinished tournament, as when an organiser has
// put them in a play-off, and returns that tournament's code. The player counts as present
// meanwhile. It reconnects for as long as the context lasts.
func (c Client) WaitToBeEntered(ctx context.Context) (code string, err error) {
	join := &protocol.Command{Type: protocol.CommandJoin, Token: c.Token}
	err = follow(ctx, c, apiPath("me", "ws"), join, func(me protocol.Me) (done bool) {
		if len(me.Entered) > 0 {
			code = me.Entered[0]
		}
		return code != ""
	})
	return code, err
}
