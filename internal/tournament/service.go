package tournament

import (
	"context"
	"errors"
	"sync"

	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

// Rooms is how a tournament reaches its rooms, wherever they run.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// A Service reads and changes tournaments. It may be used from many goroutines, and on many servers, at once.
type Service struct {
	store *store.Store
	rooms Rooms

	mu sync.Mutex
	// known saves decoding a record whose version has not changed. What is in it is never changed.
	known map[string]*record
	// turns keeps this server's changes to one tournament from racing each other to the store.
	turns [16]sync.Mutex
}

const recordsKnown = 256

// NewService returns a service. Its tournaments move on only while a [Director] works.
func NewService(db *store.Store, rooms Rooms) *Service {
	return &Service{store: db, rooms: rooms, known: map[string]*record{}}
}

func (s *Service) load(ctx context.Context, code string) (*record, error) {
	s.mu.Lock()
	known := s.known[code]
	s.mu.Unlock()
	if known == nil {
		known = &record{}
	}
	fresh := &record{}
	version, err := s.store.Tournament(ctx, code, known.version, fresh)
	if err != nil || version == known.version {
		return known, err
	}
	fresh.version = version
	s.remember(fresh)
	return fresh, nil
}

func (s *Service) remember(r *record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.known) >= recordsKnown {
		clear(s.known)
	}
	s.known[r.Code] = r
}

// update applies a change to the newest version, again if another server changes it meanwhile.
func (s *Service) update(ctx context.Context, code string, change func(*record) error) error {
	turn := &s.turns[int(code[0])%len(s.turns)]
	turn.Lock()
	defer turn.Unlock()
	for {
		stored, err := s.load(ctx, code)
		if err != nil {
			return err
		}
		r := stored.clone()
		if err := change(r); err != nil {
			return err
		}
		if err := s.openRooms(ctx, r); err != nil {
			return err
		}
		if saved, err := s.store.SaveTournament(ctx, code, r.version, r.Status, r); err != nil {
			return err
		} else if saved {
			r.version++
			s.remember(r)
			return nil
		}
	}
}

// openRooms comes before the save, so that nobody is sent to a room that is not there. Unused rooms expire.
func (s *Service) openRooms(ctx context.Context, r *record) error {
	matches := r.currentMatches()
	errs := make([]error, len(matches))
	var opening sync.WaitGroup
	for i := range matches {
		if m := &matches[i]; m.Decided == "" && m.Room == "" {
			setup := room.Setup{Options: r.Settings.Options, Tournament: r.Code, Held: []protocol.Player{r.playerAt(*m, 0), r.playerAt(*m, 1)}}
			m.RoomOpen = true
			opening.Go(func() { m.Room, errs[i] = s.rooms.Create(ctx, setup) })
		}
	}
	opening.Wait()
	return errors.Join(errs...)
}

// Get returns a whole tournament.
func (s *Service) Get(ctx context.Context, code string) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	return r.view(0), nil
}

// Live returns a tournament as its websocket sends it: a long round robin would otherwise be megabytes.
func (s *Service) Live(ctx context.Context, code string) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	if r.Settings.Format == protocol.Knockout {
		return r.view(0), nil
	}
	return r.view(r.Round - 1), nil
}

// List returns up to limit tournaments of each status, the last to change first.
func (s *Service) List(ctx context.Context, limit int, statuses ...protocol.TournamentStatus) ([]protocol.TournamentSummary, error) {
	summaries := []protocol.TournamentSummary{}
	for _, status := range statuses {
		heads, err := s.store.Tournaments(ctx, status, limit)
		if err != nil {
			return nil, err
		}
		for _, head := range heads {
			if r, err := s.load(ctx, head.Code); err == nil {
				summaries = append(summaries, r.summary())
			} else if !errors.Is(err, store.ErrNoTournament) {
				return nil, err
			}
		}
	}
	return summaries, nil
}
