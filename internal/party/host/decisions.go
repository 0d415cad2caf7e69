package host

import (
	"context"
	"sync/atomic"
	"time"

	"tttd/internal/storage/hub"
)

// reviewTimeout is how long a change of settings waits for a room that is stuck.
const reviewTimeout = 2 * time.Second

// A ChatSwitch holds the host's chat setting in memory, as rooms ask for the setting at every join
// and every line of chat. [Host.Refresh] sets it, and the zero ChatSwitch is on.
type ChatSwitch struct{ off atomic.Bool }

// IsOn reports whether people may chat.
func (c *ChatSwitch) IsOn() bool { return !c.off.Load() }

// Follow applies the host's settings to this server whenever any server changes them, until the
// context ends.
func (h *Host) Follow(ctx context.Context) {
	h.Hub.Follow(ctx, "follow the host's decisions", hub.All(hub.HostSettingsChanged), func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		return hub.Never, h.Refresh(ctx)
	})
}

// Refresh reads the settings and applies them to this server. If the chat setting or the rules for
// names have changed, it has each room check its names and chat setting again. For a change of
// those rules, it also has the hub's subscribers read everything again.
func (h *Host) Refresh(ctx context.Context) error {
	h.refreshing.Lock()
	before := h.known
	now, err := ReadSettings(ctx, h.Store)
	if err == nil {
		h.known = now
		h.address.Store(&now.address)
		h.Chat.off.Store(!now.Chat)
		h.People.SetNameRules(now.GeneratedNames, now.ApproveNames)
	}
	h.refreshing.Unlock()
	namesDiffer := now.GeneratedNames != before.GeneratedNames || now.ApproveNames != before.ApproveNames
	if err != nil || now.Chat == before.Chat && !namesDiffer {
		return err
	}
	if namesDiffer {
		h.Hub.Sweep()
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	h.Rooms.ReviewAll(ctx)
	return nil
}
