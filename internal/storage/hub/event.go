package hub

import "slices"

// A Kind says what has changed.
type Kind string

// The kinds of event about a room. A plain move is a move that changes only the board and the
// clocks. A listed room is one that the lobby may show.
const (
	// RoomChanged is any change to any room, including its entering or leaving a server's memory,
	// except a move that changes only the board and the clocks. The event does not name the room.
	RoomChanged Kind = "room"
	// ListedRoomChanged and MatchRoomChanged are published along with RoomChanged, for a room that
	// the lobby may show and for the room of a tournament's match.
	ListedRoomChanged Kind = "listed_room"
	MatchRoomChanged  Kind = "match_room"
	// ListedRoomMoved and MatchRoomMoved are moves that change only the board and the clocks, in a
	// room that the lobby may show and in the room of a tournament's match.
	ListedRoomMoved Kind = "listed_move"
	MatchRoomMoved  Kind = "match_move"
	// BotRoomChanged is any change to a room in which a bot sits. The event is delivered only on
	// the server that runs the room.
	BotRoomChanged Kind = "bot_room"
	// QuickRoomWaits is a change to a quick match's room whose game has not begun.
	QuickRoomWaits Kind = "quick_room"
)

// The kinds of event about a player.
const (
	// PlayerChanged is a change to a player's name, face or devices, or the host's renaming or
	// removal of the player.
	PlayerChanged Kind = "player"
	// NewsForPlayer is a change to one of a player's rooms, tournament entries or ratings, except a
	// move that changes only the board and the clocks.
	NewsForPlayer Kind = "player_news"
	// MoveForPlayer is a move in one of a player's rooms that changes only the board and the
	// clocks.
	MoveForPlayer Kind = "player_move"
	// RivalsChanged is a change to a player's list of rivals, or to a score in that list.
	RivalsChanged Kind = "rivals"
	// NameChanged follows PlayerChanged on each server, once that server has dropped the player
	// from its cache of names.
	NameChanged Kind = "name"
	// PlayerErased says that the erasure of a player has reached every table. The event does not
	// name the player.
	PlayerErased Kind = "erased"
)

// The kinds of event about tournaments, evenings, ratings, push subscriptions and the whole server.
const (
	// TournamentChanged is any change to a tournament. TournamentListChanged is published along
	// with it, unless only matches have changed.
	TournamentChanged     Kind = "tournament"
	TournamentListChanged Kind = "tournament_list"
	// EveningChanged is any change to an evening. [Event.Tournament] has the evening's code.
	EveningChanged Kind = "evening"
	// PicksChanged is a guess at a winner in the play-off [Event.Tournament].
	PicksChanged Kind = "picks"
	// Reacted is an emoji that a guest of the evening [Event.Tournament] has sent. It is the one
	// event that is not about the store.
	Reacted Kind = "reacted"
	// SeasonChanged is a new season, or a change to any season's points.
	SeasonChanged Kind = "season"
	// ClaimsChanged is a change to the guests who ask to be taken for earlier guests.
	ClaimsChanged        Kind = "claims"
	RatedGameEnded       Kind = "rated_game"
	SubscriptionsChanged Kind = "subscriptions"
	RatingsChanged       Kind = "ratings"
	// HostSettingsChanged is a change to a server-wide setting, or the moderation or erasure of a
	// player.
	HostSettingsChanged Kind = "host"
	// Sweep says that anything may have changed, so the subscriber must read all that it depends
	// on. A sweep comes once a minute, and whenever events may have been lost.
	Sweep Kind = "sweep"
	// Lost says that events may have been missed, as in an outage. It comes with each [Sweep] that
	// has such a cause, but not with the sweep that a timer sends every minute.
	Lost Kind = "lost"
)

// An Event names something that has changed in the store. It never says how: the subscriber reads
// the current state from the store.
type Event struct {
	Kind Kind `json:"kind"`
	// Tournament is the code of the tournament that has changed, or that the changed room is part
	// of.
	Tournament string `json:"tournament,omitempty"`
	Room       string `json:"room,omitempty"`
	Player     string `json:"player,omitempty"`
	// Emoji goes only with [Reacted].
	Emoji string `json:"emoji,omitempty"`
}

// A Pattern selects events of one kind: all such events, or only the events about one tournament or
// one player.
type Pattern struct {
	Kind       Kind
	Tournament string
	Player     string
}

// All returns the patterns for every event of some kinds.
func All(kinds ...Kind) []Pattern { return About("", kinds...) }

// About returns the patterns for the events of some kinds that are about one player.
func About(player string, kinds ...Kind) []Pattern {
	patterns := make([]Pattern, len(kinds))
	for i, kind := range kinds {
		patterns[i] = Pattern{Kind: kind, Player: player}
	}
	return patterns
}

// Events are the events that have arrived since a subscriber last emptied its inbox, in no order.
type Events []Event

// Has reports whether there is an event of a kind.
func (events Events) Has(kind Kind) bool {
	return slices.ContainsFunc(events, func(event Event) bool { return event.Kind == kind })
}

// Rooms returns the codes of the rooms that the events name, each code once.
func (events Events) Rooms() []string { return events.named(func(h Event) string { return h.Room }) }

// Players returns the ids of the players that the events name, each id once.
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
