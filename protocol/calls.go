package protocol

// A CallKind says what sort of thing waits for a player.
type CallKind string

// The kinds of thing that can wait for a player, the most urgent first.
const (
	// CallMatch means that a seat is held for the player, or their tournament game has begun.
	CallMatch CallKind = "match"
	// CallMove means that it is the player's turn.
	CallMove CallKind = "move"
	// CallOffer means that the opponent's offer waits for an answer.
	CallOffer CallKind = "offer"
	// CallChallenge means that a rival has challenged the player.
	CallChallenge CallKind = "challenge"
	// CallResult means that a game or a challenge has ended while the player was not looking.
	CallResult CallKind = "result"
)

// A CallDetail says more about a call, which is something that waits for a player. Its values
// depend on the [CallKind].
type CallDetail string

// The details of what waits for a player, in three groups: of a match outside a tournament (a quick
// match, or any other held seat), of an offer, and of a result.
const (
	DetailQuick CallDetail = "quick"
	DetailSeat  CallDetail = "seat"

	DetailDraw     CallDetail = "draw"
	DetailTakeback CallDetail = "takeback"
	DetailReset    CallDetail = "reset"

	DetailWon   CallDetail = "won"
	DetailLost  CallDetail = "lost"
	DetailDrawn CallDetail = "drawn"
	// DetailDeclined means that the player's challenge was declined, and its room is closed.
	DetailDeclined CallDetail = "declined"
)

// A ListedCall is one thing that waits for a player: a match, a move, an offer, a challenge or a
// result.
type ListedCall struct {
	// ID stays the same for as long as this call waits. A later call in the same room, such as the
	// player's next move, has another ID.
	ID     string     `json:"id"`
	Kind   CallKind   `json:"kind"`
	Detail CallDetail `json:"detail,omitempty"`
	Room   string     `json:"room"`
	// Tournament is the code of the tournament whose match the room holds, if any.
	Tournament string `json:"tournament,omitempty"`
	// From is the opponent's player id.
	From string `json:"from,omitempty"`
	// DueMS is the time left in milliseconds, if a clock or a deadline runs against the player.
	DueMS int64 `json:"due_ms,omitempty"`
}

// A CallList has everything that waits for a player. Calls with a deadline come first, the nearest
// deadline first.
type CallList struct {
	Calls []ListedCall `json:"calls"`
}
