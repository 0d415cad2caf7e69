package store

import (
	"database/sql"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
	"tttd/room"
)

func TestOpenRoomsAreReadByTheirOwnIndexes(t *testing.T) {
	s := must(OpenMemory(t.Context(), Config{Logger: slog.New(slog.DiscardHandler), Hub: hub.New(nil)}))
	defer s.Close()
	step := func(rows *sql.Rows, detail *string) error { return rows.Scan(new(int), new(int), new(int), detail) }
	plan := strings.Join(must(read(t.Context(), s.database, step, `EXPLAIN QUERY PLAN `+openRoomCodes, "a player")), "\n")
	for _, index := range []string{"rooms_open_for_o", "rooms_open_for_x"} {
		if !strings.Contains(plan, index) {
			t.Errorf("the plan does not use %s:\n%s", index, plan)
		}
	}
}

func TestOpenRoomsAreCountedFollowedAndExpired(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		ctx, began := f.Context(), time.Now().Add(-time.Second)
		ana, bo := protocol.Player{Player: "ana"}, protocol.Player{Player: "bo"}
		act := func(code string, who protocol.Player, command protocol.CommandType) {
			must(0, f.rooms.Act(ctx, code, who.Player, protocol.Command{Type: command}))
		}
		var codes []string
		for range 2 {
			code := must(f.rooms.Create(ctx, room.Setup{Held: []protocol.Player{ana, bo}}))
			act(code, ana, protocol.CommandJoin)
			act(code, bo, protocol.CommandJoin)
			codes = append(codes, code)
		}
		act(codes[0], bo, protocol.CommandResign)
		must(0, f.Subscribe(ctx, Subscription{Device: "phone", Player: "ana"}, 1))
		got := fmt.Sprint(must(f.HasMoreOpenRooms(ctx, "ana", 1)), must(f.HasMoreOpenRooms(ctx, "ana", 2)),
			must(f.SubscribersWithChanges(ctx, began)), must(f.SubscribersWithChanges(ctx, began.Add(time.Hour))))
		if want := "true false [ana] []"; got != want {
			f.Errorf("got %s, want %s", got, want)
		}

		must(0, f.Expire(ctx, began.Add(2*time.Hour), Lifetimes{UnseenResults: time.Hour}))
		if open := must(f.OpenRoomsOf(ctx, "ana")); len(open) != 1 || open[0].Code != codes[1] || !open[0].InMemory {
			f.Errorf("got %+v, want only the game in play", open)
		}
	})
}
