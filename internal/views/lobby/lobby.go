// Package lobby helps people find each other: what is on now, who is best, and quick match.
// It works from the store alone, so every server of a cluster shows the same.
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

// Rooms is how the lobby reaches rooms, wherever they run.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// A Lobby may be used from many goroutines at once.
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

// Listed is [Lobby.View] without the boards.
func (l *Lobby) Listed(ctx context.Context) ([]room.Record, []protocol.TournamentSummary, error) {
	rooms, err := l.ListedRooms(ctx)
	if err != nil {
		return nil, nil, err
	}
	tournaments, err := l.ListedTournaments(ctx)
	return rooms, tournaments, err
}

// ListedRooms returns the listed rooms that somebody is in: the host's, and then the newest.
func (l *Lobby) ListedRooms(ctx context.Context) ([]room.Record, error) {
	records, err := l.Store.LobbyRooms(ctx, roomsShown)
	if err != nil {
		return nil, err
	}
	return records, l.People.NameRooms(ctx, records)
}

// ListedTournaments returns the host's and then guests'. Of each, those that are open come before those that are running.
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
	// They come in the order of their last change, which would shuffle them under a finger.
	slices.SortFunc(list, func(a, b protocol.TournamentSummary) int {
		return cmp.Or(HostsFirst(a, b), cmp.Compare(a.Status, b.Status), cmp.Compare(a.Tournament, b.Tournament))
	})
	return list, err
}

// Lists reports whether anybody can find a tournament in a list. If that cannot be read, they cannot.
func (l *Lobby) Lists(ctx context.Context, code string) bool {
	t, err := l.Tournaments.Look(ctx, code)
	if err != nil || !t.Listed {
		return false
	}
	settings, err := host.ReadSettings(ctx, l.Store)
	return err == nil && (t.ByHost || settings.GuestsListTournaments)
}

// PageOfTournaments returns listed ones with a status, the last to change first.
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

// Summaries returns rooms with their boards. It passes over one whose moves cannot be replayed.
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

// Leaderboard is for all time unless within is set.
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

// ListedUnder returns the search for the tournaments that anybody may find.
func ListedUnder(settings host.Settings) store.TournamentSearch {
	return store.TournamentSearch{Limit: tournamentsShown, OnlyListed: true, OnlyHosts: !settings.GuestsListTournaments}
}

// HostsFirst compares two tournaments by who made them.
func HostsFirst(a, b protocol.TournamentSummary) int {
	order := map[bool]int{false: 1}
	return order[a.ByHost] - order[b.ByHost]
}
