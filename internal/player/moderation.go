package player

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"tttd/protocol"
	"tttd/room"
)

const (
	// erasedLately is how long every room is sure to be told of an erasure, as their chat may have the name.
	erasedLately = time.Hour
)

// Moderation has the few whom every room must know about, by id. It is never changed once it is shared.
type Moderation map[string]Standing

// A Standing is how somebody stands with the host.
type Standing struct {
	Name, GivenName string
	Removed, Erased bool
}

// Moderation returns those whom the host has removed or named, and those who were erased lately.
func (people *People) Moderation(ctx context.Context) (Moderation, error) {
	rows, err := people.Store.ModeratedPlayers(ctx, time.Now().Add(-erasedLately))
	moderation := Moderation{}
	for _, row := range rows {
		moderation[row.ID] = Standing{row.Name, row.GivenName, row.Removed, row.Erased}
	}
	return moderation, err
}

// Moderate stores the host's decision about a player, and carries it to their seats and tournaments.
func (people *People) Moderate(ctx context.Context, id string, change protocol.PlayerChange) error {
	if change.Name != nil && *change.Name != "" {
		name, err := protocol.CleanName(*change.Name)
		if err != nil {
			return err
		}
		change.Name = &name
	}
	if err := people.Store.Moderate(ctx, id, change); err != nil {
		return err
	}
	people.spreadSoon(ctx, id)
	return nil
}

// Speaker is [room.Config.Speaker].
func (m Moderation) Speaker(player string) (name string, hidden bool) {
	return m[player].GivenName, m[player].Removed
}

// Removed returns the players who are barred, in the order of their ids.
func (m Moderation) Removed() []protocol.Player {
	removed := []protocol.Player{}
	for _, id := range slices.Sorted(maps.Keys(m)) {
		if m[id].Removed {
			removed = append(removed, protocol.Player{Player: id, Name: cmp.Or(m[id].GivenName, m[id].Name)})
		}
	}
	return removed
}

// OrdersSince returns what every room must be told, if it has been told of an earlier moderation.
func (m Moderation) OrdersSince(earlier Moderation) (orders []room.Order) {
	either := Moderation{}
	maps.Copy(either, earlier)
	maps.Copy(either, m)
	for id := range either {
		was, now, who := earlier[id], m[id], protocol.Player{Player: id}
		if now.Erased && !was.Erased {
			orders = append(orders, room.Order{Kind: room.OrderErase, Player: who})
		}
		if now.Removed && !was.Removed {
			orders = append(orders, room.Order{Kind: room.OrderRemove, Player: who})
		}
		if now.Removed != was.Removed || now.GivenName != was.GivenName {
			orders = append(orders, room.Order{Kind: room.OrderLookUp, Player: who})
		}
	}
	return orders
}
