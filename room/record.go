package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A Record is everything about a room that is stored. Its JSON is the storage
// format. What it points to is shared, and must not be changed.
type Record struct {
	Code string `json:"code"`
	// Seq counts the changes since the room was made.
	Seq     int64            `json:"seq"`
	Options protocol.Options `json:"options"`
	// Mode is "" in a plain room. ModeState is the mode's own; see [ModeState].
	Mode      string          `json:"mode,omitempty"`
	ModeState json.RawMessage `json:"mode_state,omitempty"`
	// PartOf is the code of a larger event, if the room belongs to one.
	PartOf string `json:"part_of,omitempty"`
	// NamedIn is the code of an event whose names the room uses, though it is no part of that event's play.
	NamedIn string `json:"named_in,omitempty"`
	// Featured rooms are the host's, which no others push out of a list.
	Featured bool `json:"featured,omitempty"`
	// Paused keeps the game from beginning.
	Paused bool `json:"paused,omitempty"`
	// Seats has nil for an empty seat. Only the server's own players have their names there.
	Seats     protocol.Sides[*protocol.Player] `json:"seats"`
	LastTaken protocol.Mark                    `json:"last_taken,omitempty"`
	// Awaited is set for a seat that is held for somebody who has not come yet.
	Awaited protocol.Sides[bool] `json:"awaited,omitzero"`
	// Unseen is set for a player who was not looking when the game began or ended, and has not looked since.
	Unseen protocol.Sides[bool] `json:"unseen,omitzero"`
	// CountdownMS is the time that was left at this change until the mode's [Wait] ends or the win can be claimed.
	// Absent is set while the time to such a claim runs. The room only writes these two, for [Record.TimeToAct].
	CountdownMS int64 `json:"countdown_ms,omitempty"`
	Absent      bool  `json:"absent,omitempty"`
	// Finishers are the two who last finished a game here. Scores has those of the pairs who last did, the latest first.
	Finishers protocol.Sides[string] `json:"finishers,omitzero"`
	Scores    []pairScore            `json:"scores,omitempty"`
	Openings  Openings               `json:"openings,omitzero"`
	Game      GameRecord             `json:"game"`
	Previous  *protocol.Previous     `json:"previous,omitempty"`
	Offer     *protocol.Offer        `json:"offer,omitempty"`
	// Played is set by the room's first move or result.
	Played bool `json:"played,omitempty"`
	// Closed rooms cannot be entered again.
	Closed bool `json:"closed,omitempty"`
}

// A GameRecord is a room's current game.
type GameRecord struct {
	ID     string           `json:"id"`
	Number int              `json:"number"`
	First  protocol.Mark    `json:"first"`
	Moves  []int            `json:"moves"`
	Result *protocol.Result `json:"result,omitempty"`
	// LeftMS has the clocks as of the last change.
	LeftMS protocol.Sides[int64] `json:"left_ms,omitzero"`
	// StartedMS is when the board was laid, in Unix milliseconds.
	StartedMS int64 `json:"started_ms"`
	// MovedS is the Unix time of the last move, in a game with no clock.
	MovedS int64 `json:"moved_s,omitempty"`
	// StartPly counts the moves that were on it then.
	StartPly int `json:"start_ply,omitempty"`
	// TurnsMS has, for each move since, the time with which the other side began to answer.
	TurnsMS   []int64             `json:"turns_ms,omitempty"`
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

// Roster returns the code of the event in which this room's people may go by other names, or "".
func (r Record) Roster() string { return cmp.Or(r.PartOf, r.NamedIn) }

// Turn returns the side to move, or nobody outside play.
func (r Record) Turn() protocol.Mark {
	if r.Status() != protocol.StatusPlaying {
		return ""
	}
	return r.mover(len(r.Game.Moves))
}

// ClockRuns reports whether the side to move is losing time.
func (r Record) ClockRuns() bool {
	return r.Options.Clock != nil && r.Begun() && r.Status() == protocol.StatusPlaying && !r.Closed && !r.Unseen.Of(r.Turn())
}

// Position replays the current game.
func (r Record) Position() (engine.Position, error) {
	r.Options.First = r.Game.First
	position, err := engine.New(r.Options.Rules(), r.Game.Moves...)
	if err != nil {
		return engine.Position{}, fmt.Errorf("replay room %s: %w", r.Code, err)
	}
	return position, nil
}

// CurrentGame returns the record of the current game, with no end time.
func (r Record) CurrentGame() (protocol.Game, error) {
	s, err := restore(r, time.Time{})
	if err != nil {
		return protocol.Game{}, err
	}
	return s.gameView(), nil
}

// Summary returns the room as a list of rooms shows it, without its mode's part.
func (r Record) Summary() (protocol.RoomSummary, error) {
	s, err := restore(r, time.Time{})
	if err != nil {
		return protocol.RoomSummary{}, err
	}
	return s.summaryView(), nil
}

func (r Record) mover(ply int) protocol.Mark {
	if ply%2 == 0 {
		return r.Game.First
	}
	return r.Game.First.Other()
}

// BotMark returns the seat that a bot holds, or nobody.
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

// PeopleIn returns the player ids of two seats. It has "" for an empty seat, a built-in bot's and the crowd's.
func PeopleIn(seats protocol.Sides[*protocol.Player]) (ids protocol.Sides[string]) {
	for _, mark := range marks {
		if who := seats.Of(mark); who != nil && !who.IsServers() {
			ids = ids.With(mark, who.Player)
		}
	}
	return ids
}
