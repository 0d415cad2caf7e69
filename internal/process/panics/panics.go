// Package panics keeps a bug in one piece of work from ending the process, and every game with it.
package panics

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// An Error is a panic that has been caught. Its text has the stack, so it belongs in the log and
// must not reach a client.
type Error struct {
	Value any
	Stack []byte
}

func (e *Error) Error() string { return fmt.Sprintf("panic: %v\n%s", e.Value, e.Stack) }

// Is reports whether an error comes from a panic.
func Is(err error) bool {
	_, is := errors.AsType[*Error](err)
	return is
}

// Catch runs work, and returns a panic in it as an [*Error].
func Catch(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Error{value, debug.Stack()}
		}
	}()
	return work()
}

// Log runs work, logs any panic in it, and reports whether there was one. It is for work that has
// no caller to return an error to. The log's message is "cannot " followed by job.
func Log(log *slog.Logger, job string, work func()) (panicked bool) {
	err := Catch(func() error {
		work()
		return nil
	})
	if err != nil {
		log.Error("cannot "+job, "error", err)
	}
	return err != nil
}
