package store

// SQLite applies any write-ahead log to the database beside it, even if somebody has copied an
// older database over that file, and so damages the copy. To detect this, each start writes a
// random stamp both into the database and into a file that stays beside the log.

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

var errForeignLog = errors.New("it was copied over another database, whose log is still beside it and would damage it; " +
	"run tttd restore with the backup that you copied")

func stampPath(path string) string { return strings.TrimSuffix(path, ".db") + ".stamp" }

// A header is what the first bytes of a database file say, ignoring any changes in its write-ahead
// log.
type header struct {
	// usesWAL is set if the database is in write-ahead mode. A backup is not.
	usesWAL bool
	stamp   string
}

func readHeader(file io.ReaderAt) (header, error) {
	const journalModeAt, writeAheadLog, userVersionAt = 18, 2, 60
	var first [64]byte
	_, err := file.ReadAt(first[:], 0)
	return header{first[journalModeAt] == writeAheadLog, strconv.Itoa(int(binary.BigEndian.Uint32(first[userVersionAt:])))}, err
}

// matchesLog reports whether the database belongs with the write-ahead log beside it. noted is the
// random stamp that the last start wrote both into the header and into a file beside the log, or ""
// if that file has none.
func (h header) matchesLog(noted string) bool { return h.usesWAL && (noted == "" || h.stamp == noted) }

// checkLog fails if the write-ahead log beside a database belongs to another database.
func checkLog(path string) error {
	if log, err := os.Stat(path + "-wal"); err != nil || log.Size() == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	h, err := readHeader(file)
	noted, _ := os.ReadFile(stampPath(path))
	switch {
	case err != nil: // SQLite would take it for a new database, and delete the log
		return fmt.Errorf("%w (it is empty, and its log is not)", errDamaged)
	case !h.matchesLog(string(noted)):
		return errForeignLog
	}
	return nil
}

// writeNewStamp writes a random number, the stamp, into the database and into a file beside it, so
// that a database copied over this one can be detected. It returns the stamp. It returns "", and
// leaves that file empty, if a reader has kept the stamp from being checkpointed into the main
// file.
func writeNewStamp(ctx context.Context, q querier, path string) (string, error) {
	if err := writeSynced(stampPath(path), ""); err != nil {
		return "", err
	}
	stamp := strconv.Itoa(rand.IntN(math.MaxInt32))
	if _, err := q.ExecContext(ctx, `PRAGMA user_version = `+stamp); err != nil {
		return "", err
	}
	if err := truncateLog(ctx, q); errors.Is(err, errLogInUse) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return stamp, writeSynced(stampPath(path), stamp)
}

func writeSynced(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
