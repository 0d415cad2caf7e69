package roomtest

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tttd/protocol"
	"tttd/room"
)

// A playTime is a clock for [room.Config.PlayTime] that a test can stop, as an outage does. It
// shows the current time, minus all the time for which it was stopped.
type playTime struct {
	mu        sync.Mutex
	lost      time.Duration
	stoppedAt time.Time
}

func (p *playTime) now() (time.Time, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stoppedAt.IsZero() {
		return time.Now().Add(-p.lost), false
	}
	return p.stoppedAt.Add(-p.lost), true
}

// Stop holds the clock still until resume is called.
func (p *playTime) Stop() (resume func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stoppedAt = time.Now()
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.lost += time.Since(p.stoppedAt)
		p.stoppedAt = time.Time{}
	}
}

// A Fault is a way in which a [FaultyStore] fails.
type Fault int

const (
	NoFault Fault = iota
	// StoreDown makes every claim and commit fail.
	StoreDown
	// AnswerLost makes every commit go through, but report failure.
	AnswerLost
	// StorePanics makes the next commit panic.
	StorePanics
)

// A FaultyStore is a room store that fails when the test says so, and records the games that end.
type FaultyStore struct {
	room.Store
	mu    sync.Mutex
	Fault Fault
	ended []protocol.Game
}

var errDisk = errors.New("disk full")

// Set chooses how the store fails from here on.
func (s *FaultyStore) Set(f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Fault = f
}

// EndedGames returns the ended games that have been committed, oldest first.
func (s *FaultyStore) EndedGames() []protocol.Game {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.ended)
}

func (s *FaultyStore) Claim(ctx context.Context, code string) (room.Record, int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Fault == StoreDown {
		return room.Record{}, 0, errDisk
	}
	return s.Store.Claim(ctx, code)
}

func (s *FaultyStore) Commit(ctx context.Context, change room.Change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch s.Fault {
	case StoreDown:
		return errDisk
	case StorePanics:
		s.Fault = NoFault
		panic("a bug")
	}
	if err := s.Store.Commit(ctx, change); err != nil {
		return err
	}
	if change.Ended != nil {
		s.ended = append(s.ended, *change.Ended)
	}
	if s.Fault == AnswerLost {
		return errDisk
	}
	return nil
}
