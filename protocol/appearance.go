package protocol

import "hash/crc32"

// Faces is the number of faces, the small pictures beside people's names. A page draws face n as
// animal (n-1)%12 in colour (n-1)/12.
const Faces = 96

// An Appearance is what is shown of a person beside their name. Built-in bots and the crowd have
// none.
type Appearance struct {
	// Face is the number of the person's picture, from 1 to 96.
	Face int `json:"face,omitempty"`
	// Gone is set, in place of Face, if the name is a placeholder for a removed or erased player.
	Gone Gone `json:"gone,omitempty"`
}

// Gone says why somebody's own name is not shown.
type Gone string

// The reasons why somebody's own name is not shown.
const (
	GoneRemoved Gone = "removed"
	GoneErased  Gone = "erased"
)

// FaceOf returns the number of the picture shown beside a player who has chosen none.
func FaceOf(player string) int { return 1 + int(crc32.ChecksumIEEE([]byte("face "+player))%Faces) }

// A SelfChange is a request to change the caller's own name, face, or both. A field that is left
// out stays as it is.
type SelfChange struct {
	Name string `json:"name,omitempty"`
	Face int    `json:"face,omitempty"`
}
