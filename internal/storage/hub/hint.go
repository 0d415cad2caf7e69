package hub

import "slices"

// A Kind says what has changed.
type Kind string

// The kinds of hint about a room. A plain move is one that changes only the board and the clocks.
const (
	// RoomChanged is any change but a plain move. Entering or leaving a server's memory is one. It names no room.
	RoomChanged Kind = "room"
	// ListedRoomChanged and MatchRoomChanged come with RoomChanged, for a listed room and for a tournament's.
	ListedRoomChanged Kind = "listed_room"
	MatchRoomChanged  Kind = "match_room"
	// ListedRoomMoved and MatchRoomMoved are plain moves. Those of a private room have no hint.
	ListedRoomMoved Kind = "listed_move"
	MatchRoomMoved  Kind = "match_move"
	// BotRoomChanged is any change to a room in which a bot sits. Only the room's own server gets it.
	BotRoomChanged Kind = "bot_room"
	// QuickRoomWaits is a change to a quick match's room whose game has not begun.
	QuickRoomWaits Kind = "quick_room"
)

// The kinds of hint about a player.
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

// A Hint names something that has changed. It never says how.
type Hint struct {
	Kind Kind `json:"kind"`
	// Tournament is the code of the one that changed, or whose room did.
	Tournament string `json:"tournament,omitempty"`
	Room       string `json:"room,omitempty"`
	Player     string `json:"player,omitempty"`
}

// A Pattern selects the hints of a kind: all of them, or those about one tournament or player.
type Pattern struct {
	Kind       Kind
	Tournament string
	Player     string
}

// All returns the patterns for every hint of some kinds.
func All(kinds ...Kind) []Pattern { return About("", kinds...) }

// About returns the patterns for the hints about one player.
func About(player string, kinds ...Kind) []Pattern {
	patterns := make([]Pattern, len(kinds))
	for i, kind := range kinds {
		patterns[i] = Pattern{Kind: kind, Player: player}
	}
	return patterns
}

// Hints are those that came since their reader last looked, in no order.
type Hints []Hint

// Has reports whether there is a hint of a kind.
func (hints Hints) Has(kind Kind) bool {
	return slices.ContainsFunc(hints, func(hint Hint) bool { return hint.Kind == kind })
}

// Rooms returns the codes of the rooms that are named, each once.
func (hints Hints) Rooms() []string { return hints.named(func(h Hint) string { return h.Room }) }

// Players is like [Hints.Rooms].
func (hints Hints) Players() []string { return hints.named(func(h Hint) string { return h.Player }) }

func (hints Hints) named(nameIn func(Hint) string) (names []string) {
	for _, hint := range hints {
		if name := nameIn(hint); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
