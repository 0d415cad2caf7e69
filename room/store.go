package room

import (
	"context"
	"errors"

	"tttd/protocol"
)

// Errors that a [Store] returns, or wraps: no room has the code, a room has the code already, or
// the room has another owner.
var (
	ErrNotFound  error = &protocol.Error{Code: protocol.CodeRoomNotFound, Message: "there is no room with this code"}
	ErrCodeTaken       = errors.New("the code is taken")
	ErrFenced          = errors.New("the room has another owner")
)

// A Store keeps rooms' records. Its methods are called from many goroutines at once.
//
// A room has one owner at a time. Each Claim raises the room's epoch, a counter, and the store
// refuses a commit with an earlier epoch, however late it comes. That is called fencing.
type Store interface {
	// Create stores a new room, or fails with [ErrCodeTaken].
	Create(ctx context.Context, record Record) error
	// Claim makes the caller a room's owner, and returns the record and the new epoch. It fails
	// with [ErrNotFound], or with [ErrFenced] if the room cannot be taken from its owner.
	Claim(ctx context.Context, code string) (record Record, epoch int64, err error)
	// Commit stores a change, and returns once the change is durable. It fails with [ErrFenced]
	// unless the stored room has the change's epoch, and a Seq one below the change's. After any
	// other error, the change may or may not have been stored.
	Commit(ctx context.Context, change Change) error
	// Release gives up a claim. It does nothing if the room has since been claimed again.
	Release(ctx context.Context, code string, epoch int64) error
}

// A Change is one update of a room's record, to be stored whole or not at all.
type Change struct {
	// Epoch is what Claim returned to the room's owner.
	Epoch int64
	// Before and Record are the room before and after the change. A store may compare the two, and
	// write only the difference.
	Before, Record Record
	// HasDeadline says that the game ends by itself unless somebody moves, so the room must be
	// loaded after a restart. HadDeadline says the same of Before.
	HadDeadline, HasDeadline bool
	// NewGame is set if Record's game began with this change.
	NewGame bool
	// Ended is the game that this change finished or cut short, if any.
	Ended *protocol.Game
}
