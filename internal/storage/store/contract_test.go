package store

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"tttd/internal/process/panics"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
	"tttd/room"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1") // -rapid.seed=N explores further
	flag.Set("rapid.checks", "30")
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		pgtest.Close()
		os.Exit(code)
	}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func is(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

var quiet = Config{Logger: slog.New(slog.DiscardHandler)}

var backends = map[string]func(*testing.T) *Store{
	"postgres": func(t *testing.T) *Store { return openNode(t, pgtest.Database(t)) },
	"sqlite": func(t *testing.T) *Store {
		return must(OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "odd ?#% name.db"), quiet))
	},
	"memory": func(t *testing.T) *Store { return must(OpenMemory(t.Context(), quiet)) },
}

// A fixture is a store with real rooms on top of it.
type fixture struct {
	*testing.T
	*Store
	rooms *room.Registry
}

func onEveryBackend(t *testing.T, test func(fixture)) {
	t.Parallel()
	for name, open := range backends {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			rooms := room.NewRegistry(room.Config{Store: s, HasBots: true, NewMode: func(string, *room.Room) room.Mode { return room.Plain{} }})
			t.Cleanup(func() {
				rooms.Close()
				is(t, s.Close(), nil)
			})
			test(fixture{t, s, rooms})
		})
	}
}

func (f fixture) create(options protocol.Options) string {
	code := must(f.rooms.Create(f.Context(), room.Setup{Options: options}))
	for _, who := range []string{"ana", "bo"} {
		is(f, f.rooms.Act(f.Context(), code, who, protocol.Command{Type: protocol.CommandSit}), nil)
	}
	return code
}

func (f fixture) play(code string, cells ...int) protocol.State {
	for _, cell := range cells {
		state := must(f.rooms.State(f.Context(), code))
		is(f, f.rooms.Act(f.Context(), code, state.Seats.Of(state.Turn).Player, state.Move(cell)), nil)
	}
	return must(f.rooms.State(f.Context(), code))
}

func (f fixture) exists(code string) bool {
	_, err := f.Room(f.Context(), code)
	return err == nil
}

func TestOnlyTheNewestClaimCommitsAndOnlyTheNextSeq(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		ctx, code := f.Context(), f.create(protocol.Options{})
		record, old, err := f.Claim(ctx, code)
		is(f, err, nil)
		is(f, f.Create(ctx, record), room.ErrCodeTaken)
		_, epoch, _ := f.Claim(ctx, code)
		_, _, err = f.Claim(ctx, "BBBBBB")
		is(f, err, room.ErrNotFound)

		record.Seq++
		ended := must(record.CurrentGame())
		ended.EndedAt = new(time.Now())
		is(f, f.Commit(ctx, room.Change{Epoch: old, Record: record, Ended: &ended}), room.ErrFenced)
		if must(f.Game(ctx, ended.GameID)).EndedAt != nil {
			f.Error("a fenced change ended the game")
		}

		var committed atomic.Int32
		var racing sync.WaitGroup
		for range 20 {
			racing.Go(func() {
				if f.Commit(ctx, room.Change{Epoch: epoch, Record: record}) == nil {
					committed.Add(1)
				}
			})
		}
		if racing.Wait(); committed.Load() != 1 {
			f.Errorf("one seq was committed %d times", committed.Load())
		}
		record.Seq += 2
		is(f, f.Commit(ctx, room.Change{Epoch: epoch, Record: record}), room.ErrFenced)
	})
}

func TestAChangeIsStoredWholeOrNotAtAllAndFailsAlone(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		taken, epoch, _ := f.Claim(f.Context(), f.create(protocol.Options{}))
		taken.Seq++
		is(f, f.Commit(f.Context(), room.Change{Epoch: epoch, Record: taken, Ended: &protocol.Game{GameID: taken.Game.ID}}), nil)
		var committing sync.WaitGroup
		for i := range 30 {
			record, epoch, _ := f.Claim(f.Context(), f.create(protocol.Options{}))
			record.Seq++
			committing.Go(func() {
				clashes, ended := i%10 == 0, protocol.Game{GameID: record.Game.ID}
				if clashes {
					ended.GameID = taken.Game.ID
				}
				err := f.Commit(f.Context(), room.Change{Epoch: epoch, Record: record, Ended: &ended})
				if stored := must(f.Room(f.Context(), record.Code)); clashes != (err != nil) || clashes != (stored.Seq < record.Seq) {
					f.Errorf("change %d: %v, and seq %d", i, err, stored.Seq)
				}
			})
		}
		committing.Wait()
	})
}

