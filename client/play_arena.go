package client

import (
	"context"
	"slices"

	"tttd/protocol"
)

// followArena follows the personal socket, which makes the player present, and whose frames stay small in a field of any size.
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
		// Unless that frame was from before the entry, this player is out, and has only the end to wait for.
		if !slices.ContainsFunc(t.Standings, func(s protocol.Standing) bool { return s.Player == player && !s.Withdrawn }) {
			return c.followRounds(ctx, code, player, goTo)
		}
	}
}

func readTournament(ctx context.Context, code string, read func(context.Context, string) (protocol.Tournament, error)) (t protocol.Tournament, err error) {
	err = retry(ctx, func() (connected bool, err error) {
		t, err = read(ctx, code)
		return false, err
	})
	return t, err
}

// WaitToBeEntered keeps the player present until they are in an unfinished tournament, as when an organiser
// has put them in a play-off, and returns its code. It reconnects for as long as the context lasts.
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
