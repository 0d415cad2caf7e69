package store

import (
	"context"
	"errors"
	"strings"
)

// probeBytes is the size of a probe's write. It is more than a batch usually needs, so that a disk
// with only a few free pages does not pass as healthy.
const probeBytes = 256 << 10

// Ready returns nil if the store can be written to. It makes a real write only if writes have been
// failing.
func (s *Store) Ready(ctx context.Context) error {
	if err := s.file.checkWritable(); err != nil {
		return s.observe(false, err)
	}
	if !s.failing.Load() {
		return s.db.PingContext(ctx)
	}
	return s.Probe(ctx)
}

// Probe tests whether the database takes writes, by writing a large value and deleting it.
func (s *Store) Probe(ctx context.Context) error {
	_, err := s.exec(ctx, upsertSetting, "probe", strings.Repeat(".", probeBytes))
	if err == nil {
		_, err = s.exec(ctx, `DELETE FROM settings WHERE name = 'probe'`)
	}
	return err
}

// FailedWrites returns a channel that receives after a write has failed, or has taken over a
// second.
func (s *Store) FailedWrites() <-chan struct{} { return s.failedWrites }

func (s *database) signalFailedWrite() {
	select {
	case s.failedWrites <- struct{}{}:
	default:
	}
}

// observe takes the outcome of a write, and returns err unchanged. It tracks whether writes are
// working, and logs only when they stop or start. A statement that changed nothing has not touched
// the disk, so its success does not count as a recovery.
func (s *database) observe(changed bool, err error) error {
	switch {
	case errors.Is(err, context.Canceled):
	case isDamage(err):
		return s.noteDamage(err)
	case err != nil:
		s.signalFailedWrite()
		if !s.failing.Swap(true) {
			s.log.Error("cannot store changes; moves are refused until this clears", "error", err)
		}
	case changed && s.failing.Load() && s.file.checkWritable() == nil && s.failing.Swap(false):
		s.log.Info("storing changes again")
	}
	return err
}

// ReportUnreadable logs that a record is damaged, once and not at every reading. what is the kind
// of record, such as "room", and key is its code or id.
func (s *database) ReportUnreadable(what, key string, err error) {
	if reported, _ := s.unreadable.ContainsOrAdd(what+" "+key, struct{}{}); !reported {
		s.log.Error("a stored "+what+" cannot be read, and is passed over", what, key, "error", err)
	}
}
