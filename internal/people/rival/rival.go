// Package rival lists a player's rivals, who are the people with whom the player has finished a
// game. It gives their wins, draws and losses against each rival, and runs challenges between
// rivals.
package rival

import (
	"context"

	"tttd/internal/people/player"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

var errNoRival = protocol.Errorf(protocol.CodeNotFound, "you have finished no game with that player")

// Rooms makes the rooms of challenges and asks them for changes, on whichever server they run.
type Rooms interface {
	Create(context.Context, room.Setup) (code string, err error)
	Order(ctx context.Context, code string, order room.Order) error
}

// An Agenda knows a player's unfinished games.
type Agenda interface {
	// GameWith returns the room of an unfinished game against a rival, or "". isCalling is set if
	// that game waits for the player.
	GameWith(rival string) (code string, status protocol.Status, isCalling bool)
}

// Rivals lists, hides and challenges a player's rivals. It may be used from many goroutines at
// once.
type Rivals struct {
	Store  Store
	People *player.Directory
	Rooms  Rooms
}

// A Page says which of a player's rivals to list.
type Page struct {
	// Hidden lists the rivals whom the player has hidden, in place of the other rivals.
	Hidden bool
	// Before is a game's id. Only rivals whose last game came before that game are listed.
	Before string
	Size   int
}

// List returns a page of a player's rivals, the most recent opponent first. agenda gives that
// player's unfinished games.
func (s *Rivals) List(ctx context.Context, id string, agenda Agenda, page Page) (list protocol.RivalList, err error) {
	rivalries, err := s.Store.Rivalries(ctx, id, page.Hidden, page.Before, page.Size+1)
	if err != nil {
		return list, err
	}
	if len(rivalries) > page.Size {
		rivalries, list.Next = rivalries[:page.Size], rivalries[page.Size-1].LastGame
	}
	list.Rivals, err = s.show(ctx, agenda, rivalries)
	return list, err
}

// One returns one of a player's rivals. It fails with not_found if the two have finished no game,
// or if the rival has been removed or erased.
func (s *Rivals) One(ctx context.Context, id string, agenda Agenda, rival string) (protocol.Rival, error) {
	rivalry, err := s.find(ctx, id, rival)
	if err != nil {
		return protocol.Rival{}, err
	}
	shown, err := s.show(ctx, agenda, []store.Rivalry{rivalry})
	if err != nil {
		return protocol.Rival{}, err
	}
	if len(shown) == 0 {
		return protocol.Rival{}, errNoRival
	}
	return shown[0], nil
}

func (s *Rivals) find(ctx context.Context, id, rival string) (store.Rivalry, error) {
	rivalry, err := s.Store.Rivalry(ctx, id, rival)
	if err == nil && rivalry.Player == "" {
		return rivalry, errNoRival
	}
	return rivalry, err
}

// show returns rivalries as the API shows them, without rivals who have been removed or erased.
func (s *Rivals) show(ctx context.Context, agenda Agenda, rivalries []store.Rivalry) ([]protocol.Rival, error) {
	shown := []protocol.Rival{}
	for _, r := range rivalries {
		who, err := s.People.Find(ctx, r.Rival)
		if err != nil {
			return nil, err
		}
		if who.Appearance().Gone != "" {
			continue
		}
		devices, err := s.Store.CountDevices(ctx, r.Rival)
		if err != nil {
			return nil, err
		}
		rival := protocol.Rival{
			Player: r.Rival, Name: who.Shown(), Appearance: who.Appearance(), Wins: r.Wins, Draws: r.Draws, Losses: r.Losses,
			Hidden: r.Hidden, Unreachable: devices == 0,
		}
		rival.Room, rival.Status, rival.YourTurn = agenda.GameWith(r.Rival)
		shown = append(shown, rival)
	}
	return shown, nil
}
