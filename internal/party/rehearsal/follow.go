package rehearsal

import (
	"context"
	"errors"
	"time"

	"tttd/client"
	"tttd/internal/party/evening"
	"tttd/internal/storage/hub"
)

// thinkingTime is about how long a guest whom the server supplies takes over a move.
const thinkingTime = 1500 * time.Millisecond

// SupplyGuests plays the made-up guests of each rehearsal that the host begins, until the context
// ends. The client must lead to this server, and have the host's token.
func SupplyGuests(ctx context.Context, events *hub.Hub, evenings *evening.Service, server client.Client) {
	events.Follow(ctx, "supply a rehearsal's guests", hub.All(hub.EveningChanged), func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		current, err := evenings.Current(ctx)
		if errors.Is(err, evening.ErrNotFound) {
			return hub.Never, nil
		}
		// While a step is pending, the arena may not exist yet. Another event follows.
		if err != nil || current.SuppliedGuests == 0 || current.IsPending {
			return hub.Never, err
		}
		if err := (Rehearsal{Server: server, Entrants: current.SuppliedGuests, Think: thinkingTime}).Attend(ctx, current.Code); err != nil {
			return 0, err
		}
		// If the host has deleted the arena by hand, the rest of the rehearsal must follow it.
		return hub.Never, evenings.End(ctx, current)
	})
}