func TestAnyRoomComesBackFromSQLAsItWas(t *testing.T) {
	commands := []protocol.Command{
		{Type: "reset"}, {Type: "resign"}, {Type: "sit"}, {Type: "stand"}, {Type: "call_bot"}, {Type: "rename", Name: "'); DROP é\"\\ 🎉"},
		{Type: "offer", Kind: "draw"}, {Type: "offer", Kind: "takeback"}, {Type: "accept", Kind: "takeback"},
	}
	options := []protocol.Options{{Rated: true}, {Variant: "gomoku"}, {Variant: "vanishing"}, {Variant: "custom", Width: 4, Height: 3, K: 3, First: "X"}}
	onEveryBackend(t, func(f fixture) {
		rapid.Check(f.T, func(t *rapid.T) {
			code := f.create(rapid.SampledFrom(options).Draw(t, "options"))
			for range rapid.IntRange(0, 12).Draw(t, "steps") {
				if state := f.play(code); len(state.Legal) > 0 && rapid.Bool().Draw(t, "moves") {
					f.play(code, rapid.SampledFrom(state.Legal).Draw(t, "cell"))
				} else {
					f.rooms.Act(f.Context(), code, rapid.SampledFrom([]string{"ana", "bo"}).Draw(t, "who"), rapid.SampledFrom(commands).Draw(t, "command"))
				}
			}
			live := f.play(code)
			f.rooms.Unload()
			if reloaded := f.play(code); !reflect.DeepEqual(reloaded, live) {
				t.Fatalf("was %s\nis  %s", protocol.Encode(live), protocol.Encode(reloaded))
			}
			if games := must(f.GamesOfRoom(f.Context(), code, 99, 99)); len(games) != live.Game || len(games[0].Moves) != live.Ply {
				t.Fatalf("game %d, ply %d has the records %+v", live.Game, live.Ply, games)
			}
		})
	})
}

func TestEveryWayOfReadingARoomHasItsNewestMoveAndClocks(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		ctx := f.Context()
		code := f.create(protocol.Options{Listed: true, Clock: &protocol.TimeControl{InitialMS: 3_600_000, IncrementMS: 600_000}})
		live := f.play(code, 4, 0, 8)
		stored := must(f.Room(ctx, code))
		if stored.Seq != live.Seq || !reflect.DeepEqual(stored.Game.Moves, []int{4, 0, 8}) || stored.Game.LeftMS.O != live.Clock.O {
			f.Fatalf("stored %s\nlive   %s", protocol.Encode(stored), protocol.Encode(live))
		}
		if game := must(f.Game(ctx, live.GameID)); !reflect.DeepEqual(game, must(stored.CurrentGame())) {
			f.Errorf("the game is %s", protocol.Encode(game))
		}
		listed, _, err := f.ListedRooms(ctx, "", 9)
		is(f, err, nil)
		lists := [][]room.Record{must(f.Rooms(ctx, []string{code})), listed, must(f.RoomsInUse(ctx, 9))}
		claimed, _, err := f.Claim(ctx, code)
		is(f, err, nil)
		for i, list := range append(lists, []room.Record{claimed}) {
			if !reflect.DeepEqual(list, []room.Record{stored}) {
				f.Errorf("way %d gives %s", i, protocol.Encode(list))
			}
		}
	})
}

func TestExpiry(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		expire := func(after, retention time.Duration) {
			is(f, f.Expire(f.Context(), time.Now().Add(after), Lifetimes{UnplayedRooms: 24 * time.Hour, History: retention}), nil)
		}
		const day = 24 * time.Hour
		unplayed, played, occupied := f.create(protocol.Options{}), f.create(protocol.Options{}), f.create(protocol.Options{})
		game := f.play(played, 0, 3, 1, 4, 2).GameID
		f.rooms.Unload()
		_, _, err := f.Claim(f.Context(), occupied)
		is(f, err, nil)

		if expire(day-time.Minute, 0); !f.exists(unplayed) {
			f.Error("a room expired early")
		}
		if expire(1000*day, 0); f.exists(unplayed) || !f.exists(played) {
			f.Error("the wrong rooms expired")
		}
		expire(6*day, 7*day)
		must(f.Game(f.Context(), game))
		expire(8*day, 7*day)
		if _, err := f.Game(f.Context(), game); err == nil || f.exists(played) || !f.exists(occupied) {
			f.Error("retention kept the wrong things")
		}
	})
}

func TestOnlyGamesInWhichNobodyMovedExpire(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		code := f.create(protocol.Options{})
		do := func(kind protocol.CommandType) {
			is(f, f.rooms.Act(f.Context(), code, "ana", protocol.Command{Type: kind}), nil)
		}
		do(protocol.CommandReset)
		f.play(code, 4)
		do(protocol.CommandReset)
		do(protocol.CommandResign)
		do(protocol.CommandReset)
		do(protocol.CommandAbort)

		for after, want := range [][]int{{4, 3, 2, 1}, {4, 2}} {
			is(f, f.Expire(f.Context(), time.Now().Add(time.Duration(after)*2*time.Hour), Lifetimes{EmptyGames: time.Hour}), nil)
			var kept []int
			for _, game := range must(f.GamesOfRoom(f.Context(), code, 100, 100)) {
				kept = append(kept, game.Game)
			}
			if !reflect.DeepEqual(kept, want) {
				f.Errorf("after %d hours it has games %v, want %v", 2*after, kept, want)
			}
		}
	})
}

func TestARunningClockIsAnOrphanOnceReleased(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		timed := f.create(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 3_600_000}})
		f.play(timed, 4)
		f.play(f.create(protocol.Options{}), 4)
		before := must(f.OrphanedDeadlines(f.Context()))
		f.rooms.Unload()
		if after := must(f.OrphanedDeadlines(f.Context())); len(before) != 0 || !reflect.DeepEqual(after, []string{timed}) {
			f.Errorf("got %v and then %v", before, after)
		}
	})
}

func TestAPanicInAWriteFailsThatWriteAlone(t *testing.T) {
	s := must(OpenMemory(t.Context(), quiet))
	defer s.Close()
	if err := s.backend.write(t.Context(), func(context.Context, querier) error { panic("a bug") }); !panics.Is(err) {
		t.Errorf("got %v, want the panic", err)
	}
	is(t, s.SetSetting(t.Context(), "next", "write"), nil)
}
