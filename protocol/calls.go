package protocol

// A CallKind says what waits for a player.
type CallKind string

// The kinds of call, the most urgent first.
const (
	CallMatch     CallKind = "match" // a seat is held for the player, or their tournament's game has begun
	CallMove      CallKind = "move"
	CallOffer     CallKind = "offer"
	CallChallenge CallKind = "challenge"
	CallResult    CallKind = "result" // a game or a challenge has ended while the player was not looking
)

// A CallDetail tells calls of one kind apart.
type CallDetail string

// The details of a match that is no tournament's, of an offer, and of a result.
const (
	DetailQuick CallDetail = "quick"
	DetailSeat  CallDetail = "seat"

	DetailDraw     CallDetail = "draw"
	DetailTakeback CallDetail = "takeback"
	DetailReset    CallDetail = "reset"

	DetailWon      CallDetail = "won"
	DetailLost     CallDetail = "lost"
	DetailDrawn    CallDetail = "drawn"
	DetailDeclined CallDetail = "declined" // the player's challenge, whose room is closed
)

// A ListedCall is one thing that waits for a player.
type ListedCall struct {
	// ID stays the same while this call waits. The player's next move, for one, has another.
	ID     string     `json:"id"`
	Kind   CallKind   `json:"kind"`
	Detail CallDetail `json:"detail,omitempty"`
	Room   string     `json:"room"`
	// Tournament is the code of the one whose match the room holds.
	Tournament string `json:"tournament,omitempty"`
	// From is the opponent's id.
	From string `json:"from,omitempty"`
	// DueMS is the time left, if a clock or a deadline runs against the player.
	DueMS int64 `json:"due_ms,omitempty"`
}

// A CallList has everything that waits for a player: the calls with a deadline, the nearest first, and then the others.
type CallList struct {
	Calls []ListedCall `json:"calls"`
}
