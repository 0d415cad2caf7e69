package store

import (
	"context"
	"errors"
	"strings"
)

// probeBytes is more than a batch usually needs, so that a disk with a few free pages is not called healthy.
const probeBytes = 256 << 10

// Ready returns nil if the store can be written to.
func (s *Store) Ready(ctx context.Context) error {
	if !s.failing.Load() {
		return s.db.PingContext(ctx)
	}
	if err := s.SetSetting(ctx, "probe", strings.Repeat(".", probeBytes)); err != nil {
		return err
	}
	_, err := s.exec(ctx, `DELETE FROM settings WHERE name = 'probe'`)
	return err
}

// observe keeps track of whether writes work, and logs only when that changes.
// A statement that changed nothing has not touched the disk, so it proves nothing.
func (s *Store) observe(changed bool, err error) error {
	switch {
	case errors.Is(err, context.Canceled):
	case err != nil && !s.failing.Swap(true):
		s.log.Error("cannot store changes; moves are refused until this clears", "error", err)
	case err == nil && changed && s.failing.Load() && s.failing.Swap(false):
		s.log.Info("storing changes again")
	}
	return err
}
