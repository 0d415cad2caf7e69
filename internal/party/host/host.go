// Package host has what the host, who holds the server's host token, can see and decide: the
// server's settings, an overview of its rooms and tournaments, and the remote that runs an evening.
package host

import (
	"context"
	"crypto/subtle"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"tttd/internal/party/evening"
	"tttd/internal/party/season"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

const roomsShown, tournamentsShown, finishedShown = 200, 100, 3

// Rooms is how the host reaches rooms. Order sends a command to a room on any server. ReviewAll has
// every room on this server check its players' names and the chat setting again.
type Rooms interface {
	ReviewAll(context.Context)
	Order(ctx context.Context, code string, order room.Order) error
}

// A Host reads and changes what the server's host controls. Its callers check the token, with
// [Host.Is]. It may be used from many goroutines at once, after a first [Host.Refresh].
type Host struct {
	Token       string
	Store       Store
	People      *player.People
	Tournaments *tournament.Service
	Evenings    *evening.Service
	Seasons     *season.Seasons
	Rooms       Rooms
	Hub         *hub.Hub
	Chat        *ChatSwitch

	// refreshing keeps an older reading of the settings from replacing a newer reading, and guards
	// known, the settings that were applied last.
	refreshing sync.Mutex
	known      Settings
	// address is known.address, for pages to read while a refresh waits for the store.
	address atomic.Pointer[string]
}

// Is reports whether a token is the host's.
func (h *Host) Is(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(h.Token)) == 1
}

// A View is the host's overview of the server: the settings, the rooms in use, the tournaments and
// the removed players.
type View struct {
	Settings
	Rooms []room.Record
	// Tournaments has the unfinished tournaments, and Finished the last few that have finished.
	Tournaments, Finished []protocol.TournamentSummary
	Removed               []protocol.Player
}

// View reads the host's overview from the store.
func (h *Host) View(ctx context.Context) (View, error) {
	settings, err := ReadSettings(ctx, h.Store)
	if err != nil {
		return View{}, err
	}
	if settings.Wall != "" && tournament.IsGone(h.Tournaments.Find(ctx, settings.Wall)) {
		settings.Wall = ""
	}
	rooms, err := h.Store.RoomsInUse(ctx, roomsShown)
	if err != nil {
		return View{}, err
	}
	rooms = slices.DeleteFunc(rooms, func(r room.Record) bool { return r.Closed })
	removed, err := h.People.Removed(ctx)
	if err != nil {
		return View{}, err
	}
	unfinished, err := h.Tournaments.Unfinished(ctx, store.TournamentSearch{Limit: tournamentsShown})
	if err != nil {
		return View{}, err
	}
	finished, _, err := h.Tournaments.List(ctx, store.TournamentSearch{Status: protocol.TournamentFinished, Limit: finishedShown})
	if err != nil {
		return View{}, err
	}
	if err := errors.Join(h.Evenings.AnnotateList(ctx, unfinished), h.Evenings.AnnotateList(ctx, finished)); err != nil {
		return View{}, err
	}
	view := View{settings, rooms, tournament.Summaries(unfinished), tournament.Summaries(finished), removed}
	return view, h.People.NameRooms(ctx, rooms)
}

// SearchPlayers is [player.People.Search], with how often each of them has come to an evening.
func (h *Host) SearchPlayers(ctx context.Context, typed string) ([]protocol.KnownPlayer, error) {
	found, err := h.People.Search(ctx, typed)
	for i := 0; i < len(found) && err == nil; i++ {
		found[i].Visits, err = h.Seasons.VisitsOf(ctx, found[i].Player)
	}
	return found, err
}
