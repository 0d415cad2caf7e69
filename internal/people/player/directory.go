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

// A Directory looks people up by id or by token, and caches them. It is the only source of a
// player's name: everything else holds an id, and asks here. It may be used from many goroutines at
// once. Changes are made through [People], which also keeps the cache current.
type Directory struct {
	rows Rows
	// generatedNames is set while the host allows only generated names.
	generatedNames atomic.Bool
	// approvedNames is set while the host must approve each name before others see it.
	approvedNames atomic.Bool

	mu   sync.Mutex
	kept *simplelru.LRU[string, store.Player]
	// edition rises whenever anything that the directory has said may have become untrue.
	edition atomic.Int64
}

// NewDirectory returns a Directory with an empty cache. [People.Follow] must run for the cache to
// drop the people who change on other servers.
func NewDirectory(rows Rows) *Directory {
	// This fails only for a size below 1.
	kept, _ := simplelru.NewLRU[string, store.Player](cacheSize, nil)
	return &Directory{rows: rows, kept: kept}
}

// Identify returns a token's owner, read from the store and not from the cache. It writes nothing
// to the store. It fails with forbidden for a device that was signed out, or a player who is being
// erased. For a removed player it returns both the caller and [ErrRemoved].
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
	// Cache the row, as the caller's room is about to ask for it.
	d.keep(caller.edition, row)
	return caller, nil
}

// Known returns people by id, from the cache where it can. An id with no row gives a Person who has
// only that id. If ctx belongs to a live feed, the feed is woken when one of these people changes.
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

// DependOn has the live feed that ctx belongs to, if any, woken when one of these players changes.
// It is for code that shows names from a cache of its own, and so does not call [Directory.Known].
func DependOn(ctx context.Context, ids ...string) {
	for _, id := range ids {
		hub.DependOn(ctx, hub.Pattern{Kind: hub.NameChanged, Player: id})
	}
}

// Edition returns a counter that rises whenever any person may have changed. Names that were looked
// up under the present edition are still current.
func (d *Directory) Edition() int64 { return d.edition.Load() }

// keep caches a row that was read when [Directory.Edition] was readIn. It skips the row if that
// counter has risen since, as the row may then be stale.
func (d *Directory) keep(readIn int64, row store.Player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if readIn == d.Edition() {
		d.kept.Add(row.ID, row)
	}
}

// forget drops a person from the cache, and raises the count of changes, [Directory.Edition].
func (d *Directory) forget(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.edition.Add(1)
	d.kept.Remove(id)
}

// HidesGuestsText reports whether the host approves names, or allows only generated names. Nothing
// that a guest has typed is then shown.
func (d *Directory) HidesGuestsText() bool { return d.generatedNames.Load() || d.approvedNames.Load() }

// SetNameRules applies the host's settings: whether only generated names are allowed, and whether
// names need approval.
func (d *Directory) SetNameRules(generated, approved bool) {
	if wasGenerated, wasApproved := d.generatedNames.Swap(generated), d.approvedNames.Swap(approved); wasGenerated != generated || wasApproved != approved {
		d.edition.Add(1)
	}
}

func (d *Directory) personOf(row store.Player) Person {
	return Person{Player: row, generated: d.generatedNames.Load(), approving: d.approvedNames.Load()}
}
