package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A Record is everything about a room that is stored, and its JSON is the storage format. Only the
// room's goroutine changes it, through a [Draft]. Copies of a record share its slices and pointers,
// so what those point to must not be changed.
type Record struct {
	Code string `json:"code"`
	// Seq counts the changes since the room was made.
	Seq     int64            `json:"seq"`
	Options protocol.Options `json:"options"`
	// Mode names the room's [Mode], and is "" in a plain room. ModeState is that mode's own JSON;
	// see [ModeState].
	Mode      string          `json:"mode,omitempty"`
	ModeState json.RawMessage `json:"mode_state,omitempty"`
	// PartOf is the code of the tournament whose match the room holds, if any.
	PartOf string `json:"part_of,omitempty"`
	// NamedIn, if set, is a tournament's code. The room shows people under the names that they have
	// in that tournament, though it holds none of the tournament's matches.
	NamedIn string `json:"named_in,omitempty"`
	// Featured is set on rooms of the host, who runs the server. They come first in the lobby, so
	// that guests' rooms cannot push them out.
	Featured bool `json:"featured,omitempty"`
	// Paused keeps the game from beginning.
	Paused bool `json:"paused,omitempty"`
	// Seats has nil for an empty seat. Only built-in bots and the crowd have their names stored
	// here; people's names come from [Names].
	Seats protocol.Sides[*protocol.Player] `json:"seats"`
	// LastTaken is the seat that was filled most recently.
	LastTaken protocol.Mark `json:"last_taken,omitempty"`
	// Awaited is set for a seat that is held for somebody who has not come yet.
	Awaited protocol.Sides[bool] `json:"awaited,omitzero"`
	// Unseen is set for a player who did not have the room on screen when the game began or ended,
	// and has not looked since. Their clock does not run meanwhile.
	Unseen protocol.Sides[bool] `json:"unseen,omitzero"`
	// CountdownMS is the time that was left, at the record's last change, until the mode's [Wait]
	// ends or an offline player's opponent may claim the win. The room writes it for
	// [Record.TimeToAct], and never runs a timer by it.
	CountdownMS int64 `json:"countdown_ms,omitempty"`
	// Absent is set while the side to move is offline, and the countdown runs after which the
	// opponent may claim the win.
	Absent bool `json:"absent,omitempty"`
	// Finishers has the ids of the two players who last finished a game here.
	Finishers protocol.Sides[string] `json:"finishers,omitzero"`
	// Scores has the score of each pair who have recently played here, the latest first.
	Scores   []pairScore        `json:"scores,omitempty"`
	Openings Openings           `json:"openings,omitzero"`
	Game     GameRecord         `json:"game"`
	Previous *protocol.Previous `json:"previous,omitempty"`
	Offer    *protocol.Offer    `json:"offer,omitempty"`
	// Played is set once any game in the room has had a move or a result, and is never cleared.
	Played bool `json:"played,omitempty"`
	// Closed is set by [OrderClose]. A closed room cannot be entered again.
	Closed bool `json:"closed,omitempty"`
}

// A GameRecord is a room's current game.
type GameRecord struct {
	ID     string           `json:"id"`
	Number int              `json:"number"`
	First  protocol.Mark    `json:"first"`
	Moves  []int            `json:"moves"`
	Result *protocol.Result `json:"result,omitempty"`
	// LeftMS has the milliseconds on each side's clock as of the last change.
	LeftMS protocol.Sides[int64] `json:"left_ms,omitzero"`
	// StartedMS is when the game was created, in Unix milliseconds.
	StartedMS int64 `json:"started_ms"`
	// MovedS is the Unix time of the last move, in a game with no clock.
	MovedS int64 `json:"moved_s,omitempty"`
	// StartPly counts the set-up moves: the first of Moves, which were on the board from the start.
	StartPly int `json:"start_ply,omitempty"`
	// TurnsMS has, for each move that a player made, the time on the other side's clock just
	// afterwards. A takeback restores the clocks from it.
	TurnsMS []int64 `json:"turns_ms,omitempty"`
	// Refusals has the offers that were declined or have lapsed, so that repeats can be limited.
	Refusals  []refusedOffer      `json:"refusals,omitempty"`
	Handovers []protocol.Handover `json:"handovers,omitempty"`
	Takebacks int                 `json:"takebacks,omitempty"`
}

