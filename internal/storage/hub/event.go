package hub

import "slices"

// A Kind says what has changed.
type Kind string

// The kinds of event about a room. A plain move is one that changes only the board and the clocks.
const (
	// RoomChanged is any change but a plain move. Entering or leaving a server's memory is one. It names no room.
	RoomChanged Kind = "room"
	// ListedRoomChanged and MatchRoomChanged come with RoomChanged, for a listed room and for a tournament's.
	ListedRoomChanged Kind = "listed_room"
	MatchRoomChanged  Kind = "match_room"
	// ListedRoomMoved and MatchRoomMoved are plain moves. Those of a private room have no event.
	ListedRoomMoved Kind = "listed_move"
	MatchRoomMoved  Kind = "match_move"
	// BotRoomChanged is any change to a room in which a bot sits. Only the room's own server gets it.
	BotRoomChanged Kind = "bot_room"
	// QuickRoomWaits is a change to a quick match's room whose game has not begun.
	QuickRoomWaits Kind = "quick_room"
)

// The kinds of event about a player.
const (
	// PlayerChanged is a change to their name, their devices or their standing with the host.
	PlayerChanged Kind = "player"
	// NewsForPlayer is a change to one of their rooms, places or ratings, but for a plain move, which is MoveForPlayer.
	NewsForPlayer Kind = "player_news"
	MoveForPlayer Kind = "player_move"
	RivalsChanged Kind = "rivals"
	// NameChanged follows PlayerChanged on each server, once its cache of names has let go of them.
	NameChanged Kind = "name"
	// PlayerErased says that an erasure has reached every table. It names nobody.
	PlayerErased Kind = "erased"
)

// The other kinds.
const (
	// TournamentChanged is any change to one. TournamentListChanged comes with it, unless only matches changed.
	TournamentChanged     Kind = "tournament"
	TournamentListChanged Kind = "tournament_list"
	// EveningChanged has the evening's code as its Tournament.
	EveningChanged       Kind = "evening"
	RatedGameEnded       Kind = "rated_game"
	SubscriptionsChanged Kind = "subscriptions"
	RatingsChanged       Kind = "ratings"
	HostDecided          Kind = "host"
	// Sweep says that anything may have changed.
	Sweep Kind = "sweep"
	// Lost comes with a sweep that has a cause, such as an outage, and not with the one of each minute.
	Lost Kind = "lost"
)

// An Event names something that has changed. It never says how.
type Event struct {
	Kind Kind `json:"kind"`
	// Tournament is the code of the one that changed, or whose room did.
	Tournament string `json:"tournament,omitempty"`
	Room       string `json:"room,omitempty"`
	Player     string `json:"player,omitempty"`
}

// A Pattern selects the events of a kind: all of them, or those about one tournament or player.
type Pattern struct {
	Kind       Kind
	Tournament string
	Player     string
}

// All returns the patterns for every event of some kinds.
func All(kinds ...Kind) []Pattern { return About("", kinds...) }

// About returns the patterns for the events about one player.
func About(player string, kinds ...Kind) []Pattern {
	patterns := make([]Pattern, len(kinds))
	for i, kind := range kinds {
		patterns[i] = Pattern{Kind: kind, Player: player}
	}
	return patterns
}

// Events are those that came since their reader last looked, in no order.
type Events []Event

// Has reports whether there is an event of a kind.
func (events Events) Has(kind Kind) bool {
	return slices.ContainsFunc(events, func(event Event) bool { return event.Kind == kind })
}

// Rooms returns the codes of the rooms that are named, each once.
func (events Events) Rooms() []string { return events.named(func(h Event) string { return h.Room }) }

// Players is like [Events.Rooms].
func (events Events) Players() []string {
	return events.named(func(h Event) string { return h.Player })
}

func (events Events) named(nameIn func(Event) string) (names []string) {
	for _, event := range events {
		if name := nameIn(event); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
