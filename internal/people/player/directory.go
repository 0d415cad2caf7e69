package player

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

const cacheSize = 20_000

// Rows is what a directory needs of the store.
type Rows interface {
	Players(ctx context.Context, ids []string) ([]store.Player, error)
	OwnerOf(ctx context.Context, device string) (store.Player, error)
}

// A Directory says who somebody is. It is the only home of a name: everything else holds an id, and asks here.
type Directory struct {
	rows Rows
	// generatedNames is set while the host allows no others.
	generatedNames atomic.Bool
	// approvedNames is set while the host wants to see each first.
	approvedNames atomic.Bool

	mu   sync.Mutex
	kept *simplelru.LRU[string, store.Player]
	// edition rises whenever anything that the directory has said may have become untrue.
	edition atomic.Int64
}

// NewDirectory returns one whose cache is cleared by [People.Follow].
func NewDirectory(rows Rows) *Directory {
	kept, _ := simplelru.NewLRU[string, store.Player](cacheSize, nil) // it fails only for a size below 1
	return &Directory{rows: rows, kept: kept}
}

// Identify returns a token's owner as stored just now, and stores nothing. With [ErrRemoved] it returns them too.
func (d *Directory) Identify(ctx context.Context, token string) (Caller, error) {
	device, err := protocol.PlayerID(token)
	if err != nil {
		return Caller{}, err
	}
	return d.ownerOf(ctx, device)
}

func (d *Directory) ownerOf(ctx context.Context, device string) (Caller, error) {
	caller := Caller{Device: device, edition: d.Edition()}
	row, err := d.rows.OwnerOf(ctx, device)
	caller.Person = d.personOf(row)
	switch {
	case errors.Is(err, store.ErrSignedOut):
		return Caller{}, errSignedOut
	case err != nil:
		return Caller{}, err
	case caller.StandIn != "":
		return Caller{}, errErased
	case caller.Removed:
		return caller, ErrRemoved
	}
	d.keep(caller.edition, row) // their room is about to ask
	return caller, nil
}

// Known returns people by id, from the cache where it can. A feed that asks is woken when one of them changes.
func (d *Directory) Known(ctx context.Context, ids ...string) (map[string]Person, error) {
	DependOn(ctx, ids...)
	known, edition := make(map[string]Person, len(ids)), d.Edition()
	missing := map[string]store.Player{}
	d.mu.Lock()
	for _, id := range ids {
		row, kept := d.kept.Get(id)
		if known[id] = d.personOf(row); !kept {
			missing[id] = store.Player{ID: id}
		}
	}
	d.mu.Unlock()

	rows, err := d.rows.Players(ctx, slices.Collect(maps.Keys(missing)))
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		missing[row.ID] = row
	}
	for id, row := range missing {
		known[id] = d.personOf(row)
		d.keep(edition, row)
	}
	return known, nil
}

// Find is [Directory.Known] for one person.
func (d *Directory) Find(ctx context.Context, id string) (Person, error) {
	known, err := d.Known(ctx, id)
	return known[id], err
}

// DependOn is for somebody who shows names that they have kept from the present [Directory.Edition].
func DependOn(ctx context.Context, ids ...string) {
	for _, id := range ids {
		hub.DependOn(ctx, hub.Pattern{Kind: hub.NameChanged, Player: id})
	}
}

// Edition differs whenever anybody may have changed.
func (d *Directory) Edition() int64 { return d.edition.Load() }

// keep passes over a row that may have changed while it was being read.
func (d *Directory) keep(readIn int64, row store.Player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if readIn == d.Edition() {
		d.kept.Add(row.ID, row)
	}
}

func (d *Directory) forget(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.edition.Add(1)
	d.kept.Remove(id)
}

// HidesGuestsText reports whether the host approves names, or allows only generated ones. Nothing that a guest has typed is then shown.
func (d *Directory) HidesGuestsText() bool { return d.generatedNames.Load() || d.approvedNames.Load() }

// SetNameRules follows the host's settings.
func (d *Directory) SetNameRules(generated, approved bool) {
	if wasGenerated, wasApproved := d.generatedNames.Swap(generated), d.approvedNames.Swap(approved); wasGenerated != generated || wasApproved != approved {
		d.edition.Add(1)
	}
}

func (d *Directory) personOf(row store.Player) Person {
	return Person{Player: row, generated: d.generatedNames.Load(), approving: d.approvedNames.Load()}
}
