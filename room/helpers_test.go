package room_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"tttd/protocol"
	"tttd/room"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A table is one room in a bubble of fake time.
type table struct {
	tester
	store    *faultyStore
	playTime *playTime
	rooms    *room.Registry
	code     string
}

// A tester is a *testing.T or a *rapid.T.
type tester interface {
	Context() context.Context
	Helper()
	Errorf(string, ...any)
	Fatal(...any)
	Fatalf(string, ...any)
}

func atTable(t *testing.T, options protocol.Options, test func(*table)) {
	t.Helper()
	withSetup(t, room.Setup{Options: options}, test)
}

func withSetup(t *testing.T, setup room.Setup, test func(*table)) {
	t.Helper()
	withPace(t, setup, 0, test)
}

func withPace(t *testing.T, setup room.Setup, spectatorPace time.Duration, test func(*table)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		tb := &table{tester: t, store: &faultyStore{Store: room.NewMemoryStore()}, playTime: &playTime{}}
		tb.rooms = room.NewRegistry(room.Config{
			Store: tb.store, MaxSpectators: 100, SpectatorPace: spectatorPace, PlayTime: tb.playTime.now, Logger: slog.New(slog.DiscardHandler),
		})
		defer tb.rooms.Close()
		var err error
		tb.code, err = tb.rooms.Create(t.Context(), setup)
		if err != nil {
			t.Fatal(err)
		}
		test(tb)
	})
}

func tokenOf(name string) string { return name + strings.Repeat("-", 22) }

func playerOf(name string) protocol.Player {
	id, _ := protocol.PlayerID(tokenOf(name))
	return protocol.Player{Player: id, Name: name}
}

func (tb *table) enter(guest room.Guest) (*visitor, error) {
	v := &visitor{table: tb}
	guest.Peer = v
	var err error
	v.Session, err = tb.rooms.Join(context.Background(), tb.code, guest)
	return v, err
}

