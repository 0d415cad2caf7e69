package tournament

import (
	"context"
	"errors"
	"sync"
	"time"

	"tttd/internal/storage/hub"
	"tttd/internal/storage/outage"
	"tttd/internal/storage/store"
)

// Direct runs a director for each tournament in progress, until the context ends. Two servers that
// do so at once do no harm.
func (s *Service) Direct(ctx context.Context, events *hub.Hub, playTime outage.Reader) {
	all := &directors{service: s, hub: events, playTime: playTime, byCode: map[string]*director{}}
	defer all.running.Wait()
	events.Follow(ctx, "find the running tournaments", hub.All(hub.TournamentChanged, hub.MatchRoomChanged, hub.MatchRoomMoved), all.passOn)
}

// directors starts a [director] for each tournament in progress, and passes each event on to the
// director of its tournament.
type directors struct {
	service  *Service
	hub      *hub.Hub
	playTime outage.Reader
	running  sync.WaitGroup
	// swept has the tournaments in progress, as the store listed them at the last [hub.Sweep], the
	// event that says anything may have changed.
	swept map[store.Progress]bool

	mu     sync.Mutex
	byCode map[string]*director
}

func (all *directors) passOn(ctx context.Context, events hub.Events) (time.Duration, error) {
	for _, event := range events {
		if event.Kind != hub.Sweep {
			all.tell(ctx, event)
		}
	}
	if !events.Has(hub.Sweep) {
		return hub.Never, nil
	}
	// A sweep costs one query however many tournaments there are, and wakes only the tournaments
	// that have changed since the last sweep.
	found, err := all.service.store.TournamentsInProgress(ctx)
	swept := make(map[store.Progress]bool, len(found))
	for _, progress := range found {
		swept[progress] = true
		if !all.swept[progress] {
			all.tell(ctx, hub.Event{Kind: hub.Sweep, Tournament: progress.Tournament})
		}
	}
	all.swept = swept
	return hub.Never, err
}

// tell gives an event to its tournament's director, or starts a director if there is none.
func (all *directors) tell(ctx context.Context, event hub.Event) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if d := all.byCode[event.Tournament]; d != nil {
		d.inbox.Add(event)
	} else if event.Room == "" { // a visit to the room of an old match starts nothing
		d = newDirector(all.service, event.Tournament, all.playTime)
		all.byCode[d.code] = d
		all.running.Go(func() { all.run(ctx, d) })
	}
}

func (all *directors) run(ctx context.Context, d *director) {
	defer d.sending.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	all.hub.Serve(ctx, "run tournament "+d.code, d.inbox, func(ctx context.Context, events hub.Events) (time.Duration, error) {
		again, err := d.planOnce(ctx, events)
		if !errors.Is(err, errNothingToDirect) {
			return again, err
		}
		if all.dismiss(d) {
			stop()
		}
		return hub.Never, nil
	})
}

// dismiss forgets a director that has nothing to do. It keeps the director, and reports false, if
// an event has come since the director last looked.
func (all *directors) dismiss(d *director) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if !d.inbox.Empty() {
		return false
	}
	delete(all.byCode, d.code)
	return true
}
