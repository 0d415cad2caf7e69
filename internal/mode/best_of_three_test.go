package mode_test

// A toy mode, to show that one takes one file and touches nothing else.

import (
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

// bestOfThree starts each game by itself, until somebody has won two.
type bestOfThree struct{ room.Plain }

type series struct{ Wins protocol.Sides[int] }

func isDecided(r room.Record) bool {
	wins := room.ModeState[series](r).Wins
	return max(wins.O, wins.X) == 2
}

func (bestOfThree) Forbid(_ *room.Record, action protocol.Action) error {
	if action == protocol.ActionReset {
		return protocol.Errorf(protocol.CodeForbidden, "the next game starts by itself")
	}
	return nil
}

func (bestOfThree) FollowUp(d *room.Draft) error {
	if d.Ended != nil && d.Ended.Result != nil && d.Ended.Result.Winner != "" {
		s, winner := room.ModeState[series](d.Record), d.Ended.Result.Winner
		d.SetModeState(series{s.Wins.With(winner, s.Wins.Of(winner)+1)})
	}
	return nil
}

func (bestOfThree) Wait(r room.Record) room.Wait {
	if r.Game.Result == nil || isDecided(r) {
		return room.Wait{}
	}
	return room.Wait{For: r.Game.ID, Length: 3 * time.Second, Then: func(d *room.Draft) error { return d.NextGame("", nil) }}
}

func TestAToyModeNeedsNothingButItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := &roomtest.Table{Tester: t, Rooms: room.NewRegistry(room.Config{NewMode: func(string, *room.Room) room.Mode { return bestOfThree{} }})}
		defer tb.Rooms.Close()
		tb.Code, _ = tb.Rooms.Create(t.Context(), room.Setup{})

		for game, loser := range []string{"Ana", "Bo", "Ana"} {
			ana, bo := tb.Pair()
			roomtest.Equal(t, ana.State().Game, game+1)
			map[string]*roomtest.Visitor{"Ana": ana, "Bo": bo}[loser].Must(roomtest.Command(protocol.CommandResign))
			bo.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandReset))
			time.Sleep(3 * time.Second)
			roomtest.Equal(t, bo.State().Game, min(game+2, 3))
			tb.Rooms.Unload() // the wins are in the record
		}
	})
}
