package player

import (
	"context"

	"github.com/google/uuid"

	"tttd/protocol"
	"tttd/room"
)

// Erase blanks a person's name, takes their id out of every record, and drops their ratings and
// codes. Their opponents keep the games, against a stand-in: a new id that belongs to nobody.
// Afterwards the person's token is that of a newcomer. If Erase fails partway,
// [People.SpreadChanges] finishes the work.
func (people *People) Erase(ctx context.Context, id string) error {
	ctx = context.WithoutCancel(ctx)
	if known, err := people.Store.HasTraces(ctx, id); !known {
		return err
	}
	if err := people.Store.BeginErasing(ctx, id, uuid.NewString()); err != nil {
		return err
	}
	return people.spread(ctx, id, true)
}

// replaceEverywhere puts an erased person's anonymous stand-in id in their place in all rooms and
// games, and deletes their other traces. The rooms come first, as erasing somebody from a room may
// end a game.
func (people *People) replaceEverywhere(ctx context.Context, who Person) error {
	codes, err := people.Store.EveryRoomOf(ctx, who.ID)
	if err != nil {
		return err
	}
	if err := forEach(codes, func(code string) error { return people.replaceInRoom(ctx, code, who) }); err != nil {
		return err
	}
	if err := people.Store.ReplaceInGames(ctx, who.ID, protocol.Player{Player: who.StandIn}); err != nil {
		return err
	}
	return people.Store.DeleteTraces(ctx, who.ID)
}

func (people *People) replaceInRoom(ctx context.Context, code string, who Person) error {
	records, err := people.Store.Rooms(ctx, []string{code})
	if err != nil || len(records) == 0 {
		return err
	}
	if _, err := records[0].Position(); err != nil || records[0].Closed {
		return people.Store.ReplaceInDeadRoom(ctx, records[0], who.ID, protocol.Player{Player: who.StandIn})
	}
	ctx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	return people.Rooms.Order(ctx, code, room.Order{Kind: room.OrderErase, Player: protocol.Player{Player: who.ID}, StandIn: who.StandIn})
}
