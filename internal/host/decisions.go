package host

import (
	"context"
	"maps"

	"golang.org/x/sync/semaphore"

	"tttd/internal/player"
	"tttd/protocol"
	"tttd/room"
)

// decisions are never changed once they are shared.
type decisions struct {
	Settings
	// chatSwitches counts the changes that this server has seen, as somebody may have been welcomed between two.
	chatSwitches int
	moderation   player.Moderation
}

func (d *decisions) ordersSince(earlier *decisions) []room.Order {
	orders := d.moderation.OrdersSince(earlier.moderation)
	if d.chatSwitches != earlier.chatSwitches {
		orders = append(orders, room.Order{Kind: room.OrderWelcome})
	}
	if d.GeneratedNames != earlier.GeneratedNames {
		orders = append(orders, room.Order{Kind: room.OrderLookUp})
	}
	return orders
}

// ChatAllowed reports whether people may chat.
func (h *Host) ChatAllowed() bool { return h.decided.Load().Chat }

// GeneratedNames reports whether nobody may be shown under a name of their own choosing.
func (h *Host) GeneratedNames() bool {
	decided := h.decided.Load()
	return decided != nil && decided.GeneratedNames
}

// Moderation returns what this server last read about players.
func (h *Host) Moderation() player.Moderation { return h.decided.Load().moderation }

// Speaker is [room.Config.Speaker].
func (h *Host) Speaker(player string) (name string, hidden bool) {
	name, hidden = h.Moderation().Speaker(player)
	if name == "" && h.GeneratedNames() {
		name = protocol.FriendlyName(player)
	}
	return name, hidden
}

// AllowRename fails with forbidden for a player who may not choose their own name.
func (h *Host) AllowRename(id string) error {
	if name, _ := h.Speaker(id); name != "" {
		return player.ErrNamedByHost
	}
	return nil
}

// Refresh reads what the host has decided, perhaps at another server.
func (h *Host) Refresh(ctx context.Context) error {
	h.refreshing.Lock()
	defer h.refreshing.Unlock()
	settings, err := ReadSettings(ctx, h.Store)
	if err != nil {
		return err
	}
	moderation, err := h.People.Moderation(ctx)
	if err != nil {
		return err
	}

	before, now := h.decided.Load(), &decisions{Settings: settings, moderation: moderation}
	switch {
	case before == nil:
		h.told = told{turn: semaphore.NewWeighted(1), everyRoom: now} // no room is in memory yet
	case now.Chat != before.Chat:
		now.chatSwitches = before.chatSwitches + 1
	case now.Settings == before.Settings && maps.Equal(now.moderation, before.moderation):
		return nil
	default:
		now.chatSwitches = before.chatSwitches
	}
	h.decided.Store(now)
	return nil
}

// CatchUpOnChat is for a join in a cluster, where a player can reach this node sooner than the hint from another.
func (h *Host) CatchUpOnChat(ctx context.Context) error {
	chat, err := h.Store.Setting(ctx, chatSetting)
	if err != nil || (chat != off) == h.ChatAllowed() {
		return err
	}
	return h.Refresh(ctx)
}
