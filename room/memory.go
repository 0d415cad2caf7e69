package room

import (
	"context"
	"sync"
)

// NewMemoryStore returns a [Store] that keeps rooms in a map, and never forgets a room. It keeps no
// history of finished games.
func NewMemoryStore() Store { return &memoryStore{rooms: map[string]Change{}} }

type memoryStore struct {
	mu    sync.Mutex
	rooms map[string]Change
}

func (m *memoryStore) Create(_ context.Context, record Record) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, taken := m.rooms[record.Code]; taken {
		return ErrCodeTaken
	}
	m.rooms[record.Code] = Change{Record: record}
	return nil
}

func (m *memoryStore) Claim(_ context.Context, code string) (Record, int64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored, ok := m.rooms[code]
	if !ok {
		return Record{}, 0, ErrNotFound
	}
	stored.Epoch++
	m.rooms[code] = stored
	return stored.Record, stored.Epoch, nil
}

func (m *memoryStore) Commit(_ context.Context, change Change) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored, ok := m.rooms[change.Record.Code]
	if !ok || stored.Epoch != change.Epoch || stored.Record.Seq != change.Record.Seq-1 {
		return ErrFenced
	}
	m.rooms[change.Record.Code] = change
	return nil
}

func (m *memoryStore) Release(context.Context, string, int64) error { return nil }
