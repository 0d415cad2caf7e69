package room

// A record has only ids. Names are put in when a frame is made.

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"tttd/protocol"
)

// namesKept is well above what one room shows at a time.
const namesKept = 250

// A Name is how a player is shown, and how they stand with the server.
type Name struct {
	// Text is "" if they have none.
	Text string
	protocol.Appearance
	Removed, Erased bool
}

// Names is where names live. Its methods run on rooms' goroutines, and must not call the registry.
// After a change that no room has made, call [Registry.Review].
type Names interface {
	// Of is given a room's [Record.Roster], in which a player may go by another name.
	Of(partOf, player string) (Name, error)
	// Keep stores the name under which somebody takes a seat, or to which they rename themselves.
	Keep(player, name string) error
}

// namesInMemory is for a registry that is used alone.
type namesInMemory struct{ byPlayer sync.Map }

func (n *namesInMemory) Of(_, player string) (Name, error) {
	stored, _ := n.byPlayer.Load(player)
	text, _ := stored.(string)
	return Name{Text: text}, nil
}

func (n *namesInMemory) Keep(player, name string) error {
	n.byPlayer.Store(player, name)
	return nil
}

// WithNames returns two players of a room under their names. If those are alike, the seat that was taken last gets a number.
func (r Record) WithNames(seats protocol.Sides[*protocol.Player], nameOf func(player string) Name) (named protocol.Sides[*protocol.Player]) {
	for _, mark := range marks {
		if who := seats.Of(mark); who != nil {
			shown, name := *who, nameOf(who.Player)
			if shown.Name = cmp.Or(name.Text, who.Name, protocol.FriendlyName(who.Player)); !who.IsServers() {
				shown.Appearance = name.Appearance
			}
			named = named.With(mark, &shown)
		}
	}
	if later, earlier := named.Of(r.LastTaken), named.Of(r.LastTaken.Other()); later != nil && earlier != nil && later.Player != earlier.Player {
		later.Name = protocol.DistinctName(later.Name, earlier.Name)
	}
	return named
}

// A shownName is one that the room has told somebody, and so must keep up to date.
type shownName struct {
	Name
	// inState is not set for somebody who has only spoken.
	inState bool
}

// Named returns a player to put in the state frame, which is sent again when their name changes.
func (r *Room) Named(player string) protocol.Player {
	name := r.nameInState(player)
	return protocol.Player{Player: player, Name: cmp.Or(name.Text, protocol.FriendlyName(player)), Appearance: name.Appearance}
}

func (r *Room) nameInState(player string) Name {
	name := r.trackName(player)
	r.names[player] = shownName{name, true}
	return name
}

// follow looks a name up once, and from then on hears of its changes.
func (r *Room) trackName(player string) Name {
	shown, tracked := r.names[player]
	if !tracked {
		r.registry.subscribeToName(player, r)
		shown.Name = r.lookUp(player)
		r.names[player] = shown
	}
	return shown.Name
}

// lookUp gives no name while the store is down. The reload that follows looks again.
func (r *Room) lookUp(player string) Name {
	name, err := r.registry.config.Names.Of(r.state.Roster(), player)
	if err != nil {
		_ = r.reloadAfter(err)
	}
	return name
}

// nameSeats is kept apart from making a frame, as comparing two names costs as much as a move.
func (r *Room) nameSeats() {
	r.namedSeats = r.state.WithNames(r.state.Seats, r.nameInState)
}

// SeatNames returns the names on the seats, but for one player's.
func (r *Room) SeatNames(except string) (names []string) {
	for _, mark := range marks {
		if who := r.namedSeats.Of(mark); who != nil && who.Player != except {
			names = append(names, who.Name)
		}
	}
	return names
}

// Review has the rooms that show a player look at them again. It waits for them until the context ends.
func (g *Registry) Review(ctx context.Context, player string) {
	g.mu.Lock()
	showing := slices.Clone(g.shownIn[player])
	g.mu.Unlock()
	runInRooms(ctx, showing, func(r *Room) { r.review(player) })
}

// ReviewAll is [Registry.Review] for every player, and also for [Config.ChatAllowed].
func (g *Registry) ReviewAll(ctx context.Context) { runInRooms(ctx, g.inMemory(), (*Room).reviewAll) }

func (r *Room) reviewAll() {
	for _, player := range slices.Collect(maps.Keys(r.names)) {
		r.review(player)
	}
	for _, s := range r.Sessions() {
		if s.sentChatAllowed != r.registry.config.ChatAllowed() {
			r.Welcome(s)
		}
	}
}

func (r *Room) review(player string) {
	before, tracked := r.names[player]
	now, err := r.registry.config.Names.Of(r.state.Roster(), player)
	if err != nil {
		_ = r.reloadAfter(err)
	}
	if err != nil || !tracked || now == before.Name {
		return
	}
	r.names[player] = shownName{now, before.inState}
	r.nameSeats()
	switch {
	case now.Erased && !before.Erased:
		r.broadcastSpeaker(player, true)
		r.recentChat = slices.DeleteFunc(r.recentChat, saidBy(player))
		err = r.obey(Order{Kind: OrderErase, Player: protocol.Player{Player: player}})
	case now.Removed && !before.Removed:
		err = r.obey(Order{Kind: OrderRemove, Player: protocol.Player{Player: player}})
	}
	if err != nil {
		r.names[player] = before // so that the review after the reload tries again
	}
	r.broadcastSpeaker(player, now.Removed)
	if before.inState {
		r.broadcast()
	}
}

// forgetUnusedNames bounds what a long-lived room remembers. The next frame looks up those that it needs.
func (r *Room) forgetUnusedNames() {
	if len(r.names) < namesKept {
		return
	}
	for player := range r.names {
		if len(r.state.MarksOf(player)) == 0 && !slices.ContainsFunc(r.recentChat, saidBy(player)) {
			delete(r.names, player)
			r.registry.unsubscribeFromName(player, r)
		}
	}
	r.frame()
}

func (g *Registry) subscribeToName(player string, r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.shownIn[player] = append(g.shownIn[player], r)
}

func (g *Registry) unsubscribeFromName(player string, r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.shownIn[player] = slices.DeleteFunc(g.shownIn[player], func(other *Room) bool { return other == r })
	if len(g.shownIn[player]) == 0 {
		delete(g.shownIn, player)
	}
}
