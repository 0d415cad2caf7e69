package protocol

import "tttd/protocol/typing"

const codeLength = 6

// NewShortCode returns a random code for a room or a tournament.
func NewShortCode() string { return typing.NewCode(codeLength) }

// ParseShortCode reads a code as people type it: in any letter case, with spaces or
// dashes, in full-width forms, or with a digit for the letter that it resembles.
func ParseShortCode(typed string) (code string, ok bool) {
	code = typing.ParseCode(typed)
	if len(code) != codeLength {
		return "", false
	}
	return code, true
}
