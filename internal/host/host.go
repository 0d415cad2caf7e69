// Package host has the powers of whoever holds the host token.
package host

import (
	"context"
	"crypto/subtle"
	"slices"
	"sync"

	"tttd/internal/hub"
	"tttd/internal/player"
	"tttd/internal/store"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

const roomsShown, tournamentsShown, finishedShown = 200, 100, 3

// Rooms is how the host reaches rooms: by an order on any server, and by a review on this one.
type Rooms interface {
	ReviewAll(context.Context)
	Order(ctx context.Context, code string, order room.Order) error
}

// A Host may be used from many goroutines at once, after a first [Host.Refresh].
type Host struct {
	Token       string
	Store       *store.Store
	People      *player.People
	Tournaments *tournament.Service
	Rooms       Rooms
	Hub         *hub.Hub
	Chat        *ChatSwitch

	// refreshing keeps an older reading from replacing a newer one, and guards known.
	refreshing sync.Mutex
	known      Settings
}

// Is reports whether a token is the host's.
func (h *Host) Is(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(h.Token)) == 1
}

// A View is what the host can act on.
type View struct {
	Settings
	Rooms []room.Record
	// Tournaments has the unfinished ones, and Finished the last few others.
	Tournaments, Finished []protocol.TournamentSummary
	Removed               []protocol.Player
}

// View is as current as the store.
func (h *Host) View(ctx context.Context) (View, error) {
	settings, err := ReadSettings(ctx, h.Store)
	if err != nil {
		return View{}, err
	}
	rooms, err := h.Store.RoomsInUse(ctx, roomsShown)
	if err != nil {
		return View{}, err
	}
	rooms = slices.DeleteFunc(rooms, func(r room.Record) bool { return r.Closed })
	if err := h.People.NameRooms(ctx, rooms); err != nil {
		return View{}, err
	}
	view := View{Settings: settings, Rooms: rooms}
	if view.Removed, err = h.People.Removed(ctx); err != nil {
		return View{}, err
	}
	if view.Wall != "" && tournament.IsGone(h.Tournaments.Find(ctx, view.Wall)) {
		view.Wall = ""
	}
	unfinished, err := h.Tournaments.Unfinished(ctx, store.TournamentSearch{Limit: tournamentsShown})
	if err != nil {
		return View{}, err
	}
	finished, _, err := h.Tournaments.List(ctx, store.TournamentSearch{Status: protocol.TournamentFinished, Limit: finishedShown})
	view.Tournaments, view.Finished = tournament.Summaries(unfinished), tournament.Summaries(finished)
	return view, err
}

// CloseRoom ends a room for good. A tournament's match then starts afresh in another.
func (h *Host) CloseRoom(ctx context.Context, code string) error {
	return h.Rooms.Order(ctx, code, room.Order{Kind: room.OrderClose})
}
