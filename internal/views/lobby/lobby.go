// Package lobby helps people find each other. It lists the public rooms and tournaments, a player's
// own rooms and the leaderboard, and pairs strangers by quick match. It keeps no state outside the
// store, so every server of a cluster shows the same.
package lobby

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/host"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/people/rating"
	"tttd/internal/storage/store"
	"tttd/internal/views/call"
	"tttd/protocol"
	"tttd/room"
)

const roomsShown, tournamentsShown = 40, 10

// Rooms creates rooms and sends them orders (changes that the server itself asks for), on whichever
// server they run.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// A Lobby reads the lists of rooms and tournaments, and runs quick match (see [Lobby.QuickMatch]).
// Set every field before use. It is safe for concurrent use.
type Lobby struct {
	Store       Store
	Rooms       Rooms
	Tournaments *tournament.Service
	Evenings    *evening.Service
	People      *player.People
	Calls       *call.Calls
}

// View returns what can be joined or watched now.
func (l *Lobby) View(ctx context.Context) (protocol.Lobby, error) {
	rooms, tournaments, err := l.Listed(ctx)
	return protocol.Lobby{Type: protocol.FrameLobby, Rooms: l.Summaries(rooms), Tournaments: tournaments}, err
}

// Listed returns the rooms and tournaments of [Lobby.View], without replaying the rooms' boards.
func (l *Lobby) Listed(ctx context.Context) ([]room.Record, []protocol.TournamentSummary, error) {
	rooms, err := l.ListedRooms(ctx)
	if err != nil {
		return nil, nil, err
	}
	tournaments, err := l.ListedTournaments(ctx)
	return rooms, tournaments, err
}

// ListedRooms returns the listed rooms that are in use, with their players' names: the host's
// featured rooms first, and then the newest.
func (l *Lobby) ListedRooms(ctx context.Context) ([]room.Record, error) {
	records, err := l.Store.LobbyRooms(ctx, roomsShown)
	if err != nil {
		return nil, err
	}
	return records, l.People.NameRooms(ctx, records)
}

// ListedTournaments returns the unfinished public tournaments: the host's first, and then guests'.
// Within each group, open tournaments come before running ones.
func (l *Lobby) ListedTournaments(ctx context.Context) ([]protocol.TournamentSummary, error) {
	settings, err := host.ReadSettings(ctx, l.Store)
	if err != nil {
		return nil, err
	}
	unfinished, err := l.Tournaments.Unfinished(ctx, ListedUnder(settings))
	if err != nil {
		return nil, err
	}
	err = l.Evenings.AnnotateList(ctx, unfinished)
	list := tournament.Summaries(unfinished)
	// The store orders tournaments by their last change, which would shuffle the list as somebody
	// is about to tap it.
	slices.SortFunc(list, func(a, b protocol.TournamentSummary) int {
		return cmp.Or(HostsFirst(a, b), cmp.Compare(a.Status, b.Status), cmp.Compare(a.Tournament, b.Tournament))
	})
	return list, err
}

// Lists reports whether a tournament appears in the public lists. It reports false if the store
// cannot be read.
func (l *Lobby) Lists(ctx context.Context, code string) bool {
	t, err := l.Tournaments.Look(ctx, code)
	if err != nil || !t.Listed {
		return false
	}
	settings, err := host.ReadSettings(ctx, l.Store)
	return err == nil && (t.ByHost || settings.GuestsListTournaments)
}

// PageOfTournaments returns a page of the public tournaments with a status, most recently changed
// first. after is the previous page's Next, or "" for the first page.
func (l *Lobby) PageOfTournaments(ctx context.Context, status protocol.TournamentStatus, after string, size int) (protocol.TournamentList, error) {
	page := protocol.TournamentList{Tournaments: []protocol.ListedTournament{}}
	settings, err := host.ReadSettings(ctx, l.Store)
	if err != nil {
		return page, err
	}
	search := ListedUnder(settings)
	search.Status, search.After, search.Limit = status, after, size
	list, last, err := l.Tournaments.List(ctx, search)
	if err == nil {
		err = l.Evenings.AnnotateList(ctx, list)
	}
	for _, t := range list {
		page.Tournaments = append(page.Tournaments, t.ListedTournament)
	}
	if err != nil || last == "" {
		return page, err
	}
	search.After, search.Limit = last, 1
	if _, more, err := l.Tournaments.List(ctx, search); more != "" || err != nil {
		page.Next = last
	}
	return page, nil
}

// Summaries returns each room's summary, with its board. A room whose moves cannot be replayed is
// logged and left out.
func (l *Lobby) Summaries(records []room.Record) []protocol.RoomSummary {
	summaries := make([]protocol.RoomSummary, 0, len(records))
	for _, record := range records {
		summary, err := record.Summary()
		if err != nil {
			l.Store.ReportUnreadable("room", record.Code, err)
			continue
		}
		summary.Tournament, summary.Rotation = record.PartOf, record.Options.Rotation
		summaries = append(summaries, summary)
	}
	return summaries
}

// Leaderboard returns a variant's best players, with their names. If within is positive, players
// are ranked by their results in that recent period, and otherwise by rating.
func (l *Lobby) Leaderboard(ctx context.Context, variant protocol.Variant, within time.Duration, limit int) (board protocol.Leaderboard, err error) {
	if within > 0 {
		board, err = rating.Recent(ctx, l.Store, variant, within, limit)
	} else {
		board, err = rating.Leaderboard(ctx, l.Store, variant, limit)
	}
	if err != nil {
		return board, err
	}
	return board, l.People.NameRatings(ctx, board.Players)
}

// ListedUnder returns the search for the tournaments that are public under the host's settings.
func ListedUnder(settings host.Settings) store.TournamentSearch {
	return store.TournamentSearch{Limit: tournamentsShown, OnlyListed: true, OnlyHosts: !settings.GuestsListTournaments}
}

// HostsFirst is a comparison that sorts the host's tournaments before guests' tournaments.
func HostsFirst(a, b protocol.TournamentSummary) int {
	order := map[bool]int{false: 1}
	return order[a.ByHost] - order[b.ByHost]
}
