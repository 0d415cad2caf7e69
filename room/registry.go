package room

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"tttd/protocol"
)

const defaultMaxSpectators = 5000

// Config sets up a [Registry]. Every field is optional.
type Config struct {
	// Store keeps the rooms. The default is [NewMemoryStore].
	Store Store
	// MaxSpectators is the most spectators that one room admits. The default is 5,000.
	MaxSpectators int
	// SpectatorPace is the shortest time between the states that spectators get, after a burst of
	// ten. It keeps one restless player from costing a frame for every spectator at every tap. By
	// default spectators get every state.
	SpectatorPace time.Duration
	// ChatAllowed reports whether chat is on, and is called at every join and line of chat. By
	// default chat is on.
	ChatAllowed func() bool
	// PlayTime returns the time by which game clocks and absences run. That time never goes back,
	// and may stand still while nobody can move; call [Registry.ShowClocks] when it stops or
	// starts. The default is the real time.
	PlayTime func() (now time.Time, stopped bool)
	// Names keeps people's names. The default keeps them in memory.
	Names  Names
	Logger *slog.Logger

	// The remaining fields enable features. [Registry.Create] refuses a room that needs a feature
	// whose field is not set.

	// NewMode returns a new [Mode] for one room, given the name in [Record.Mode], which may be "".
	// Without NewMode, every room is [Plain].
	NewMode func(name string, r *Room) Mode
	// Book has the positions from which games with [protocol.OpeningBalanced] begin.
	Book Book
	// HasBots promises that the caller makes the built-in bots' moves, with [Registry.Act]. A room
	// only gives the bots their seats.
	HasBots bool
}

// A Registry is the way in to all rooms. It finds a room by its code, and loads the room from the
// [Store] if it is not in memory. Start with [Registry.Create] and [Registry.Join].
//
// Its methods may be called from any goroutine. A refusal is a [*protocol.Error].
type Registry struct {
	config Config

	mu    sync.Mutex
	rooms map[string]*Room
	// shownIn has, for each player id, the rooms that show that player's name.
	shownIn map[string][]*Room
	closed  bool
}

// NewRegistry returns a registry, which must be closed after use.
func NewRegistry(config Config) *Registry {
	config.MaxSpectators = cmp.Or(config.MaxSpectators, defaultMaxSpectators)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	if config.Store == nil {
		config.Store = NewMemoryStore()
	}
	if config.ChatAllowed == nil {
		config.ChatAllowed = func() bool { return true }
	}
	if config.PlayTime == nil {
		config.PlayTime = func() (time.Time, bool) { return time.Now(), false }
	}
	if config.Names == nil {
		config.Names = &namesInMemory{}
	}
	return &Registry{config: config, rooms: map[string]*Room{}, shownIn: map[string][]*Room{}}
}

// Join admits a guest to a room, in a seat if one is free or theirs, and otherwise as a spectator.
// The guest's peer gets a welcome and the state before Join returns. The context bounds only the
// wait for the room's goroutine.
//
// Join fails with [ErrNotFound], with bad_token, bad_name or too_long for a bad [Guest], with full
// if the room can take no more spectators, and with unavailable.
func (g *Registry) Join(ctx context.Context, code string, guest Guest) (*Session, error) {
	session, err := newSession(guest)
	if err == nil {
		err = g.call(ctx, code, func(r *Room) error { return r.admit(session) })
	}
	if err != nil {
		return nil, err
	}
	return session, nil
}

// Load brings a room into memory, where it stays while a clock or a deadline runs. It fails with
// [ErrNotFound] if the room does not exist or is closed.
func (g *Registry) Load(ctx context.Context, code string) error {
	return g.call(ctx, code, func(*Room) error { return nil })
}

// State returns a room's current state frame, or fails with [ErrNotFound]. The frame's slices and
// pointers are shared, and must not be changed.
func (g *Registry) State(ctx context.Context, code string) (frame protocol.State, err error) {
	err = g.call(ctx, code, func(r *Room) error {
		if err := r.catchUp(r.Now()); err != nil {
			return err
		}
		frame = *r.frame()
		return nil
	})
	return frame, err
}

// Act applies a command for a player who has no connection, such as a built-in bot. It returns once
// the change is stored, or with the command's refusal.
func (g *Registry) Act(ctx context.Context, code, player string, command protocol.Command) error {
	return g.call(ctx, code, func(r *Room) error {
		return r.Change(func(d *Draft) error {
			d.actor = player
			d.Unseen = d.stillUnseen()
			return r.decide(d, &Session{Player: player, Marks: d.MarksOf(player)}, command)
		})
	})
}

// Len returns the number of rooms in memory.
func (g *Registry) Len() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.rooms)
}

// Close stops every room for good, and waits until all have stopped. Each room finishes what it is
// doing, and closes its peers with [protocol.CloseRestart].
func (g *Registry) Close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.Unload()
}

// Unload stops the rooms in memory as [Registry.Close] does, but they load again on the next visit.
func (g *Registry) Unload() {
	var stopping sync.WaitGroup
	for _, r := range g.inMemory() {
		stopping.Go(func() {
			r.post(context.Background(), r.stop)
			<-r.done
		})
	}
	stopping.Wait()
}

// ShowClocks sends the state again in each room in which a clock or a countdown runs. Call it when
// [Config.PlayTime] has stopped or started. It does not wait for the rooms.
func (g *Registry) ShowClocks() {
	for _, r := range g.inMemory() {
		go r.post(context.Background(), func() {
			if r.state.ClockRuns() || !r.waitEnds.IsZero() {
				r.broadcast()
			}
			r.mode.Committed()
		})
	}
}

func (g *Registry) inMemory() []*Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Values(g.rooms))
}

// runInRooms runs a task on the goroutine of each room, and waits until all have done it or the
// context ends. A room that is stuck still runs the task later.
func runInRooms(ctx context.Context, rooms []*Room, task func(*Room)) {
	done := make(chan struct{}, len(rooms))
	for _, r := range rooms {
		go func() {
			r.post(context.Background(), func() { task(r) })
			// The room takes this empty task only when the real task is over.
			r.post(context.Background(), func() {})
			done <- struct{}{}
		}()
	}
	for range rooms {
		select {
		case <-done:
		case <-ctx.Done():
			return
		}
	}
}

// call runs a task on a room's goroutine and waits for it.
func (g *Registry) call(ctx context.Context, code string, task func(*Room) error) error {
	for ctx.Err() == nil {
		r := g.find(code)
		if r == nil {
			return protocol.Errorf(protocol.CodeUnavailable, "the server is stopping")
		}
		result := make(chan error, 1)
		taken := r.post(ctx, func() {
			err := errUnavailable
			defer func() { result <- err }() // even if the room panics
			err = task(r)
		})
		if taken {
			return <-result
		}
		if ctx.Err() == nil && r.loadErr != nil {
			return r.loadErr
		}
		// The room was just leaving memory, so load it again.
	}
	return ctx.Err()
}

// find returns the room with a code, and starts its goroutine if it is not in memory. It returns
// nil once the registry is closed.
func (g *Registry) find(code string) *Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return nil
	}
	r := g.rooms[code]
	if r == nil {
		r = &Room{registry: g, code: code, inbox: make(chan func()), done: make(chan struct{}), names: map[string]shownName{}}
		g.rooms[code] = r
		go r.run()
	}
	return r
}

func (g *Registry) forget(r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.rooms, r.code)
}
