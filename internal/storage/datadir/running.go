package datadir

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A server keeps its address in addressFile, and holds a lock on runningFile for as long as it
// listens there. The system drops the lock if the server is killed, so an address that is left over
// is never believed. The directory's main lock would not do, as trying it could turn away a server
// that is just starting.
const addressFile, runningFile = "address", "running"

// ErrNotRunning says that no server is running on a data directory, as far as this user can see.
var ErrNotRunning = errors.New("no server is running on this data directory")

// Announce makes [RunningServer] return url, until the result is closed or the process ends. The
// caller must hold the directory's [Lock].
func Announce(dir, url string) (io.Closer, error) {
	if err := WriteValue(dir, addressFile, url); err != nil {
		return nil, err
	}
	running := flock.New(filepath.Join(dir, runningFile), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	return running, running.Lock()
}

// RunningServer returns the address of the server that is running on a data directory. It fails
// with [ErrNotRunning].
func RunningServer(dir string) (url string, err error) {
	running := flock.New(filepath.Join(dir, runningFile), flock.SetFlag(os.O_RDONLY))
	defer running.Close()
	if isFree, err := running.TryRLock(); isFree || err != nil {
		return "", ErrNotRunning
	}
	return ReadValue(dir, addressFile), nil
}
