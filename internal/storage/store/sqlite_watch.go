package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"
	"time"
)

var errStuck = fmt.Errorf("the disk has not finished a write in %v; see whether it is failing, unplugged or busy", writeTimeout)

// mayShrink is the value of fileWatch.size from a VACUUM until the log has been truncated, when the
// file may rightly become smaller.
const mayShrink = -1

// A fileWatch detects that an open SQLite file has been deleted, replaced or overwritten, or that
// its disk is stuck. SQLite itself would not notice, and writes would be lost. The nil fileWatch,
// for a database that is not a file, never reports a fault.
type fileWatch struct {
	path string
	// opened has the file info of the database and its log at start-up, by path.
	opened map[string]fs.FileInfo
	// database is the SQLite file, kept open to check that its header still has the random stamp
	// written at start-up. Closing this file would drop SQLite's locks, so it is closed last.
	database *os.File
	stamp    string
	// size is the largest that the database has been seen to be, or mayShrink. A smaller file has
	// been cut short.
	size           atomic.Int64
	damaged, stuck atomic.Bool
	onStuck        func()
}

func (f *fileWatch) begin(ctx context.Context, writer querier) (err error) {
	if f == nil {
		return nil
	}
	if f.stamp, err = writeNewStamp(ctx, writer, f.path); err != nil {
		return err
	}
	if f.database, err = os.Open(f.path); err != nil {
		return err
	}
	opened := map[string]fs.FileInfo{}
	for _, path := range []string{f.path, f.path + "-wal"} {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		opened[path] = info
	}
	f.opened = opened
	f.size.Store(opened[f.path].Size())
	return nil
}

func (f *fileWatch) close() error {
	if f == nil || f.database == nil {
		return nil
	}
	return f.database.Close()
}

// checkIntact returns an error if a change written now would be missing at the next start, because
// the file is damaged, gone, replaced or overwritten.
func (f *fileWatch) checkIntact() error {
	if f == nil {
		return nil
	}
	if f.damaged.Load() {
		return fmt.Errorf("%s is damaged; stop tttd and restore a backup", f.path)
	}
	size := f.size.Load() // before looking, as it may grow meanwhile
	for path, opened := range f.opened {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(now, opened) {
			return fmt.Errorf("%s has been deleted, moved or replaced; move it back, or stop tttd and restore a backup", path)
		}
		if path != f.path {
			continue
		}
		if h, err := readHeader(f.database); err != nil || !h.matchesLog(f.stamp) || now.Size() < size && f.size.Load() == size {
			return fmt.Errorf("%s has been cut short or overwritten; stop tttd, run tttd check, and restore a backup if it fails", path)
		}
		if size != mayShrink {
			f.size.CompareAndSwap(size, now.Size())
		}
	}
	return nil
}

// checkWritable returns an error if the disk is stuck, or if the SQLite file is damaged, gone,
// replaced or overwritten.
func (f *fileWatch) checkWritable() error {
	if f != nil && f.stuck.Load() {
		return errStuck
	}
	return f.checkIntact()
}

// beginWrite times a write. If end is not called within writeTimeout, the disk counts as stuck
// until end is called.
func (f *fileWatch) beginWrite() (end func()) {
	if f == nil {
		return func() {}
	}
	reported := make(chan struct{})
	timer := time.AfterFunc(writeTimeout, func() {
		f.stuck.Store(true)
		f.onStuck()
		close(reported)
	})
	return func() {
		if !timer.Stop() {
			<-reported
			f.stuck.Store(false)
		}
	}
}

// noteDamage returns err unchanged. If err shows that the SQLite file is damaged, it first stops
// all writing, as the next start will refuse the file.
func (s *database) noteDamage(err error) error {
	if s.file == nil || !isDamage(err) || s.file.damaged.Swap(true) {
		return err
	}
	s.failing.Store(true)
	s.signalFailedWrite()
	unmarked := os.WriteFile(damageMarkerPath(s.file.path), nil, 0o600)
	s.log.Error("moves are refused from now on", "error", s.file.checkIntact(), "cause", errors.Join(err, unmarked))
	return err
}

// InspectFile reads every page of a SQLite file, to find damage that no query has met yet. Damage
// is logged and stops all writing, and is not returned as an error.
func (s *Store) InspectFile(ctx context.Context) error {
	if s.file == nil {
		return nil
	}
	if err := s.file.checkIntact(); err != nil {
		_ = s.observe(false, err)
		return nil
	}
	// The store's own connections would answer from their caches.
	db, err := openReadOnly(s.file.path)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := s.noteDamage(expectOK(ctx, db, `PRAGMA quick_check(1)`)); !isDamage(err) {
		return err
	}
	return nil
}
