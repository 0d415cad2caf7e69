package mode_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"reflect"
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

func init() { flag.Set("rapid.seed", "1") } // -rapid.seed=N explores further

var someCommand = rapid.Custom(func(t *rapid.T) protocol.Command {
	return protocol.Command{
		Type: rapid.SampledFrom([]protocol.CommandType{
			"move", "reset", "resign", "sit", "stand", "rename", "offer", "accept", "decline", "free_seat", "claim_win", "call_bot", "abort",
			"queue", "unqueue", "vote",
		}).Draw(t, "type"),
		Game: rapid.Ptr(rapid.IntRange(1, 2), true).Draw(t, "game"),
		Cell: rapid.Ptr(rapid.IntRange(-1, 9), true).Draw(t, "cell"),
		Kind: rapid.SampledFrom([]protocol.OfferKind{"draw", "takeback", "reset"}).Draw(t, "kind"),
		Name: rapid.SampledFrom([]string{"Ana", "bo", ""}).Draw(t, "name"),
		Options: rapid.SampledFrom([]*protocol.GameChange{
			nil, nil, {Variant: protocol.Misere, First: protocol.X}, {Clock: &protocol.TimeControl{}}, {Clock: minuteClock.Clock}, {Level: protocol.Hard},
		}).Draw(t, "options"),
	}
})

var someOptions = rapid.SampledFrom([]protocol.Options{
	{}, {Rated: true}, minuteClock, {Opponent: protocol.OpponentLocal}, {Variant: protocol.Vanishing, First: protocol.X}, {Variant: protocol.Ultimate},
	{Opponent: protocol.OpponentLocal, Moves: &[]int{4, 0, 8}, Clock: minuteClock.Clock}, {Opponent: protocol.OpponentCrowd},
})

// stored returns a state without what is not stored: who is here, the names of people with no seat,
// and the readings of time.
func stored(s protocol.State) protocol.State {
	s.MovedAt = nil // it is shown while somebody is offline
	for _, mark := range protocol.Marks {
		if seat := s.Seats.Of(mark); seat != nil {
			s.Seats = s.Seats.With(mark, &protocol.Seat{Player: seat.Player, Name: seat.Name, Bot: seat.Bot, Newcomer: seat.Newcomer, Crowd: seat.Crowd})
		}
		if s.Clock != nil && s.Clock.Running == mark {
			s.Clock = &protocol.Clock{Running: mark, O: protocol.Sides[int64]{O: s.Clock.O, X: s.Clock.X}.Of(mark.Other())}
		}
	}
	s.Spectators, s.DueMS, s.Queue = 0, 0, slices.Clone(s.Queue)
	for i := range s.Queue {
		s.Queue[i].Name = ""
	}
	if s.BestRun != nil {
		s.BestRun = &protocol.Run{Player: s.BestRun.Player, Wins: s.BestRun.Wins}
	}
	return s
}

func TestAnyHistoryReloadsAsItWasAndNoSeatIsShared(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rapid.SyncTest(rt, func(rt *rapid.T) {
			tb := &roomtest.Table{Tester: rt, Store: &roomtest.FaultyStore{Store: room.NewMemoryStore()}}
			tb.Rooms = room.NewRegistry(room.Config{Store: tb.Store, NewMode: mode.New, Book: search.Book{}, HasBots: true, Logger: slog.New(slog.DiscardHandler)})
			defer tb.Rooms.Close()
			tb.Code, _ = tb.Rooms.Create(context.Background(), mode.Setup(someOptions.Draw(rt, "options")))
			history := &history{Table: tb}
			rt.Repeat(history.steps())
		})
	})
}

type history struct {
	*roomtest.Table
	here []*roomtest.Visitor
	seq  int64
}

func (h *history) someone(t *rapid.T) int {
	if len(h.here) == 0 {
		t.Skip("nobody is here")
	}
	return rapid.IntRange(0, len(h.here)-1).Draw(t, "who")
}

func (h *history) live(t *rapid.T) protocol.State {
	state, err := h.Rooms.State(context.Background(), h.Code)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func (h *history) steps() map[string]func(*rapid.T) {
	join := func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"Ana", "Bo", "Cy"}).Draw(t, "name")
		h.here = append(h.here, h.MustEnter(room.Guest{Token: roomtest.TokenOf(name), Name: name, Watch: rapid.IntRange(0, 4).Draw(t, "watch") == 4}))
	}
	playOn := func(t *rapid.T) {
		for _, v := range h.here {
			if state := v.State(); len(state.Legal) > 0 {
				v.Try(state.Move(rapid.SampledFrom(state.Legal).Draw(t, "cell")))
			}
		}
	}
	return map[string]func(*rapid.T){
		"join": join, "join too": join, "play": playOn, "play too": playOn,
		"command": func(t *rapid.T) {
			v, before := h.here[h.someone(t)], stored(h.live(t))
			if err := v.Try(someCommand.Draw(t, "command")); err != nil && !reflect.DeepEqual(stored(h.live(t)), before) {
				t.Fatalf("%v, and yet the room changed", err)
			}
		},
		"command during a fault": func(t *rapid.T) {
			v := h.here[h.someone(t)]
			h.Store.Set(rapid.SampledFrom([]roomtest.Fault{roomtest.StoreDown, roomtest.AnswerLost}).Draw(t, "fault"))
			v.Try(someCommand.Draw(t, "command"))
			h.Store.Set(roomtest.NoFault)
		},
		"leave": func(t *rapid.T) {
			i := h.someone(t)
			h.here[i].Leave()
			h.here = append(h.here[:i], h.here[i+1:]...)
		},
		"wait": func(t *rapid.T) { time.Sleep(time.Duration(rapid.IntRange(1, 70).Draw(t, "seconds")) * time.Second) },
		"reload": func(t *rapid.T) {
			before := h.live(t)
			h.Rooms.Unload()
			h.here = nil
			after := h.live(t)
			before.Seq = after.Seq // stopping stores a running clock
			if !reflect.DeepEqual(stored(after), stored(before)) || !reflect.DeepEqual(after.Clock, before.Clock) {
				t.Fatalf("was %s\nis  %s", protocol.Encode(before), protocol.Encode(after))
			}
		},
		"": h.check,
	}
}

func (h *history) check(t *rapid.T) {
	state := h.live(t)
	if state.Seq < h.seq {
		t.Fatalf("seq went from %d to %d", h.seq, state.Seq)
	}
	h.seq = state.Seq
	for _, v := range h.here {
		if !reflect.DeepEqual(stored(v.State()), stored(state)) {
			t.Fatalf("somebody sees %s\nin a room at %s", protocol.Encode(v.State()), protocol.Encode(state))
		}
		player := roomtest.FramesOf[protocol.Welcome](v)[0].Player
		for _, mark := range v.HeldMarks() {
			if seat := state.Seats.Of(protocol.Mark(mark)); seat == nil || seat.Player != player {
				t.Fatal(fmt.Sprintf("%s was told that %c is theirs, but it is ", player, mark), seat)
			}
		}
	}
}
