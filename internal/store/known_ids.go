package store

import (
	"context"
	"hash/maphash"
	"sync/atomic"
)

// knownIDs has a bit set for each id that has had a row in players or devices. A stranger's is nearly always clear,
// which spares their join a query, and a tenth or more of its CPU. It is nil on PostgreSQL, where other nodes write too.
type knownIDs struct {
	seed maphash.Seed
	bits [1 << 15]atomic.Uint64
}

func (s *Store) readKnownIDs(ctx context.Context) (*knownIDs, error) {
	ids, err := read(ctx, s, scanValue[string], `SELECT id FROM players UNION ALL SELECT device FROM devices`)
	known := &knownIDs{seed: maphash.MakeSeed()}
	for _, id := range ids {
		known.add(id)
	}
	return known, err
}

// add must come before the row is written.
func (k *knownIDs) add(id string) {
	if k != nil {
		word, bit := k.placeOf(id)
		word.Or(bit)
	}
}

func (k *knownIDs) mayHave(id string) bool {
	if k == nil {
		return true
	}
	word, bit := k.placeOf(id)
	return word.Load()&bit != 0
}

func (k *knownIDs) placeOf(id string) (word *atomic.Uint64, bit uint64) {
	hash := maphash.String(k.seed, id)
	return &k.bits[hash/64%uint64(len(k.bits))], 1 << (hash % 64)
}
