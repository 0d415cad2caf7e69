package host

import (
	"context"
	"maps"

	"golang.org/x/sync/semaphore"

	"tttd/internal/player"
	"tttd/room"
)

const chatSetting, chatOn, chatOff = "chat", "on", "off"

// decisions are never changed once they are shared.
type decisions struct {
	chat bool
	// chatSwitches counts the changes that this server has seen, as somebody may have been welcomed between two.
	chatSwitches int
	moderation   player.Moderation
}

func (d *decisions) ordersSince(earlier *decisions) []room.Order {
	orders := d.moderation.OrdersSince(earlier.moderation)
	if d.chatSwitches != earlier.chatSwitches {
		orders = append(orders, room.Order{Kind: room.OrderWelcome})
	}
	return orders
}

// ChatAllowed reports whether people may chat.
func (h *Host) ChatAllowed() bool { return h.decided.Load().chat }

// Moderation returns what this server last read about players.
func (h *Host) Moderation() player.Moderation { return h.decided.Load().moderation }

// Speaker is [room.Config.Speaker].
func (h *Host) Speaker(player string) (name string, hidden bool) {
	return h.Moderation().Speaker(player)
}

// Refresh reads what the host has decided, perhaps at another server.
func (h *Host) Refresh(ctx context.Context) error {
	h.refreshing.Lock()
	defer h.refreshing.Unlock()
	chat, err := h.Store.Setting(ctx, chatSetting)
	if err != nil {
		return err
	}
	moderation, err := h.People.Moderation(ctx)
	if err != nil {
		return err
	}

	before, now := h.decided.Load(), &decisions{chat: chat != chatOff, moderation: moderation}
	switch {
	case before == nil:
		h.told = told{turn: semaphore.NewWeighted(1), everyRoom: now} // no room is in memory yet
	case now.chat != before.chat:
		now.chatSwitches = before.chatSwitches + 1
	case maps.Equal(now.moderation, before.moderation):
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
	if err != nil || (chat != chatOff) == h.ChatAllowed() {
		return err
	}
	return h.Refresh(ctx)
}
