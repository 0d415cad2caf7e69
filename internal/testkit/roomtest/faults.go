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

// A playTime is the real time, less that for which it was stopped.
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

type Fault int

const (
	NoFault Fault = iota
	StoreDown
	AnswerLost // the commit goes through, and reports failure
	StorePanics
)

type FaultyStore struct {
	room.Store
	mu    sync.Mutex
	Fault Fault
	ended []protocol.Game
}

var errDisk = errors.New("disk full")

func (s *FaultyStore) Set(f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Fault = f
}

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
