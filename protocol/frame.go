package protocol

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
)

// A FrameType is the "type" of a frame from the server.
type FrameType string

// The frames that a room's websocket sends.
const (
	FrameWelcome FrameType = "welcome"
	FrameState   FrameType = "state"
	FrameAck     FrameType = "ack"
	FrameError   FrameType = "error"
	FrameChat    FrameType = "chat"
	FrameSpeaker FrameType = "speaker"
	FramePong    FrameType = "pong"
	FrameVotes   FrameType = "votes"
	FrameVoted   FrameType = "voted"
)

// The frames that the lobby's, a tournament's, the wall's and the personal websocket send.
const (
	FrameLobby      FrameType = "lobby"
	FrameTournament FrameType = "tournament"
	FrameWall       FrameType = "wall"
	FrameMe         FrameType = "me"
)

// Welcome is the frame that tells a connection who it is in a room. It answers join, and comes
// again whenever Marks, Chat or Place changes.
type Welcome struct {
	Type FrameType `json:"type"`
	// Token is the player's secret, with which to get the same seat back. No other frame has it.
	Token  string `json:"token"`
	Player string `json:"player"`
	Name   string `json:"name"`
	// Marks has the sides that this connection plays: none for a spectator, and both on a shared
	// device.
	Marks []Mark `json:"marks"`
	// Chat says whether the host allows chat.
	Chat bool `json:"chat"`
	// Place is the player's place in the room's queue, from 1, if they are in the queue.
	Place int `json:"place,omitempty"`
}

// An Ack says that the command with this ID succeeded. It comes after the state that shows the
// command's effect.
type Ack struct {
	Type FrameType `json:"type"`
	ID   ID        `json:"id"`
}

// A Refusal is the error frame. It says why a command failed, or why the socket is about to close.
// A refused command has changed nothing, except that after unavailable it may have been stored.
type Refusal struct {
	Type FrameType `json:"type"`
	ID   ID        `json:"id,omitempty"`
	Error
}

// Chat is a line that somebody in the room said.
type Chat struct {
	Type   FrameType `json:"type"`
	Player string    `json:"player"`
	Name   string    `json:"name"`
	Appearance
	// Mark is the speaker's side. It is null for a spectator.
	Mark Mark   `json:"mark"`
	Text string `json:"text"`
	// Earlier is set on lines from before this connection joined.
	Earlier bool `json:"earlier,omitempty"`
}

// A Speaker frame changes how a player's earlier chat lines are shown. It is sent when that
// player's name or face changes, or they are removed, let back or erased.
type Speaker struct {
	Type   FrameType `json:"type"`
	Player string    `json:"player"`
	// Name, if set, replaces the name on each of the player's lines.
	Name string `json:"name,omitempty"`
	Appearance
	// Hidden is set if the player's lines should not be shown.
	Hidden bool `json:"hidden,omitempty"`
}

// Pong answers ping.
type Pong struct {
	Type FrameType `json:"type"`
}

// Reply returns the frame that answers a command: a [Refusal] if err is not nil, and otherwise an
// [Ack]. It returns nil for a command that succeeded and has no id.
func Reply(id ID, err error) []byte {
	switch {
	case err != nil:
		return Encode(Refusal{Type: FrameError, ID: id, Error: *AsError(err)})
	case id != "":
		return []byte(`{"type":"ack","id":` + id + `}`)
	}
	return nil
}

// Encode returns the JSON of one of this package's types. It panics on a value
// that JSON cannot hold, such as an [ID] that was not made by this package.
func Encode(frame any) []byte {
	data, err := json.Marshal(frame)
	if err != nil {
		panic(fmt.Sprintf("protocol: encode %T: %v", frame, err))
	}
	return data
}

var frames = map[FrameType]any{
	FrameWelcome: Welcome{}, FrameState: State{}, FrameAck: Ack{}, FrameError: Refusal{}, FrameChat: Chat{}, FrameSpeaker: Speaker{}, FramePong: Pong{},
	FrameVotes: Votes{}, FrameVoted: Voted{}, FrameLobby: Lobby{}, FrameTournament: Tournament{}, FrameWall: Wall{}, FrameMe: Me{},
}

// Frames returns an empty value of each frame from the server, by its "type".
func Frames() map[FrameType]any { return maps.Clone(frames) }

// DecodeFrame reads a frame from the server. It returns a pointer to one of the types in [Frames],
// such as a [*State], or nil for a type that this version does not know.
func DecodeFrame(data []byte) (any, error) {
	var head struct{ Type FrameType }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, fmt.Errorf("decode frame: %w", err)
	}
	kind, known := frames[head.Type]
	if !known {
		return nil, nil
	}
	frame := reflect.New(reflect.TypeOf(kind)).Interface()
	if err := json.Unmarshal(data, frame); err != nil {
		return nil, fmt.Errorf("decode %s frame: %w", head.Type, err)
	}
	return frame, nil
}
