// Package roomtest seats a test at one room, with every mode, on fake time.
package roomtest

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/bots/search"
	"tttd/internal/mode"
	"tttd/protocol"
	"tttd/room"
)

// A Table is one room in a bubble of fake time.
type Table struct {
	Tester
	Store    *FaultyStore
	PlayTime *playTime
	Rooms    *room.Registry
	Code     string
}

// A Tester is a *testing.T or a *rapid.T.
type Tester interface {
	Context() context.Context
	Helper()
	Errorf(string, ...any)
	Fatal(...any)
	Fatalf(string, ...any)
}

func AtTable(t *testing.T, options protocol.Options, test func(*Table)) {
	t.Helper()
	WithSetup(t, mode.Setup(options), test)
}

func WithSetup(t *testing.T, setup room.Setup, test func(*Table)) {
	t.Helper()
	WithPace(t, setup, 0, test)
}

func WithPace(t *testing.T, setup room.Setup, spectatorPace time.Duration, test func(*Table)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		tb := &Table{Tester: t, Store: &FaultyStore{Store: room.NewMemoryStore()}, PlayTime: &playTime{}}
		tb.Rooms = room.NewRegistry(room.Config{
			Store: tb.Store, NewMode: mode.New, Book: search.Book{}, HasBots: true,
			MaxSpectators: 100, SpectatorPace: spectatorPace, PlayTime: tb.PlayTime.now, Logger: slog.New(slog.DiscardHandler),
		})
		defer tb.Rooms.Close()
		var err error
		tb.Code, err = tb.Rooms.Create(t.Context(), setup)
		if err != nil {
			t.Fatal(err)
		}
		test(tb)
	})
}

func TokenOf(name string) string { return name + strings.Repeat("-", 22) }

func PlayerOf(name string) protocol.Player {
	id, _ := protocol.PlayerID(TokenOf(name))
	return protocol.Player{Player: id}
}

func (tb *Table) Enter(guest room.Guest) (*Visitor, error) {
	v := &Visitor{Table: tb}
	guest.Peer = v
	var err error
	v.Session, err = tb.Rooms.Join(context.Background(), tb.Code, guest)
	return v, err
}

func (tb *Table) MustEnter(guest room.Guest) *Visitor {
	tb.Helper()
	v, err := tb.Enter(guest)
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func (tb *Table) Join(name string) *Visitor {
	tb.Helper()
	return tb.MustEnter(room.Guest{Token: TokenOf(name), Name: name})
}

func (tb *Table) Watch(name string) *Visitor {
	tb.Helper()
	return tb.MustEnter(room.Guest{Token: TokenOf(name), Name: name, Watch: true})
}

func (tb *Table) Pair() (ana, bo *Visitor) { return tb.Join("Ana"), tb.Join("Bo") }

// Play makes the moves in turn.
func (tb *Table) Play(first, second *Visitor, cells ...int) {
	tb.Helper()
	for _, cell := range cells {
		first.Must(first.State().Move(cell))
		first, second = second, first
	}
}

func Equal[T comparable](t Tester, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func Command(t protocol.CommandType) protocol.Command { return protocol.Command{Type: t} }

func Move(cell int) protocol.Command {
	return protocol.Command{Type: protocol.CommandMove, Cell: &cell}
}

func About(t protocol.CommandType, kind protocol.OfferKind) protocol.Command {
	return protocol.Command{Type: t, Kind: kind}
}

// Typed reads a command as it comes over the wire.
func Typed(text string) protocol.Command {
	c, err := protocol.DecodeCommand([]byte(text))
	if err != nil {
		panic(err)
	}
	return c
}

// Field returns the JSON at some keys of a value, or "null".
func Field(value any, keys ...string) string {
	var tree any
	json.Unmarshal(protocol.Encode(value), &tree)
	for _, key := range keys {
		object, _ := tree.(map[string]any)
		tree = object[key]
	}
	return string(protocol.Encode(tree))
}
