package push

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tttd/internal/mode/challenge"
	"tttd/internal/player"
)

// roomsSearched is how many of a player's latest rooms can have news.
const roomsSearched = 50

// news is one thing that waits for a player.
type news struct {
	// key tells it from every other, and message is a key of the pages' words, about another player.
	key, message, about string
	room                string
	isCall              bool
}

func keysOf(waiting []news) string {
	var keys []string
	for _, n := range waiting {
		keys = append(keys, n.key)
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}

// isSeenFrom says whether a page shows it: any page shows a call, and only its room a move.
func (n news) isSeenFrom(where player.Whereabouts) bool {
	return slices.Contains(where.Rooms, n.room) || n.isCall && where.CanBeCalled
}

func (p *Pusher) waitingFor(ctx context.Context, id string) (waiting []news, err error) {
	call, callErr := p.Calls.For(ctx, id)
	if call.Room != "" && call.From == "" {
		waiting = append(waiting, news{key: fmt.Sprint(call.Room, ":", call.Game), message: "call.match", room: call.Room, isCall: true})
	}
	codes, codesErr := p.Store.SeatsOf(ctx, id, roomsSearched, "")
	rooms, err := p.Store.Rooms(ctx, codes)
	for _, r := range rooms {
		if from := challenge.Of(r, id); from != "" {
			waiting = append(waiting, news{key: r.Code, message: "call.challenge", about: from, room: r.Code, isCall: true})
		}
		held := r.MarksOf(id)
		if len(held) != 1 || held[0] != r.Turn() || r.Code == call.Room {
			continue
		}
		if other := r.Seats.Of(held[0].Other()); !other.IsServers() {
			waiting = append(waiting, news{key: fmt.Sprint(r.Code, ":", r.Game.Number, ":", len(r.Game.Moves)), message: "push.yourMove", about: other.Player, room: r.Code})
		}
	}
	return waiting, cmp.Or(callErr, codesErr, err)
}
