package protocol

import (
	"errors"
	"fmt"
)

// A Code says why something was refused. Codes are stable; messages are not.
type Code string

// The error codes. If several apply to a move, it gets the first in this order.
const (
	CodeBadFrame     Code = "bad_frame"
	CodeUnknownType  Code = "unknown_type"
	CodeNotJoined    Code = "not_joined"
	CodeNotSeated    Code = "not_seated"
	CodeStale        Code = "stale"
	CodeNotStarted   Code = "not_started"
	CodeGameOver     Code = "game_over"
	CodeNotYourTurn  Code = "not_your_turn"
	CodeBadCell      Code = "bad_cell"
	CodeCellTaken    Code = "cell_taken"
	CodeIllegalMove  Code = "illegal_move"
	CodeNoOffer      Code = "no_offer"
	CodeBadName      Code = "bad_name"
	CodeBadToken     Code = "bad_token"
	CodeBadOptions   Code = "bad_options"
	CodeTooLong      Code = "too_long"
	CodeRoomNotFound Code = "room_not_found"
	CodeForbidden    Code = "forbidden"
	CodeRateLimited  Code = "rate_limited"
	CodeFull         Code = "full"
	CodeUnavailable  Code = "unavailable"
)

// Codes that only the HTTP API uses.
const (
	CodeBadRequest Code = "bad_request"
	CodeNotFound   Code = "not_found"
	CodeConflict   Code = "conflict"
)

// An Error is a refusal: the body of a failed HTTP request, and the content of
// a [Refusal] frame. Its message is safe to show to anyone.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Reason, if set, narrows the code down, and is as stable as the code. The protocol's manual
	// lists the values.
	Reason string `json:"reason,omitempty"`
	// RetryMS comes with rate_limited, and is how many milliseconds to wait before trying again.
	RetryMS int64 `json:"retry_ms,omitempty"`
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

// Errorf returns an [*Error] with a formatted message.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// AsError returns the [*Error] in err's chain, or nil if err is nil. Any other failure becomes
// unavailable, with a message that gives nothing away.
func AsError(err error) *Error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	return &Error{Code: CodeUnavailable, Message: "the server is unavailable; try again shortly"}
}

// CodeOf returns the code that [AsError] gives err, or "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	return AsError(err).Code
}

// A CloseCode is the status with which the server closes a websocket.
type CloseCode int

// The statuses with which the server closes a websocket.
const (
	CloseTooBig      CloseCode = 1009 // a frame was over MaxFrameBytes
	CloseRestart     CloseCode = 1012 // the server or the room is restarting
	CloseTooSlow     CloseCode = 4000 // the client did not keep up with its frames
	CloseJoinTimeout CloseCode = 4001 // the client did not send join in time
	CloseTryLater    CloseCode = 4002 // full, rate limited or unavailable
	CloseNotFound    CloseCode = 4504 // no room or tournament has this code
	// CloseRemoved means that the player was removed or erased, or this token was signed out.
	CloseRemoved CloseCode = 4503
)

// Final reports whether a client should give up rather than reconnect.
func (c CloseCode) Final() bool { return c >= 4500 && c <= 4999 }
