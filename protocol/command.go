package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

// A CommandType is the "type" of a frame from a client.
type CommandType string

// The commands. Beside each are the fields of [Command] that it reads.
const (
	CommandJoin      CommandType = "join"  // Name, NameIfNew, Token, As, Program, Hidden
	CommandMove      CommandType = "move"  // Cell, Ply
	CommandReset     CommandType = "reset" // Options
	CommandAbort     CommandType = "abort"
	CommandResign    CommandType = "resign" // Fault
	CommandSit       CommandType = "sit"
	CommandStand     CommandType = "stand"
	CommandRename    CommandType = "rename"  // Name
	CommandOffer     CommandType = "offer"   // Kind, Options
	CommandAccept    CommandType = "accept"  // Kind, Options
	CommandDecline   CommandType = "decline" // Kind
	CommandFreeSeat  CommandType = "free_seat"
	CommandClaimWin  CommandType = "claim_win"
	CommandCallBot   CommandType = "call_bot" // Level
	CommandChat      CommandType = "chat"     // Text
	CommandPing      CommandType = "ping"
	CommandSetHidden CommandType = "set_hidden" // Hidden

	CommandSetRotation CommandType = "set_rotation" // Rotation
	CommandQueue       CommandType = "queue"
	CommandUnqueue     CommandType = "unqueue"
	CommandVote        CommandType = "vote" // Cell, Ply
)

var commandTypes = []CommandType{
	CommandMove, CommandJoin, CommandReset, CommandResign, CommandSit, CommandStand, CommandRename, CommandOffer,
	CommandAccept, CommandDecline, CommandFreeSeat, CommandClaimWin, CommandCallBot, CommandChat, CommandPing, CommandAbort,
	CommandSetRotation, CommandQueue, CommandUnqueue, CommandVote, CommandSetHidden,
}

// A Role is what a connection asks to be.
type Role string

// The roles in which a connection can join a room. A connection that asks to be a player and finds
// no free seat becomes a spectator.
const (
	RolePlayer    Role = "player"
	RoleSpectator Role = "spectator"
	// RoleObserver is a display, such as a projector. It cannot sit, queue or vote, and the crowd
	// does not wait for its vote.
	RoleObserver Role = "observer"
)

// A Command is a frame from a client. Type says which of the other fields are read.
type Command struct {
	Type CommandType `json:"type"`
	// ID, if set, is echoed in exactly one ack or error frame.
	ID ID `json:"id,omitempty"`
	// Game, if set, is the number of the game that the sender saw. A command that acts on the game
	// is refused as stale if the room is at another game, except that a reset for an earlier game
	// is acknowledged and does nothing.
	Game *int `json:"game,omitempty"`
	// Ply, if set, is the number of moves that the sender saw. A move, an offer or a vote for
	// another ply is refused as stale, except that a repeated move is acknowledged and does
	// nothing.
	Ply *int `json:"ply,omitempty"`

	// Cell is the cell to take or vote for: row*width+column, counted from 0.
	Cell  *int      `json:"cell,omitempty"`
	Kind  OfferKind `json:"kind,omitempty"`
	Level Level     `json:"level,omitempty"`
	Text  string    `json:"text,omitempty"`
	Name  string    `json:"name,omitempty"`
	// Token is the secret that identifies the player. A join without a token is given a new one.
	Token string `json:"token,omitempty"`
	As    Role   `json:"as,omitempty"`
	// Program says that the player is somebody's own bot. A room in which it sits is unrated.
	Program bool `json:"program,omitempty"`
	// Hidden says that nobody is looking at this connection's screen, as on a locked phone.
	Hidden bool `json:"hidden,omitempty"`
	// NameIfNew is a name to use only if the server knows no name for the player.
	NameIfNew string `json:"name_if_new,omitempty"`
	// Options says how the next game differs from the current one. It goes with a reset, which
	// starts the next game, and with offering or accepting a reset.
	Options  *GameChange `json:"options,omitempty"`
	Rotation Rotation    `json:"rotation,omitempty"`
	// Fault, on a resign command, lets somebody's own bot say what went wrong with it.
	Fault Fault `json:"fault,omitempty"`
}

