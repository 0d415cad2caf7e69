// Package rival has the people whom a player has played: their record together, and challenges between them.
package rival

import (
	"cmp"
	"context"
	"slices"

	"tttd/internal/mode/challenge"
	"tttd/internal/player"
	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

// roomsSearched is how many of a player's latest rooms are searched for a game with a rival, so that the cost does not grow.
const roomsSearched = 20

var errNoRival = protocol.Errorf(protocol.CodeNotFound, "you have finished no game with that player")

// Rooms is how challenges reach their rooms, wherever they run.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// Rivals may be used from many goroutines at once.
type Rivals struct {
	Store  *store.Store
	People *player.Directory
	Rooms  Rooms
}

// List returns a page of a player's, whose last games have ids below before.
func (s *Rivals) List(ctx context.Context, id, before string, size int) (list protocol.RivalList, err error) {
	rivalries, err := s.Store.Rivalries(ctx, id, before, size+1)
	if len(rivalries) > size {
		rivalries, list.Next = rivalries[:size], rivalries[size-1].LastGame
	}
	shown, showErr := s.show(ctx, id, rivalries)
	list.Rivals = shown
	return list, cmp.Or(err, showErr)
}

// One fails with not_found unless the two have finished a game.
func (s *Rivals) One(ctx context.Context, id, rival string) (protocol.Rival, error) {
	rivalry, err := s.Store.Rivalry(ctx, id, rival)
	if rivalry.Player == "" {
		return protocol.Rival{}, cmp.Or(err, errNoRival)
	}
	shown, err := s.show(ctx, id, []store.Rivalry{rivalry})
	if len(shown) == 0 {
		return protocol.Rival{}, cmp.Or(err, errNoRival)
	}
	return shown[0], err
}

// show leaves out whoever has been removed or erased.
func (s *Rivals) show(ctx context.Context, id string, rivalries []store.Rivalry) ([]protocol.Rival, error) {
	shown := []protocol.Rival{}
	if len(rivalries) == 0 {
		return shown, nil
	}
	codes, codesErr := s.Store.SeatsOf(ctx, id, roomsSearched, "")
	rooms, err := s.Store.Rooms(ctx, codes)
	for _, r := range rivalries {
		who, findErr := s.People.Find(ctx, r.Rival)
		if err = cmp.Or(err, findErr); who.Appearance().Gone != "" {
			continue
		}
		rival := protocol.Rival{Player: r.Rival, Name: who.Shown(), Appearance: who.Appearance(), Wins: r.Wins, Draws: r.Draws, Losses: r.Losses}
		for _, together := range rooms {
			if together.Game.Result != nil || len(together.MarksOf(r.Rival)) == 0 || rival.YourTurn {
				continue
			}
			yourTurn := slices.Contains(together.MarksOf(id), together.Turn()) || challenge.Of(together, id) != ""
			if rival.Room == "" || yourTurn {
				rival.Room, rival.Status, rival.YourTurn = together.Code, together.Status(), yourTurn
			}
		}
		shown = append(shown, rival)
	}
	return shown, cmp.Or(codesErr, err)
}
