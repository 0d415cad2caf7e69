package protocol

import "hash/crc32"

// Faces is how many there are. A page draws face n as animal (n-1)%12 in colour (n-1)/12.
const Faces = 96

// An Appearance is what is shown of a person beside their name. The server's own players have none.
type Appearance struct {
	// Face is from 1 to [Faces].
	Face int `json:"face,omitempty"`
	// Gone is set, in place of a face, if the name is a stand-in.
	Gone Gone `json:"gone,omitempty"`
}

// Gone says why somebody's own name is not shown.
type Gone string

// The reasons.
const (
	GoneRemoved Gone = "removed"
	GoneErased  Gone = "erased"
)

// FaceOf returns the face of a player who has chosen none.
func FaceOf(player string) int { return 1 + int(crc32.ChecksumIEEE([]byte("face "+player))%Faces) }

// A SelfChange is what somebody changes of themselves: their face, their name, or both.
type SelfChange struct {
	Name string `json:"name,omitempty"`
	Face int    `json:"face,omitempty"`
}
