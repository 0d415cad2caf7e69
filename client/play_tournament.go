package client

import (
	"context"
	"slices"
	"sync"

	"tttd/protocol"
)

// PlayTournament enters a tournament, plays each of the player's matches, and returns the finished
// tournament. Like [Client.Play], it reconnects for as long as the context lasts.
func (c Client) PlayTournament(ctx context.Context, code string, strategy Strategy) (protocol.Tournament, error) {
	return c.PlayTournamentWith(ctx, code, strategy.thinker())
}

// PlayTournamentWith is [Client.PlayTournament] for a [Thinker].
func (c Client) PlayTournamentWith(ctx context.Context, code string, think Thinker) (last protocol.Tournament, err error) {
	if think == nil {
		return last, errNoStrategy
	}
	if c.Token == "" {
		c.Token = protocol.NewToken()
	}
	player, err := c.Enter(ctx, code)
	if err != nil {
		return last, err
	}
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)

	room, leave := "", func() {}
	goTo := func(next string) {
		if next == room {
			return
		}
		leave()
		playing.Wait() // so that the thinker is never called twice at once
		room = next
		if room != "" {
			var match context.Context
			match, leave = context.WithCancel(ctx)
			playing.Go(func() { c.playMatch(match, next, think, giveUp) })
		}
	}
	last, err = readTournament(ctx, code, c.LiveTournament)
	if err == nil && last.Format == protocol.Arena {
		last, err = c.followArena(ctx, last.Tournament, player, goTo)
	} else if err == nil {
		last, err = c.followRounds(ctx, code, player, goTo)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return last, err
}

// followRounds follows a tournament's websocket until the tournament has finished, and calls goTo
// with the room of the player's current match, or "".
func (c Client) followRounds(ctx context.Context, code, player string, goTo func(room string)) (last protocol.Tournament, err error) {
	err = follow(ctx, c, apiPath("tournaments", code, "ws"), nil, func(t protocol.Tournament) (done bool) {
		goTo(openRoomOf(t, player))
		last = t
		return t.Status == protocol.TournamentFinished
	})
	return last, err
}

func openRoomOf(t protocol.Tournament, player string) string {
	for _, m := range t.Matches {
		if m.Status != protocol.StatusFinished && m.Room != nil && slices.Contains(m.Players, player) {
			return *m.Room
		}
	}
	return ""
}

// playMatch plays in a match's room until the context ends, and calls fail if it cannot. A closed
// room is no failure, as the match then starts afresh in another room.
func (c Client) playMatch(ctx context.Context, room string, think Thinker, fail func(error)) {
	_, err := c.Play(ctx, room, PlayOptions{Thinker: think, Until: func(protocol.State) bool { return false }})
	if ctx.Err() == nil && protocol.CodeOf(err) != protocol.CodeRoomNotFound {
		fail(err)
	}
}

// follow opens the websocket at path, sends join if that is not nil, and calls onFrame with the
// newest frame of type T until onFrame returns true. It reconnects after temporary failures.
func follow[T any](ctx context.Context, c Client, path string, join *protocol.Command, onFrame func(T) (done bool)) error {
	return retry(ctx, func() (connected bool, err error) {
		newest := make(chan T, 1)
		dialling, cancel := context.WithTimeout(ctx, answerWithin)
		conn, err := c.dial(dialling, path, func(frame any) {
			if t, ok := frame.(*T); ok {
				select {
				// Drop a frame that onFrame has not been given yet.
				case <-newest:
				default:
				}
				newest <- *t
			}
		})
		cancel()
		if err != nil {
			return false, err
		}
		defer conn.Close()
		if join != nil {
			if err := conn.Do(ctx, *join); err != nil {
				return false, err
			}
		}
		for ; ; connected = true {
			select {
			case t := <-newest:
				if onFrame(t) {
					return true, nil
				}
			case <-conn.done:
				return connected, conn.err
			case <-ctx.Done():
				return connected, ctx.Err()
			}
		}
	})
}
