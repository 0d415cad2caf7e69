package tournament

import (
	"context"

	"tttd/internal/people/rating"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// Store is what tournaments need of the database. Package store documents the methods.
type Store interface {
	CreateTournament(ctx context.Context, row store.TournamentRow) (bool, error)
	SaveTournament(ctx context.Context, row store.TournamentRow) (bool, error)
	ReadTournament(ctx context.Context, code string, since int64, take func(store.TournamentRow) (more bool)) error
	Matches(ctx context.Context, code string, from, limit int) ([]store.MatchRow, error)
	TournamentHeads(ctx context.Context, search store.TournamentSearch) ([]store.TournamentRow, error)
	TournamentsInProgress(ctx context.Context) ([]store.Progress, error)
	TournamentsOf(ctx context.Context, player string, statuses ...protocol.TournamentStatus) ([]string, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
	GamesOfRoom(ctx context.Context, code string, before, limit int) ([]protocol.Game, error)
	DeleteRooms(ctx context.Context, codes []string) error
	DeleteBotOnlyRooms(ctx context.Context, codes []string) error
	DeletePlayers(ctx context.Context, ids []string) error
	DeletePicks(ctx context.Context, tournament string) error
	ReportUnreadable(what, key string, err error)
	rating.Reader
}
