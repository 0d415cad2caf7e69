package player

import (
	"context"
	"slices"
	"strings"

	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

// Moderation is what the host has decided about players, by id. It is never changed once it is shared.
type Moderation map[string]store.Moderation

// ReadModeration returns all that the host has decided about players.
func ReadModeration(ctx context.Context, db *store.Store) (Moderation, error) {
	rows, err := db.Moderations(ctx)
	moderation := Moderation{}
	for _, row := range rows {
		moderation[row.Player] = row
	}
	return moderation, err
}

// Moderate stores a decision about a player, and returns it with its name cleaned.
func Moderate(ctx context.Context, db *store.Store, player string, change protocol.PlayerChange) (protocol.PlayerChange, error) {
	if change.Name != nil && *change.Name != "" {
		name, err := protocol.CleanName(*change.Name)
		if err != nil {
			return change, err
		}
		change.Name = &name
	}
	return change, db.Moderate(ctx, player, change)
}

// Admit returns the name that the host has given a player, if any. It fails with forbidden for one who was removed.
func (m Moderation) Admit(player string) (name string, err error) {
	if m[player].Removed {
		return "", protocol.Errorf(protocol.CodeForbidden, "the host has removed you")
	}
	return m[player].Name, nil
}

// AllowRename fails with forbidden for a player who may not choose their own name.
func (m Moderation) AllowRename(player string) error {
	given, err := m.Admit(player)
	if given != "" {
		return protocol.Errorf(protocol.CodeForbidden, "the host has chosen your name")
	}
	return err
}

// Removed returns the players who are barred, in the order of their ids.
func (m Moderation) Removed() []protocol.Player {
	removed := []protocol.Player{}
	for _, row := range m {
		if row.Removed {
			removed = append(removed, protocol.Player{Player: row.Player, Name: row.Name})
		}
	}
	slices.SortFunc(removed, func(a, b protocol.Player) int { return strings.Compare(a.Player, b.Player) })
	return removed
}

// OrderFor returns what a room that has a player must be told, if anything.
func (m Moderation) OrderFor(player string) (order room.Order, needed bool) {
	decided := m[player]
	who := protocol.Player{Player: player, Name: decided.Name}
	if decided.Removed {
		return room.Order{Kind: room.OrderRemove, Player: who}, true
	}
	return room.Order{Kind: room.OrderRename, Player: who}, decided.Name != ""
}

// OrdersSince returns what every room must be told, if it has been told of an earlier moderation.
func (m Moderation) OrdersSince(earlier Moderation) (orders []room.Order) {
	for player, decided := range m {
		if order, needed := m.OrderFor(player); needed && decided != earlier[player] {
			orders = append(orders, order)
		}
	}
	return orders
}
