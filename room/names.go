package room

// A record holds people's ids and not their names. This file looks the names up for frames, and
// keeps them current when a player is renamed, removed or erased.

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"tttd/protocol"
)

// namesKept is how many names a room caches before it forgets the unused ones. It is well above
// what one room shows at a time.
const namesKept = 250

// A Name is how a player is shown, and whether they have been removed or erased.
type Name struct {
	// Text is the name itself, or "" if the player has none.
	Text string
	protocol.Appearance
	// Removed is set if the host has barred the player, and Erased if their data is deleted.
	Removed, Erased bool
}

// Names stores players' names for a [Registry]. Its methods run on rooms' goroutines, and must not
// call the registry. After changing a name from outside a room, call [Registry.Review].
type Names interface {
	// Of returns a player's name. partOf is the room's [Record.Roster]: the code of a tournament in
	// which the player may go by another name, or "".
	Of(partOf, player string) (Name, error)
	// Keep stores the name under which somebody takes a seat, or to which they rename themselves.
	Keep(player, name string) error
}

// namesInMemory is the default [Names], which keeps them in a map.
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

// WithNames returns copies of two seats' players with their names and pictures filled in. If the
// two names look alike, the player whose seat was taken last gets a number after their name.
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

// A shownName is a name that the room has put in a frame, and so must keep up to date.
type shownName struct {
	Name
	// inState is set if the name is in the state frame, and not only on chat lines.
	inState bool
}

// Named returns a player with their name and face, for a mode to put in the state frame. The room
// then broadcasts the state again whenever that name changes.
func (r *Room) Named(player string) protocol.Player {
	name := r.nameInState(player)
	return protocol.Player{Player: player, Name: cmp.Or(name.Text, protocol.FriendlyName(player)), Appearance: name.Appearance}
}

// nameInState returns a player's name from the room's cache. It notes that the state frame shows
// the name, so that a rename broadcasts the state again.
func (r *Room) nameInState(player string) Name {
	name := r.trackName(player)
	r.names[player] = shownName{name, true}
	return name
}

// trackName returns a player's name from the room's cache. The first call looks the name up, and
// subscribes the room to its changes.
func (r *Room) trackName(player string) Name {
	shown, tracked := r.names[player]
	if !tracked {
		r.registry.subscribeToName(player, r)
		shown.Name = r.lookUp(player)
		r.names[player] = shown
	}
	return shown.Name
}

// lookUp reads a player's name, bypassing the room's cache. If the store is down it gives no name,
// and schedules a reload, which looks again.
func (r *Room) lookUp(player string) Name {
	name, err := r.registry.config.Names.Of(r.state.Roster(), player)
	if err != nil {
		_ = r.reloadAfter(err)
	}
	return name
}

// nameSeats caches the seated players, with their display names, in namedSeats. That is not done
// for each frame, because checking whether two names look alike costs as much as a move.
func (r *Room) nameSeats() {
	r.namedSeats = r.state.WithNames(r.state.Seats, r.nameInState)
}

// SeatNames returns the names of the seated players, leaving out the player whose id is except.
func (r *Room) SeatNames(except string) (names []string) {
	for _, mark := range marks {
		if who := r.namedSeats.Of(mark); who != nil && who.Player != except {
			names = append(names, who.Name)
		}
	}
	return names
}

// Review has each room that shows a player read their name again, and act on a rename, a removal or
// an erasure. It waits until those rooms have done so, or the context ends.
func (g *Registry) Review(ctx context.Context, player string) {
	g.mu.Lock()
	showing := slices.Clone(g.shownIn[player])
	g.mu.Unlock()
	runInRooms(ctx, showing, func(r *Room) { r.review(player) })
}

// ReviewAll has every room in memory read its players' names again, as [Registry.Review] does for
// one player. It also tells the sessions if the answer of [Config.ChatAllowed] has changed.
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

// review reads a player's name again if the room has it cached, and tells the sessions if it has
// changed. If the player has just been removed or erased, it carries out [OrderRemove] or
// [OrderErase].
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

// forgetUnusedNames bounds the name cache of a long-lived room. It keeps the names of seated
// players and recent speakers, and then builds a frame to look up any others that the mode shows.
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