var marks = protocol.Marks

// Status says whether the room is waiting, playing or finished.
func (r Record) Status() protocol.Status {
	switch {
	case r.Game.Result != nil:
		return protocol.StatusFinished
	case r.Seats.O == nil || r.Seats.X == nil || r.Awaited.O || r.Awaited.X || r.Paused:
		return protocol.StatusWaiting
	}
	return protocol.StatusPlaying
}

// Roster returns the code of a tournament if the room shows people under the names that they have
// in that tournament, and otherwise "".
func (r Record) Roster() string { return cmp.Or(r.PartOf, r.NamedIn) }

// Turn returns the side to move, or "" unless the game is in play.
func (r Record) Turn() protocol.Mark {
	if r.Status() != protocol.StatusPlaying {
		return ""
	}
	return r.mover(len(r.Game.Moves))
}

// ClockRuns reports whether the clock of the side to move is running.
func (r Record) ClockRuns() bool {
	return r.Options.Clock != nil && r.Begun() && r.Status() == protocol.StatusPlaying && !r.Closed && !r.Unseen.Of(r.Turn())
}

// Position returns the engine's position for the current game, by replaying its moves.
func (r Record) Position() (engine.Position, error) {
	r.Options.First = r.Game.First
	position, err := engine.New(r.Options.Rules(), r.Game.Moves...)
	if err != nil {
		return engine.Position{}, fmt.Errorf("replay room %s: %w", r.Code, err)
	}
	return position, nil
}

// CurrentGame returns the current game in its wire form, with no end time.
func (r Record) CurrentGame() (protocol.Game, error) {
	s, err := restore(r, time.Time{})
	if err != nil {
		return protocol.Game{}, err
	}
	return s.gameView(), nil
}

// Summary returns the room as a list of rooms shows it, without the fields that its mode adds.
func (r Record) Summary() (protocol.RoomSummary, error) {
	s, err := restore(r, time.Time{})
	if err != nil {
		return protocol.RoomSummary{}, err
	}
	return s.summaryView(), nil
}

// mover returns the side that makes the move after ply moves.
func (r Record) mover(ply int) protocol.Mark {
	if ply%2 == 0 {
		return r.Game.First
	}
	return r.Game.First.Other()
}

// BotMark returns the seat that a built-in bot holds, or "".
func (r Record) BotMark() protocol.Mark {
	for _, mark := range marks {
		if who := r.Seats.Of(mark); who != nil && who.Bot != "" {
			return mark
		}
	}
	return ""
}

var noMarks = marks[:0]

// MarksOf returns the seats that a player holds. The result is shared, and never nil.
func (r Record) MarksOf(player string) []protocol.Mark {
	holds := func(seat *protocol.Player) bool { return seat != nil && seat.Player == player }
	switch {
	case holds(r.Seats.O) && holds(r.Seats.X):
		return marks[:]
	case holds(r.Seats.O):
		return marks[:1]
	case holds(r.Seats.X):
		return marks[1:]
	}
	return noMarks
}

// PeopleIn returns the ids of the people in two seats. It gives "" for a seat that is empty, or
// held by a built-in bot or the crowd.
func PeopleIn(seats protocol.Sides[*protocol.Player]) (ids protocol.Sides[string]) {
	for _, mark := range marks {
		if who := seats.Of(mark); who != nil && !who.IsServers() {
			ids = ids.With(mark, who.Player)
		}
	}
	return ids
}
