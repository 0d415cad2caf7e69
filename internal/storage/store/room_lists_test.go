package store

import (
	"fmt"
	"testing"

	"tttd/internal/mode/quick"
	"tttd/protocol"
	"tttd/room"
)

func codesOf(records []room.Record) (codes []string) {
	for _, r := range records {
		codes = append(codes, r.Code)
	}
	return codes
}

func TestRoomsWithABotOrASeekerAreFound(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		load := func(setup room.Setup) string {
			code := must(f.rooms.Create(f.Context(), setup))
			is(f, f.rooms.Load(f.Context(), code), nil)
			return code
		}
		load(room.Setup{})
		bot := load(room.Setup{Options: protocol.Options{Opponent: protocol.OpponentBot}})
		held := load(quick.Setup(protocol.Options{}, protocol.Player{Player: "ana"}))
		got := fmt.Sprint(codesOf(must(f.BotRoomsHere(f.Context()))), codesOf(must(f.WaitingRoomsInUse(f.Context(), quick.Name))))
		if want := fmt.Sprintf("[%s] [%s]", bot, held); got != want {
			f.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAnUnreadableRoomEndsNoListEarly(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		for range 5 {
			f.create(protocol.Options{Listed: true})
		}
		all, _, err := f.ListedRooms(f.Context(), "", 9)
		is(f, err, nil)
		must(f.exec(f.Context(), `UPDATE rooms SET record = 'garbage' WHERE code = $1`, all[1].Code))

		first, next, err := f.ListedRooms(f.Context(), "", 2)
		is(f, err, nil)
		rest, _, err := f.ListedRooms(f.Context(), next, 9)
		is(f, err, nil)
		if got, want := fmt.Sprint(codesOf(first), codesOf(rest)), fmt.Sprint(codesOf(all[:1]), codesOf(all[2:])); got != want {
			f.Errorf("got the pages %s, want %s", got, want)
		}
	})
}