func (tb *table) mustEnter(guest room.Guest) *visitor {
	tb.Helper()
	v, err := tb.enter(guest)
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func (tb *table) join(name string) *visitor {
	tb.Helper()
	return tb.mustEnter(room.Guest{Token: tokenOf(name), Name: name})
}

func (tb *table) watch(name string) *visitor {
	tb.Helper()
	return tb.mustEnter(room.Guest{Token: tokenOf(name), Name: name, Watch: true})
}

func (tb *table) pair() (ana, bo *visitor) { return tb.join("Ana"), tb.join("Bo") }

// play makes the moves in turn.
func (tb *table) play(first, second *visitor, cells ...int) {
	tb.Helper()
	for _, cell := range cells {
		first.must(first.state().Move(cell))
		first, second = second, first
	}
}

func presenceOf(seat *protocol.Seat) string {
	switch {
	case seat.Away:
		return "away"
	case seat.Online:
		return "online"
	}
	return "offline"
}

func equal[T comparable](t tester, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// A visitor is a peer that keeps every frame.
type visitor struct {
	*room.Session
	table *table

	mu     sync.Mutex
	frames []any
	closed protocol.CloseCode
}

func (v *visitor) SendState(frame []byte) { v.Send(frame) }

func (v *visitor) Send(data []byte) {
	frame, err := protocol.DecodeFrame(data)
	if err != nil {
		panic(err)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.frames = append(v.frames, frame)
}

func (v *visitor) Close(code protocol.CloseCode) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = code
}

func framesOf[T any](v *visitor) (found []T) {
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, frame := range v.frames {
		if frame, ok := frame.(*T); ok {
			found = append(found, *frame)
		}
	}
	return found
}

func (v *visitor) state() protocol.State {
	states := framesOf[protocol.State](v)
	return states[len(states)-1]
}

func (v *visitor) marks() (marks string) {
	welcomes := framesOf[protocol.Welcome](v)
	for _, mark := range welcomes[len(welcomes)-1].Marks {
		marks += string(mark)
	}
	return marks
}

func (v *visitor) closeCode() protocol.CloseCode {
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.closed
}

func (v *visitor) try(c protocol.Command) error {
	result := make(chan error, 1)
	v.Do(c, func(err error) { result <- err })
	return <-result
}

func (v *visitor) must(c protocol.Command) {
	v.table.Helper()
	if err := v.try(c); err != nil {
		v.table.Fatalf("%s: %v", protocol.Encode(c), err)
	}
}

// gets sends a command that must change nothing, and checks its code: "" for an ack.
func (v *visitor) gets(code protocol.Code, c protocol.Command) {
	v.table.Helper()
	before := v.state().Seq
	if err := v.try(c); protocol.CodeOf(err) != code || v.state().Seq != before {
		v.table.Errorf("%s: got %v and seq %d, want %q and seq %d", protocol.Encode(c), err, v.state().Seq, code, before)
	}
}

func (v *visitor) ending() (winner protocol.Mark, reason protocol.Reason) {
	if result := v.state().Result; result != nil {
		return result.Winner, result.Reason
	}
	return "", ""
}

func (v *visitor) sawEnding(winner protocol.Mark, reason protocol.Reason) {
	v.table.Helper()
	if gotWinner, gotReason := v.ending(); gotWinner != winner || gotReason != reason {
		v.table.Errorf("ended %q %q, want %q %q", gotWinner, gotReason, winner, reason)
	}
}

func command(t protocol.CommandType) protocol.Command { return protocol.Command{Type: t} }

func move(cell int) protocol.Command {
	return protocol.Command{Type: protocol.CommandMove, Cell: &cell}
}

func about(t protocol.CommandType, kind protocol.OfferKind) protocol.Command {
	return protocol.Command{Type: t, Kind: kind}
}

// A playTime is the real time, less that for which it was stopped.
type playTime struct {
	mu        sync.Mutex
	lost      time.Duration
	stoppedAt time.Time
}

func (p *playTime) now() (time.Time, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stoppedAt.IsZero() {
		return time.Now().Add(-p.lost), false
	}
	return p.stoppedAt.Add(-p.lost), true
}

func (p *playTime) stop() (resume func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stoppedAt = time.Now()
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.lost += time.Since(p.stoppedAt)
		p.stoppedAt = time.Time{}
	}
}

type fault int

const (
	noFault fault = iota
	storeDown
	answerLost // the commit goes through, and reports failure
	storePanics
)

type faultyStore struct {
	room.Store
	mu    sync.Mutex
	fault fault
	ended []protocol.Game
	last  room.Record
	// misreported has the changes that claimed to be only a move, and were more.
	misreported []room.Record
}

var errDisk = errors.New("disk full")

func (s *faultyStore) set(f fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = f
}

func (s *faultyStore) endedGames() []protocol.Game {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.ended)
}

func (s *faultyStore) Claim(ctx context.Context, code string) (room.Record, int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fault == storeDown {
		return room.Record{}, 0, errDisk
	}
	return s.Store.Claim(ctx, code)
}

func (s *faultyStore) Commit(ctx context.Context, change room.Change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch s.fault {
	case storeDown:
		return errDisk
	case storePanics:
		s.fault = noFault
		panic("a bug")
	}
	if before, after := s.last, change.Record; change.OnlyMove {
		clockRan := before.ClockRuns()
		before.Seq, before.Game.Moves, before.Game.LeftMS = after.Seq, after.Game.Moves, after.Game.LeftMS
		before.Game.TurnsMS = after.Game.TurnsMS
		if !reflect.DeepEqual(before, after) || clockRan != after.ClockRuns() {
			s.misreported = append(s.misreported, after)
		}
	}
	if err := s.Store.Commit(ctx, change); err != nil {
		return err
	}
	s.last = change.Record
	if change.Ended != nil {
		s.ended = append(s.ended, *change.Ended)
	}
	if s.fault == answerLost {
		return errDisk
	}
	return nil
}

// typed reads a command as it comes over the wire.
func typed(text string) protocol.Command {
	c, err := protocol.DecodeCommand([]byte(text))
	if err != nil {
		panic(err)
	}
	return c
}

// field returns the JSON at some keys of a value, or "null".
func field(value any, keys ...string) string {
	var tree any
	json.Unmarshal(protocol.Encode(value), &tree)
	for _, key := range keys {
		object, _ := tree.(map[string]any)
		tree = object[key]
	}
	return string(protocol.Encode(tree))
}
