// Package host has the powers of whoever holds the host token.
package host

import (
	"context"
	"crypto/subtle"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/internal/lobby"
	"tttd/internal/store"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

const roomsShown, roomsSearched, roomsToldAtOnce, tournamentsSearched = 200, 100_000, 16, 100

// A Host may be used from many goroutines at once, after a first [Host.Refresh].
type Host struct {
	Token       string
	Store       *store.Store
	Rooms       tournament.Rooms
	Tournaments *tournament.Service
	// Spread is how long the other nodes of a cluster take to read a decision.
	Spread time.Duration

	// decided is asked at every join, so it is kept in memory.
	decided atomic.Pointer[decisions]
	// refreshing keeps an older reading from replacing a newer one.
	refreshing sync.Mutex
}

type decisions struct {
	chatOff bool
	players map[string]store.Moderation
}

// Is reports whether a token is the host's.
func (h *Host) Is(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(h.Token)) == 1
}

// ChatAllowed reports whether people may chat.
func (h *Host) ChatAllowed() bool { return !h.decided.Load().chatOff }

// Refresh reads what the host has decided, perhaps at another server.
func (h *Host) Refresh(ctx context.Context) error {
	h.refreshing.Lock()
	defer h.refreshing.Unlock()
	chat, err := h.Store.Setting(ctx, "chat")
	if err != nil {
		return err
	}
	moderations, err := h.Store.Moderations(ctx)
	if err != nil {
		return err
	}
	decided := &decisions{chatOff: chat == "off", players: map[string]store.Moderation{}}
	for _, m := range moderations {
		decided.players[m.Player] = m
	}
	h.decided.Store(decided)
	return nil
}

// Apply stores the settings that are set.
func (h *Host) Apply(ctx context.Context, settings protocol.HostSettings) error {
	if settings.Chat == nil {
		return nil
	}
	if err := h.Store.SetSetting(ctx, "chat", map[bool]string{true: "on", false: "off"}[*settings.Chat]); err != nil {
		return err
	}
	if err := h.publish(ctx); err != nil {
		return err
	}
	return h.tellRooms(ctx, room.Order{Kind: room.OrderWelcome})
}

// publish returns once every server acts on what has been stored.
func (h *Host) publish(ctx context.Context) error {
	err := h.Refresh(ctx)
	time.Sleep(h.Spread)
	return err
}

// View returns what the host can act on.
func (h *Host) View(ctx context.Context) (view protocol.HostView, err error) {
	records, err := h.Store.RoomsInUse(ctx, false, roomsShown)
	if err != nil {
		return view, err
	}
	if view.Rooms, err = lobby.Summaries(slices.DeleteFunc(records, func(r room.Record) bool { return r.Closed })); err != nil {
		return view, err
	}
	if view.Tournaments, err = h.unfinishedTournaments(ctx); err != nil {
		return view, err
	}
	view.Chat, view.Removed = h.ChatAllowed(), []protocol.Player{}
	for _, m := range h.decided.Load().players {
		if m.Removed {
			view.Removed = append(view.Removed, protocol.Player{Player: m.Player, Name: m.Name})
		}
	}
	slices.SortFunc(view.Removed, func(a, b protocol.Player) int { return strings.Compare(a.Player, b.Player) })
	return view, nil
}

func (h *Host) unfinishedTournaments(ctx context.Context) ([]protocol.TournamentSummary, error) {
	return h.Tournaments.List(ctx, tournamentsSearched, protocol.TournamentRunning, protocol.TournamentOpen)
}

// CloseRoom ends a room for good. A tournament's match then starts afresh in another.
func (h *Host) CloseRoom(ctx context.Context, code string) error {
	return h.Rooms.Order(ctx, code, room.Order{Kind: room.OrderClose})
}

// ChangePlayer renames or removes a player everywhere: now where they are, and elsewhere when they come.
func (h *Host) ChangePlayer(ctx context.Context, player string, change protocol.PlayerChange) error {
	order := room.Order{Player: protocol.Player{Player: player}}
	if change.Name != nil && *change.Name != "" {
		name, err := protocol.CleanName(*change.Name)
		if err != nil {
			return err
		}
		change.Name, order.Kind, order.Player.Name = &name, room.OrderRename, name
	}
	if change.Removed != nil && *change.Removed {
		order.Kind = room.OrderRemove
	}
	if err := h.Store.Moderate(ctx, player, change); err != nil {
		return err
	}
	if err := h.publish(ctx); err != nil || order.Kind == "" {
		return err
	}
	return errors.Join(h.tellTournaments(ctx, order), h.tellRooms(ctx, order))
}

func (h *Host) tellTournaments(ctx context.Context, order room.Order) error {
	tournaments, err := h.unfinishedTournaments(ctx)
	asHost, who := tournament.Caller{Host: true}, order.Player
	for _, t := range tournaments {
		var failure error
		if order.Kind == room.OrderRemove {
			failure = h.Tournaments.Withdraw(ctx, t.Tournament, asHost, who.Player)
		} else {
			failure = h.Tournaments.Rename(ctx, t.Tournament, asHost, who.Player, who.Name)
		}
		err = errors.Join(err, ifUnavailable(failure))
	}
	return err
}

// tellRooms tells every room in use, as the store does not know who is watching.
func (h *Host) tellRooms(ctx context.Context, order room.Order) error {
	records, err := h.Store.RoomsInUse(ctx, false, roomsSearched)
	var telling errgroup.Group
	telling.SetLimit(roomsToldAtOnce)
	for _, record := range records {
		telling.Go(func() error { return ifUnavailable(h.Rooms.Order(ctx, record.Code, order)) })
	}
	return errors.Join(err, telling.Wait())
}

// ifUnavailable drops refusals that only say that the player is not there.
func ifUnavailable(err error) error {
	if protocol.CodeOf(err) == protocol.CodeUnavailable {
		return err
	}
	return nil
}

// Admit returns the name that the host has given a player, if any. It fails with forbidden for one who was removed.
func (h *Host) Admit(player string) (name string, err error) {
	decided := h.decided.Load().players[player]
	if decided.Removed {
		return "", protocol.Errorf(protocol.CodeForbidden, "the host has removed you")
	}
	return decided.Name, nil
}
