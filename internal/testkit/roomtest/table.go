// Package roomtest runs a single room on fake time, with a store in memory and no sockets, for the
// tests of packages room and mode. A test starts with [AtTable], and joins players to the [Table].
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

// A Table is the room under test, with the registry that runs it. It embeds the test.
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

// AtTable runs a test in a [synctest] bubble, with a new room that has the given options.
func AtTable(t *testing.T, options protocol.Options, test func(*Table)) {
	t.Helper()
	WithSetup(t, mode.Setup(options), test)
}

// WithSetup is [AtTable] for a room that options cannot describe, such as a tournament's match.
func WithSetup(t *testing.T, setup room.Setup, test func(*Table)) {
	t.Helper()
	WithPace(t, setup, 0, test)
}

// WithPace is [WithSetup] with a given shortest time between the states that spectators get: see
// [room.Config.SpectatorPace].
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

// TokenOf returns a valid token that is always the same for a name.
func TokenOf(name string) string { return name + strings.Repeat("-", 22) }

// PlayerOf returns the player who holds the token of a name, with only the id set.
func PlayerOf(name string) protocol.Player {
	id, _ := protocol.PlayerID(TokenOf(name))
	return protocol.Player{Player: id}
}

// Enter connects a guest to the room, and returns the room's refusal if there is one.
func (tb *Table) Enter(guest room.Guest) (*Visitor, error) {
	v := &Visitor{Table: tb}
	guest.Peer = v
	var err error
	v.Session, err = tb.Rooms.Join(context.Background(), tb.Code, guest)
	return v, err
}

// MustEnter is [Table.Enter], but ends the test at a refusal.
func (tb *Table) MustEnter(guest room.Guest) *Visitor {
	tb.Helper()
	v, err := tb.Enter(guest)
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

// Join connects the named player, who takes a seat if one is free.
func (tb *Table) Join(name string) *Visitor {
	tb.Helper()
	return tb.MustEnter(room.Guest{Token: TokenOf(name), Name: name})
}

// Watch connects the named player as a spectator.
func (tb *Table) Watch(name string) *Visitor {
	tb.Helper()
	return tb.MustEnter(room.Guest{Token: TokenOf(name), Name: name, Watch: true})
}

// Pair joins two players, first Ana and then Bo.
func (tb *Table) Pair() (ana, bo *Visitor) { return tb.Join("Ana"), tb.Join("Bo") }

// Play makes moves in the given cells, for the two visitors in turn.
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

// Command returns a command that has only a type.
func Command(t protocol.CommandType) protocol.Command { return protocol.Command{Type: t} }

func Move(cell int) protocol.Command {
	return protocol.Command{Type: protocol.CommandMove, Cell: &cell}
}

// About returns a command that makes or answers an offer of the given kind.
func About(t protocol.CommandType, kind protocol.OfferKind) protocol.Command {
	return protocol.Command{Type: t, Kind: kind}
}

// Typed decodes a command from its JSON, and panics if the JSON is not a valid command.
func Typed(text string) protocol.Command {
	c, err := protocol.DecodeCommand([]byte(text))
	if err != nil {
		panic(err)
	}
	return c
}

// Field encodes a value as JSON, and returns the part at a path of keys, or "null" if there is
// none.
func Field(value any, keys ...string) string {
	var tree any
	json.Unmarshal(protocol.Encode(value), &tree)
	for _, key := range keys {
		object, _ := tree.(map[string]any)
		tree = object[key]
	}
	return string(protocol.Encode(tree))
}
