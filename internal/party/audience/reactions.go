package audience

import (
	"slices"

	"golang.org/x/time/rate"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// Reactions are the emoji that a guest can send to the wall. web/assets/ui/reactions.js has the
// same list.
var Reactions = []string{"👍", "👏", "😂", "😮", "🤔", "🔥"}

// reactionsPerSecond is how many reactions a server passes on, however many guests send them.
const reactionsPerSecond = 8

// reactions passes emoji on as events. Nothing is stored, as a reaction that is lost is not missed.
type reactions struct {
	events  *hub.Hub
	limiter *rate.Limiter
}

func newReactions(events *hub.Hub) reactions {
	return reactions{events, rate.NewLimiter(reactionsPerSecond, reactionsPerSecond)}
}

// React sends an emoji to an evening's wall, or drops it if too many are on their way. It fails
// with bad_request for anything but one of [Reactions].
func (r reactions) React(evening, emoji string) error {
	if !slices.Contains(Reactions, emoji) {
		return protocol.Errorf(protocol.CodeBadRequest, `"emoji" must be one of %v`, Reactions)
	}
	if r.limiter.Allow() {
		r.events.Publish(hub.Event{Kind: hub.Reacted, Tournament: evening, Emoji: emoji})
	}
	return nil
}
