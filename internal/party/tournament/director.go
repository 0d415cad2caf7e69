package tournament

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	matchmode "tttd/internal/mode/match"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/outage"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// restAfterFailure is how long a tournament's [director] waits before it sends another command to a
// room that could not be reached.
const restAfterFailure = time.Second

// nextGamesPerSecond limits how fast one tournament begins further games in its matches, so that
// programs which answer at once cannot take the whole server. A game counts once more for each
// movesWorthAGame moves of its opening, as every change to its room replays and stores those moves.
const nextGamesPerSecond, movesWorthAGame = 500, 8

// A director runs one tournament: it calls [makePlan], carries the plan out, and sleeps until an
// event or the plan's next deadline. Orders go out on goroutines of their own, so a room that is
// stuck delays nothing else. [Service.Direct] starts the directors.
type director struct {
	*Service
	code     string
	playTime outage.Reader
	inbox    *hub.Inbox

	// rooms caches the open match rooms, by code. An event about a room drops it from the cache.
	rooms map[string]matchRoom
	// busy has the codes of the rooms to which a command is on its way.
	busy map[string]bool
	// deadlines, the end of each running wait, and lookFor, the players whose presence to check,
	// are carried from each [plan] to the next.
	deadlines deadlines
	lookFor   []string
	// notBefore is the earliest time at which the director plans again.
	notBefore time.Time
	sending   sync.WaitGroup
	nextGames *rate.Limiter

	// mu guards answers, to which the goroutines that send orders add.
	mu      sync.Mutex
	answers []answer
}

// An answer says whether a command from the [director] reached its room.
type answer struct {
	room    string
	reached bool
}

func newDirector(s *Service, code string, playTime outage.Reader) *director {
	return &director{
		Service: s, code: code, playTime: playTime, inbox: hub.NewInbox(), rooms: map[string]matchRoom{}, busy: map[string]bool{},
		nextGames: rate.NewLimiter(nextGamesPerSecond, protocol.MaxEntrants),
	}
}

// errNothingToDirect tells a director to stop, as its tournament neither runs nor has an open room.
var errNothingToDirect = errors.New("nothing to direct")

// planOnce reads the tournament and its rooms, works out what they need with [makePlan], and
// carries that out. It returns how long the director may sleep if no event comes.
func (d *director) planOnce(ctx context.Context, events hub.Events) (time.Duration, error) {
	if wait := time.Until(d.notBefore); wait > 0 {
		hub.Pause(ctx, wait)
		events = append(events, d.inbox.Take()...)
	}
	d.forgetWhatChanged(events)
	present := d.findPresent(ctx)
	done, err := d.lockTournament(ctx, d.code)
	if err != nil {
		return 0, err
	}
	defer done()
	r, err := d.loadEvenIfDeleted(ctx, d.code)
	if errors.Is(err, store.ErrNoTournament) {
		return 0, errNothingToDirect
	}
	if err != nil {
		return 0, err
	}
	if r.Status == store.TournamentDraft {
		return 0, d.startIfLinked(ctx, r)
	}
	open := r.openRooms()
	if len(open) == 0 && r.Status != protocol.TournamentRunning {
		return 0, errNothingToDirect
	}
	if err := d.readRooms(ctx, open); err != nil {
		return 0, err
	}

	now, _ := d.playTime()
	p := makePlan(situation{record: r, rooms: d.rooms, deadlines: d.deadlines, present: present, now: now, date: time.Now()})
	d.deadlines, d.lookFor = p.deadlines, p.lookFor
	d.notBefore = time.Now().Add(r.terms().planEvery)
	for code, order := range p.orders {
		d.busy[code] = true
		d.sending.Go(func() { d.send(ctx, code, order) })
	}
	if p.changed != nil {
		_, err := d.save(ctx, r, p.changed)
		// Plan again at once, whether this version was saved or another server's.
		return 0, err
	}
	if next := p.deadlines.next(now); !next.IsZero() {
		return d.playTime.Until(next), nil
	}
	return hub.Never, nil
}

// findPresent says which of the players that the last plan looked for have a socket open.
func (d *director) findPresent(ctx context.Context) map[string]bool {
	present := map[string]bool{}
	for id, where := range d.presence.WhereAll(ctx, d.lookFor) {
		present[id] = where.Present()
	}
	return present
}

// forgetWhatChanged drops from the cache each room that an event names or that has answered an
// order, so that readRooms reads the room again.
func (d *director) forgetWhatChanged(events hub.Events) {
	if events.Has(hub.Sweep) {
		clear(d.rooms)
	}
	for _, code := range events.Rooms() {
		delete(d.rooms, code)
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	for _, a := range d.answers {
		delete(d.rooms, a.room)
		delete(d.busy, a.room)
		if !a.reached {
			// The room's players may have been shut out too, so their waits start again.
			maps.DeleteFunc(d.deadlines, func(w wait, _ time.Time) bool { return w.room == a.room })
		}
	}
	d.answers = nil
}

// readRooms makes d.rooms hold exactly the open rooms, and reads from the store only the rooms that
// are not cached.
func (d *director) readRooms(ctx context.Context, open []string) error {
	rooms := make(map[string]matchRoom, len(open))
	var unknown []string
	for _, code := range open {
		at, known := d.rooms[code]
		if !known {
			at.lost = true
			unknown = append(unknown, code)
		}
		at.busy = d.busy[code]
		rooms[code] = at
	}
	records, err := d.store.Rooms(ctx, unknown)
	if err != nil {
		return err
	}
	for _, record := range records {
		if _, err := record.Position(); err != nil {
			d.store.ReportUnreadable("room", record.Code, err)
		} else if !record.Closed {
			rooms[record.Code] = matchRoom{Record: record, busy: d.busy[record.Code]}
		}
	}
	d.rooms = rooms
	return nil
}

// send gives a room an order, notes the answer, and wakes the director.
func (d *director) send(ctx context.Context, code string, order room.Order) {
	if order.Kind == matchmode.NextGame {
		// This fails if the context has ended, and the order then fails too.
		_ = d.nextGames.WaitN(ctx, 1+len(order.Opening)/movesWorthAGame)
	}
	err := d.order(ctx, code, order)
	reached := err == nil || protocol.CodeOf(err) == protocol.CodeStale
	if !reached {
		hub.Pause(ctx, restAfterFailure)
	}
	d.mu.Lock()
	d.answers = append(d.answers, answer{code, reached})
	d.mu.Unlock()
	d.inbox.Add(hub.Event{Kind: hub.MatchRoomChanged, Tournament: d.code, Room: code})
}
