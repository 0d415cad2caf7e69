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

// The frames that the other websockets send.
const (
	FrameLobby      FrameType = "lobby"
	FrameTournament FrameType = "tournament"
	FrameWall       FrameType = "wall"
	FrameMe         FrameType = "me"
)

// Welcome answers join, and comes again whenever Marks, Chat or Place changes.
type Welcome struct {
	Type FrameType `json:"type"`
	// Token is the secret that owns the seat. No other frame carries it.
	Token  string `json:"token"`
	Player string `json:"player"`
	Name   string `json:"name"`
	// Marks is empty for a spectator, and has both marks on a shared device.
	Marks []Mark `json:"marks"`
	// Chat says whether the host allows chat.
	Chat bool `json:"chat"`
	// Place is the player's in the queue, from 1, if they are in it.
	Place int `json:"place,omitempty"`
}

// An Ack says that a command took effect. It follows the state that shows it.
type Ack struct {
	Type FrameType `json:"type"`
	ID   ID        `json:"id"`
}

// A Refusal says that a command changed nothing, and why.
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
	// Mark is nobody for a spectator.
	Mark Mark   `json:"mark"`
	Text string `json:"text"`
	// Earlier is set on lines from before this connection joined.
	Earlier bool `json:"earlier,omitempty"`
}

// A Speaker frame says how to show the lines that a player has said, after the host has acted or they were erased.
type Speaker struct {
	Type   FrameType `json:"type"`
	Player string    `json:"player"`
	// Name, if set, replaces the one on each line.
	Name string `json:"name,omitempty"`
	Appearance
	Hidden bool `json:"hidden,omitempty"`
}

// Pong answers ping.
type Pong struct {
	Type FrameType `json:"type"`
}

// Reply returns the frame that answers a command: a refusal if err is not nil,
// and otherwise an ack. A command with no id gets no ack, so the result is nil.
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

// DecodeFrame reads a frame from the server. It returns a pointer to one of [Frames], such as a [*State],
// or nil for a type that this version does not know.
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