// Move returns the command that takes a cell in this state's position. The command names the game
// and ply, so it is safe to send twice.
func (s State) Move(cell int) Command {
	return Command{Type: CommandMove, Game: new(s.Game), Ply: new(s.Ply), Cell: &cell}
}

// An ID is the JSON text of a command's id, a number or a string. The server echoes it unchanged.
// The empty ID means that the command has no id.
type ID string

// NumberID returns a number as a command's [ID].
func NumberID(n int64) ID { return ID(strconv.FormatInt(n, 10)) }

// MarshalJSON writes the id as it came.
func (id ID) MarshalJSON() ([]byte, error) {
	if id == "" {
		return []byte("null"), nil
	}
	return []byte(id), nil
}

// UnmarshalJSON accepts a number, a string or null.
func (id *ID) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '{', '[', 't', 'f':
		return Errorf(CodeBadFrame, `"id" must be a number or a string`)
	case 'n':
		*id = ""
	default:
		*id = ID(data)
	}
	return nil
}

// DecodeCommand reads a frame from a client. It fails with bad_frame, bad_options or unknown_type,
// and even then returns the ID if that could be read. A cell that is not a whole number is left nil
// and not refused here, because other refusals take precedence over bad_cell.
func DecodeCommand(data []byte) (Command, error) {
	if command, ok := decodePlainMove(data); ok {
		return command, nil
	}
	return decodeAnyCommand(data)
}

// decodeAnyCommand is [DecodeCommand] without the fast path for moves.
func decodeAnyCommand(data []byte) (Command, error) {
	var frame struct {
		Command
		Cell    json.RawMessage  `json:"cell"`
		Options *json.RawMessage `json:"options"`
	}
	if !utf8.Valid(data) {
		return Command{}, Errorf(CodeBadFrame, "a frame must be UTF-8")
	}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &frame)
	command := frame.Command
	command.Cell = wholeNumber(frame.Cell)
	if err != nil {
		return command, badFrame(err)
	}
	err = command.check()
	if err == nil && frame.Options != nil && (command.Type == CommandReset || command.Kind == OfferReset) {
		command.Options, err = parseGameChange(*frame.Options)
	}
	return command, err
}

func badFrame(err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Errorf(CodeBadFrame, "%q cannot be this %s", lastSegment(wrong.Field), wrong.Value)
	}
	return Errorf(CodeBadFrame, "a frame must be one JSON object")
}

func wholeNumber(raw []byte) *int {
	n, err := strconv.ParseFloat(string(raw), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return nil
	}
	return new(int(n))
}

// check refuses a command that no room could understand. It also gives the command's role, fault,
// level or kind its usual spelling.
func (c *Command) check() error {
	isOffer := c.Type == CommandOffer || c.Type == CommandAccept || c.Type == CommandDecline
	switch {
	case c.Type == "":
		return Errorf(CodeBadFrame, `a frame needs a "type"`)
	case !slices.Contains(commandTypes, c.Type):
		return Errorf(CodeUnknownType, "there is no command %.40q", c.Type)
	case c.Type == CommandJoin:
		return choose(CodeBadFrame, "as", &c.As, RolePlayer, RoleSpectator, RoleObserver)
	case c.Type == CommandSetRotation && c.Rotation == "":
		return Errorf(CodeBadFrame, `%s needs a "rotation"`, c.Type)
	case c.Type == CommandResign && c.Fault != "":
		return choose(CodeBadFrame, "fault", &c.Fault, FaultIllegalMove, FaultCrash, FaultNoAnswer)
	case c.Type == CommandCallBot:
		return choose(CodeBadOptions, "level", &c.Level, levels...)
	case isOffer && c.Kind == "":
		return Errorf(CodeBadFrame, `%s needs a "kind"`, c.Type)
	case isOffer:
		return choose(CodeBadFrame, "kind", &c.Kind, OfferDraw, OfferTakeback, OfferReset)
	}
	return nil
}

// CellOrNone returns the command's cell, or -1, which is off every board, if it has none.
func (c Command) CellOrNone() int {
	if c.Cell == nil {
		return -1
	}
	return *c.Cell
}
