package mode_test

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tttd/internal/bots/search"
	"tttd/internal/mode"
	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

// A line is a history at a table where the winner stays on.
type line struct {
	*history
	before []string
	game   int
}

func queueOf(s protocol.State) (ids []string) {
	for _, who := range s.Queue {
		ids = append(ids, who.Player)
	}
	return ids
}

func TestNobodyInAQueueIsSeatedTwiceOvertakenOrStarved(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rapid.SyncTest(rt, func(rt *rapid.T) {
			tb := &roomtest.Table{Tester: rt, Store: &roomtest.FaultyStore{Store: room.NewMemoryStore()}}
			tb.Rooms = room.NewRegistry(room.Config{Store: tb.Store, NewMode: mode.New, Book: search.Book{}, HasBots: true, Logger: slog.New(slog.DiscardHandler)})
			defer tb.Rooms.Close()
			options := protocol.Options{Rotation: protocol.WinnerStays, Rated: rapid.Bool().Draw(rt, "rated")}
			options.Clock = rapid.SampledFrom([]*protocol.TimeControl{nil, minuteClock.Clock}).Draw(rt, "clock")
			tb.Code, _ = tb.Rooms.Create(context.Background(), mode.Setup(options))
			l := &line{history: &history{Table: tb}}
			steps := l.steps()
			steps[""], steps["queue"], steps["queue too"], steps["wait for a turn"] = l.check, l.someoneQueues, l.someoneQueues, l.waitForATurn
			rt.Repeat(steps)
		})
	})
}

func (l *line) someoneQueues(t *rapid.T) {
	name := rapid.SampledFrom([]string{"Ana", "Bo", "Cy", "Di", "Ed", "Flo"}).Draw(t, "name")
	v := l.Watch(name)
	l.here = append(l.here, v)
	v.Try(roomtest.Command(protocol.CommandQueue))
}

// waitForATurn has the last in the queue sit down in time, whatever those at the table do.
func (l *line) waitForATurn(t *rapid.T) {
	v := l.here[l.someone(t)]
	if l.live(t); place(v) == 0 {
		t.Skip("they are not in the queue")
	}
	longestGame := 9*(moveTime+2*time.Minute) + callTime + nextGameTime
	for giveUp := time.Now().Add(time.Duration(place(v)) * longestGame); v.HeldMarks() == ""; time.Sleep(3 * time.Second) {
		if time.Now().After(giveUp) {
			t.Fatalf("they still wait at %s", protocol.Encode(v.State()))
		}
		if other := l.here[l.someone(t)]; other.HeldMarks() != "" {
			other.Try(someCommand.Filter(func(c protocol.Command) bool { return c.Kind != protocol.OfferTakeback }).Draw(t, "command"))
		}
	}
	l.before = queueOf(l.live(t))
}

func (l *line) check(t *rapid.T) {
	l.history.check(t)
	state := l.live(t)
	queue := queueOf(state)
	everyone := slices.Clone(queue)
	for _, seat := range []*protocol.Seat{state.Seats.O, state.Seats.X} {
		if seat != nil {
			everyone = append(everyone, seat.Player)
		} else if len(queue) > 0 && state.Result == nil {
			t.Fatalf("a seat is free while people wait: %s", protocol.Encode(state))
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(everyone)))) != len(everyone) {
		t.Fatalf("somebody is there twice: %s", protocol.Encode(state))
	}
	for _, v := range l.here {
		if want := slices.Index(queue, roomtest.FramesOf[protocol.Welcome](v)[0].Player) + 1; place(v) != want {
			t.Fatalf("somebody was told the place %d, and has %d", place(v), want)
		}
	}
	// Within one game people only leave the queue or join its end.
	stayed := slices.DeleteFunc(slices.Clone(l.before), func(id string) bool { return !slices.Contains(queue, id) })
	if state.Game == l.game && !slices.Equal(stayed, queue[:len(stayed)]) {
		t.Fatalf("the queue went from %v to %v", l.before, queue)
	}
	l.before, l.game = queue, state.Game
}
