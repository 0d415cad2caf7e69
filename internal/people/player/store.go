package player

import (
	"context"
	"time"

	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// Store is what [People] needs of the database. Package store documents the methods.
type Store interface {
	playerStore
	deviceStore
	claimStore
	erasureStore
}

// playerStore finds players, and keeps their chosen pictures and what the host has decided about
// each.
type playerStore interface {
	Player(ctx context.Context, id string) (store.Player, error)
	FindPlayers(ctx context.Context, matches func(store.Player) bool, limit int) (found []store.Player, err error)
	ChangedPlayers(ctx context.Context, after time.Time) ([]string, error)
	RemovedPlayers(ctx context.Context) ([]store.Player, error)
	SetFace(ctx context.Context, id string, face int) error
	Moderate(ctx context.Context, id string, change protocol.PlayerChange, renames bool) error
	PlayersToPropagate(ctx context.Context) ([]string, error)
	MarkPropagated(ctx context.Context, p store.Player) (bool, error)
}

// deviceStore links devices to players.
type deviceStore interface {
	CountDevices(ctx context.Context, player string) (int, error)
	MoveDevice(ctx context.Context, device, from, to string) error
	TransferPicks(ctx context.Context, from, to string) error
	TransferProgress(ctx context.Context, from, to string) error
	SignOutOthers(ctx context.Context, player, kept string) error
	AddLinkCode(ctx context.Context, player, hash string, expires time.Time) error
	TakeLinkCode(ctx context.Context, hash string, now time.Time) (player string, err error)
	SetRecoveryCode(ctx context.Context, player, hash string) error
	RecoveryCodeOwner(ctx context.Context, hash string) (string, error)
}

// claimStore keeps the requests of devices to be taken for earlier guests.
type claimStore interface {
	SetClaim(ctx context.Context, c store.Claim, expires time.Time) error
	Claims(ctx context.Context) ([]store.Claim, error)
	TakeClaim(ctx context.Context, id string) (store.Claim, error)
	DeclineClaim(ctx context.Context, id string) error
	DeleteClaim(ctx context.Context, device string) error
}

// erasureStore finds and replaces everything that refers to a player.
type erasureStore interface {
	HasTraces(ctx context.Context, id string) (bool, error)
	BeginErasing(ctx context.Context, id, standIn string) error
	EveryRoomOf(ctx context.Context, player string) ([]string, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
	ReplaceInDeadRoom(ctx context.Context, record room.Record, id string, standIn protocol.Player) error
	ReplaceInGames(ctx context.Context, id string, standIn protocol.Player) error
	DeleteTraces(ctx context.Context, id string) error
}
