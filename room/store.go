package room

import (
	"context"
	"errors"

	"tttd/protocol"
)

// Errors that a [Store] returns, or wraps.
var (
	ErrNotFound  error = &protocol.Error{Code: protocol.CodeRoomNotFound, Message: "there is no room with this code"}
	ErrCodeTaken       = errors.New("the code is taken")
	ErrFenced          = errors.New("the room has another owner")
)

// A Store keeps rooms. Its methods are called from many goroutines at once.
//
// A room has one owner, who holds its current epoch. The store refuses the
// changes of any earlier owner, however late they come.
type Store interface {
	// Create stores a new room, or fails with [ErrCodeTaken].
	Create(ctx context.Context, record Record) error
	// Claim raises a room's epoch and returns the room. It fails with
	// [ErrNotFound], or with [ErrFenced] if the room cannot be taken from its owner.
	Claim(ctx context.Context, code string) (record Record, epoch int64, err error)
	// Commit returns once the change is durable. It fails with [ErrFenced] unless
	// the stored room has the change's epoch, and the seq before the change's.
	// After any other error, the change may or may not have been stored.
	Commit(ctx context.Context, change Change) error
	// Release gives up a claim, if epoch is still the room's.
	Release(ctx context.Context, code string, epoch int64) error
}

// A Change is one step of a room, to be stored whole or not at all.
type Change struct {
	Epoch int64
	// Before and Record are the room before and after the change. A store may compare them, and write less.
	Before, Record Record
	// HasDeadline says that the game ends by itself unless somebody moves, so the room must be loaded after a restart.
	// HadDeadline says the same of Before.
	HadDeadline, HasDeadline bool
	// NewGame is set if Record's game began with this change.
	NewGame bool
	// Ended is the game that this change finished or cut short, if any.
	Ended *protocol.Game
}
