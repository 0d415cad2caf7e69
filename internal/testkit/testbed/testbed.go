// Package testbed gives a test a real store, hub and rooms, on fake time.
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

// A Bed lasts as long as its test.
type Bed struct {
	*testing.T
	Logger   *slog.Logger
	Hub      *hub.Hub
	Store    *store.Store
	Registry *room.Registry
	// Rooms is the registry, with some rooms stuck if the test says so.
	Rooms *Rooms
	// People knows of no tournaments until a test gives it some.
	People *player.People
	// ChatAllowed may be set before any room is in use.
	ChatAllowed func() bool

	path string
}

// Run runs a test in a bubble of fake time.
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

// OK ends the test at an error.
func (b *Bed) OK(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// Go runs work until stop is called, or the test ends.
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

// Pass lets fake time go by, and then a little more for the store's batches.
func (b *Bed) Pass(length time.Duration) {
	time.Sleep(length + 100*time.Millisecond)
	synctest.Wait()
}

// Exec changes the database behind the store's back, so with no event.
func (b *Bed) Exec(query string, args ...any) {
	b.Helper()
	db, err := sql.Open("sqlite", b.path+"?_pragma=busy_timeout(5000)")
	b.OK(err)
	defer db.Close()
	_, err = db.Exec(query, args...)
	b.OK(err)
}

// Stored returns a room as the store has it.
func (b *Bed) Stored(code string) room.Record {
	b.Helper()
	record, err := b.Store.Room(b.Context(), code)
	b.OK(err)
	return record
}

// Act sends a command with no fields for a player.
func (b *Bed) Act(code, player string, command protocol.CommandType) {
	b.Helper()
	b.OK(b.Registry.Act(b.Context(), code, player, protocol.Command{Type: command}))
}

// RealTime is the play time of a test with no outage.
func RealTime() (now time.Time, stopped bool) { return time.Now(), false }

// Rooms is a registry in which rooms can be made to take no orders.
type Rooms struct {
	*room.Registry
	stuck sync.Map
}

// SetStuck makes orders to a room hang, or work again.
func (r *Rooms) SetStuck(code string, stuck bool) { r.stuck.Store(code, stuck) }

// Order hangs until its context ends, if the room is stuck.
func (r *Rooms) Order(ctx context.Context, code string, order room.Order) error {
	if stuck, _ := r.stuck.Load(code); stuck == true {
		<-ctx.Done()
		return ctx.Err()
	}
	return r.Registry.Order(ctx, code, order)
}

// Equal reports what was got and wanted, if they differ.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Must returns a value, or panics with its error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
