package tournament

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"tttd/internal/people/player"
	"tttd/internal/process/panics"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

const (
	recordCacheSize, viewCacheSize = 512, 16
	orderTimeout                   = 2 * time.Second
)

// ErrUnreadable says that a stored tournament is damaged.
var ErrUnreadable = errors.New("a tournament cannot be read")

var errDeleted = fmt.Errorf("%w: %w",
	&protocol.Error{Code: protocol.CodeNotFound, Reason: "deleted", Message: "this tournament has been deleted"}, store.ErrNoTournament)

// Rooms makes a tournament's rooms and sends them commands ([room.Order]), on whichever server they
// run.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// Records reads tournaments from the store, and caches them. It may be used from many goroutines at
// once. Reading one tournament fails with not_found if there is no such tournament, and with
// [ErrUnreadable] if it is damaged; [IsGone] tests for both. To change a tournament, use a
// [Service].
type Records struct {
	store  Store
	people *player.Directory

	// known has some version of each record that was used lately, so that only what has changed
	// since is read.
	known      *lru.Cache[string, *record]
	firstReads singleflight.Group
	nameCache  *lru.Cache[string, cachedNames]
	// liveViews caches the results of [Records.WithMore], so that all who watch one version of a
	// tournament share them.
	liveViews *lru.Cache[viewKey, protocol.Tournament]
	// careers caches each entrant's [career] in each finished tournament, keyed by the tournament's
	// final table.
	careers *lru.Cache[*table, func() ([]career, error)]
}

// NewRecords returns a Records with empty caches.
func NewRecords(db Store, people *player.Directory) *Records {
	// These fail only for a size below 1.
	known, _ := lru.New[string, *record](recordCacheSize)
	nameCache, _ := lru.New[string, cachedNames](recordCacheSize)
	liveViews, _ := lru.New[viewKey, protocol.Tournament](viewCacheSize)
	careers, _ := lru.New[*table, func() ([]career, error)](viewCacheSize)
	return &Records{careers: careers, store: db, people: people, known: known, nameCache: nameCache, liveViews: liveViews}
}

// A Service changes tournaments, and reads them through its [Records]. It may be used from many
// goroutines, and on many servers, at once. A method that manages a tournament fails with forbidden
// unless its caller is the organiser or the host. [Service.update] shows how a change is saved.
type Service struct {
	*Records
	anyRoom  Rooms
	presence *player.Presence
	log      *slog.Logger
	// locks keeps this server's changes to one tournament from racing each other to the store. A
	// hash of the code picks the lock.
	locks [64]*semaphore.Weighted
}

// NewService returns a Service. Its tournaments move on only while some server runs
// [Service.Direct].
func NewService(records *Records, rooms Rooms, presence *player.Presence, log *slog.Logger) *Service {
	s := &Service{Records: records, anyRoom: rooms, presence: presence, log: log}
	for i := range s.locks {
		s.locks[i] = semaphore.NewWeighted(1)
	}
	return s
}

// load returns the newest version of a tournament. A deleted tournament or a draft is not found.
func (s *Records) load(ctx context.Context, code string) (*record, error) {
	r, err := s.loadEvenIfDeleted(ctx, code)
	if err == nil && r.Status == store.TournamentDeleted {
		return nil, errDeleted
	}
	if err == nil && r.Status == store.TournamentDraft {
		return nil, store.ErrNoTournament
	}
	return r, err
}

func (s *Records) loadEvenIfDeleted(ctx context.Context, code string) (*record, error) {
	known, ok := s.known.Get(code)
	if !ok {
		// After a restart every phone asks at once, so they share the first reading. That reading
		// may have begun before this call, so it still needs catching up.
		shared, err, _ := s.firstReads.Do(code, func() (any, error) { return s.catchUp(context.WithoutCancel(ctx), code, &record{}) })
		if err != nil {
			return nil, err
		}
		known = shared.(*record)
	}
	return s.catchUp(ctx, code, known)
}

