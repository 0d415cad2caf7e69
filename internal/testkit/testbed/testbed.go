// Package testbed gives the tests of internal packages a real SQLite store, hub and room registry,
// on fake time and with no HTTP server. A test starts with [Run]. For a whole server see package
// harness, and for a single room see package roomtest.
package testbed

import (
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/bots/search"
	"tttd/internal/mode"
	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// A Bed is the set of server parts that [Run] has wired together for one test. It embeds the test,
// and is closed when the test ends.
type Bed struct {
	*testing.T
	Logger   *slog.Logger
	Hub      *hub.Hub
	Store    *store.Store
	Registry *room.Registry
	// Rooms wraps Registry, so that a test can make the server's own requests to a room hang.
	Rooms *Rooms
	// People is the service for players. Its Tournaments field starts as a stub that does nothing,
	// which a test may replace.
	People *player.People
	// ChatAllowed says whether rooms allow chat; nil means yes. Set it before any room is in use.
	ChatAllowed func() bool

	path string
}

// Run runs a test with a new [Bed], inside a [synctest] bubble of fake time.
func Run(t *testing.T, test func(*Bed)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &Bed{T: t, Logger: slog.New(slog.DiscardHandler), path: filepath.Join(t.TempDir(), "tttd.db")}
		b.Hub = hub.New(b.Logger)
		var err error
		b.Store, err = store.OpenSQLite(t.Context(), b.path, store.Config{Logger: b.Logger, Hub: b.Hub})
		b.OK(err)
		directory := player.NewDirectory(b.Store)
		names := player.Names{Directory: directory, Entrants: noTournaments{}, Setter: b.Store}
		b.Registry = room.NewRegistry(room.Config{
			Store: b.Store, Names: names, NewMode: mode.New, Book: search.Book{}, HasBots: true, Logger: b.Logger,
			ChatAllowed: func() bool { return b.ChatAllowed == nil || b.ChatAllowed() },
		})
		b.Rooms = &Rooms{Registry: b.Registry}
		b.People = &player.People{
			Names: names, Presence: player.NewPresence(directory, nil), Store: b.Store, Hub: b.Hub, Rooms: b.Rooms, Tournaments: noTournaments{}, Logger: b.Logger,
		}
		t.Cleanup(func() {
			b.Registry.Close()
			b.OK(b.Store.Close())
		})
		test(b)
	})
}

type noTournaments struct{}

func (noTournaments) CatchUpWith(context.Context, player.Person) error { return nil }

func (noTournaments) TransferTo(context.Context, string, player.Person) error { return nil }

func (noTournaments) EntrantNames(context.Context, string) (map[string]room.Name, error) {
	return nil, nil
}

// OK ends the test if there is an error.
func (b *Bed) OK(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// Go runs work in a goroutine. Calling stop, or the end of the test, cancels the work's context and
// waits for the work to return.
func (b *Bed) Go(work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	b.Cleanup(stop)
	return stop
}

// Pass lets fake time go by, plus 100 ms for the store's batched writes, and returns once every
// goroutine is idle.
func (b *Bed) Pass(length time.Duration) {
	time.Sleep(length + 100*time.Millisecond)
	synctest.Wait()
}

// Exec runs SQL directly on the database. The store does not see it, so the hub gets no event.
func (b *Bed) Exec(query string, args ...any) {
	b.Helper()
	db, err := sql.Open("sqlite", b.path+"?_pragma=busy_timeout(5000)")
	b.OK(err)
	defer db.Close()
	_, err = db.Exec(query, args...)
	b.OK(err)
}

// Stored reads a room's record from the store.
func (b *Bed) Stored(code string) room.Record {
	b.Helper()
	record, err := b.Store.Room(b.Context(), code)
	b.OK(err)
	return record
}

// Act sends a room a command that has no fields, on behalf of the player with an id. It ends the
// test if the command is refused.
func (b *Bed) Act(code, player string, command protocol.CommandType) {
	b.Helper()
	b.OK(b.Registry.Act(b.Context(), code, player, protocol.Command{Type: command}))
}

// RealTime is a [room.Config.PlayTime] that never stops, for a test with no outage.
func RealTime() (now time.Time, stopped bool) { return time.Now(), false }

// Rooms is a room registry in which a test can make the server's own requests ([room.Order]) to
// chosen rooms hang.
type Rooms struct {
	*room.Registry
	stuck sync.Map
}

// SetStuck makes calls of [Rooms.Order] for a room hang, or work again.
func (r *Rooms) SetStuck(code string, stuck bool) { r.stuck.Store(code, stuck) }

// Order passes one of the server's own requests to a room, through the registry. If
// [Rooms.SetStuck] has marked the room, Order waits for the context to end, and returns its error.
func (r *Rooms) Order(ctx context.Context, code string, order room.Order) error {
	if stuck, _ := r.stuck.Load(code); stuck == true {
		<-ctx.Done()
		return ctx.Err()
	}
	return r.Registry.Order(ctx, code, order)
}

// Equal fails the test if got differs from want. The argument what names the value in the message.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Must returns the value, or panics if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
