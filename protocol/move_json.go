package protocol

import (
	"bytes"
	"strconv"
)

// decodePlainMove is a fast path for the frame that is nearly all of a server's traffic: a move
// with no spaces, whose other fields are small whole numbers. For anything else ok is false. Using
// encoding/json instead costs a server 3% more CPU a move. A fuzz target checks that the two agree.
func decodePlainMove(data []byte) (c Command, ok bool) {
	fields, isMove := bytes.CutPrefix(data, []byte(`{"type":"move",`))
	fields, closed := bytes.CutSuffix(fields, []byte(`}`))
	if !isMove || !closed {
		return c, false
	}
	var numbers [3]int
	for field := range bytes.SplitSeq(fields, []byte(`,`)) {
		key, digits, _ := bytes.Cut(field, []byte(`:`))
		n, err := strconv.ParseUint(string(digits), 10, 31)
		if err != nil || digits[0] == '0' && len(digits) > 1 {
			return c, false
		}
		switch string(key) {
		case `"game"`:
			numbers[0], c.Game = int(n), &numbers[0]
		case `"ply"`:
			numbers[1], c.Ply = int(n), &numbers[1]
		case `"cell"`:
			numbers[2], c.Cell = int(n), &numbers[2]
		case `"id"`:
			c.ID = ID(digits)
		default:
			return c, false
		}
	}
	c.Type = CommandMove
	return c, true
}