// catchUp returns the newest version of a known record, and reads only what has changed since.
func (s *Records) catchUp(ctx context.Context, code string, known *record) (*record, error) {
	r, version := known, known.version
	var damage error
	err := s.store.ReadTournament(ctx, code, known.version, func(part store.TournamentRow) bool {
		if version = part.Version; version > known.version {
			r, damage = r.withChanges(part)
		}
		return damage == nil
	})
	switch {
	case err != nil:
		return nil, err
	case damage != nil:
		s.store.ReportUnreadable("tournament", code, damage)
		return nil, fmt.Errorf("%w: %s: %w", ErrUnreadable, code, damage)
	case version < known.version: // the code has been used again, or the database restored
		return s.catchUp(ctx, code, &record{})
	case r != known:
		s.known.Add(code, r)
	}
	return r, nil
}

func (s *Service) lockTournament(ctx context.Context, code string) (done func(), err error) {
	lock := s.locks[crc32.ChecksumIEEE([]byte(code))%uint32(len(s.locks))]
	return func() { lock.Release(1) }, lock.Acquire(ctx, 1)
}

// update applies a change to a clone of a tournament's newest version, and saves the clone. If
// another server saves first, update calls change again on that server's version.
func (s *Service) update(ctx context.Context, code string, change func(*record) error) error {
	return s.updateFrom(ctx, code, s.load, change)
}

func (s *Service) updateFrom(ctx context.Context, code string, load func(context.Context, string) (*record, error), change func(*record) error) error {
	done, err := s.lockTournament(ctx, code)
	if err != nil {
		return err
	}
	defer done()
	for {
		before, err := load(ctx, code)
		if err != nil {
			return err
		}
		r := before.clone()
		if err := change(r); err != nil {
			return err
		}
		if r.sameAs(before) {
			return nil
		}
		if saved, err := s.save(ctx, before, r); saved || err != nil {
			return err
		}
	}
}

// save stores r, a changed clone of before, as the next version. It reports false if somebody else
// has stored that version first.
func (s *Service) save(ctx context.Context, before, r *record) (bool, error) {
	if err := s.createRooms(ctx, r); err != nil {
		return false, err
	}
	r.version = before.version + 1
	// A finished tournament keeps its time, or a rename would put an old champion on the wall.
	if before.Status != protocol.TournamentFinished || r.Status != before.Status {
		r.changedAt = time.Now().Truncate(time.Millisecond)
	}
	if r.LeftMS != before.LeftMS || r.LeftMS > 0 && r.Paused != before.Paused {
		r.LeftAtMS = time.Now().UnixMilli()
	}
	saved, err := s.store.SaveTournament(ctx, r.rowSince(before))
	if saved {
		s.known.Add(r.Code, r.summedUp())
		s.logProgress(before, r)
	}
	return saved, err
}

func (s *Service) logProgress(before, r *record) {
	news := map[protocol.TournamentStatus]string{
		protocol.TournamentRunning: "has started", protocol.TournamentFinished: "has finished", store.TournamentDeleted: "has been deleted",
	}
	if r.Status != before.Status {
		s.log.Info("a tournament "+news[r.Status], "tournament", r.Code, "format", r.Settings.Format, "by_host", r.ByHost,
			"entrants", len(before.Entrants), "matches", r.matchCount())
	}
}

// createRooms makes a room for each current match that needs one. It runs before the record is
// saved, so that nobody is sent to a room that is not there. If the save fails, the unused rooms
// expire.
func (s *Service) createRooms(ctx context.Context, r *record) error {
	first := r.roundStart(r.Round)
	var creating errgroup.Group
	for i, m := range r.currentMatches() {
		if m.Decided != "" || m.Room != "" {
			continue
		}
		setup := r.roomFor(first + i)
		opened := r.edit(first + i)
		opened.RoomOpen, opened.IsLeadingIn = true, setup.Paused
		opened.ComeByMS = time.Now().Add(r.terms().timeToCome).UnixMilli()
		creating.Go(func() error {
			return panics.Catch(func() (err error) {
				opened.Room, err = s.anyRoom.Create(ctx, setup)
				if err == nil && setup.Held[0].Bot != "" && setup.Held[1].Bot != "" {
					_ = s.order(ctx, opened.Room, wakeUp) // if this fails, a plan does it
				}
				return err
			})
		})
	}
	return creating.Wait()
}

func (s *Service) order(ctx context.Context, code string, order room.Order) error {
	ctx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	err := errors.New("the order was not carried out")
	panics.Log(s.log, "send an order to room "+code, func() { err = s.anyRoom.Order(ctx, code, order) })
	return err
}
