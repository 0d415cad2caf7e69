package lobby

import (
	"context"

	"tttd/internal/mode/quick"
	"tttd/protocol"
	"tttd/room"
)

// A Search is a quick match for which somebody may yet be given an opponent.
type Search struct {
	Room    string           `json:"room"`
	Variant protocol.Variant `json:"variant"`
}

// SearchOf returns nil unless a player has one. Nobody has two.
func (l *Lobby) SearchOf(ctx context.Context, id string) (*Search, error) {
	r, err := l.Store.UnbegunQuickRoom(ctx, id)
	if err != nil || !waitsAlone(r, id) {
		return nil, err
	}
	// Somebody who sits in their room is put back in the queue. One who never came to it, and was passed over, is not.
	waiting, err := l.Store.WaitingFor(ctx, kindOfGame(r.Options))
	if err != nil || waiting.Room != r.Code && r.Awaited.Of(loneSeeker(r)) {
		return nil, err
	}
	return &Search{r.Code, r.Options.Variant}, nil
}

// CancelSearch gives up a player's seat in a quick match that has not begun, unless that is the one to be kept.
func (l *Lobby) CancelSearch(ctx context.Context, id, kept string) error {
	r, err := l.Store.UnbegunQuickRoom(ctx, id)
	if err != nil || r.Code == "" || r.Code == kept {
		return err
	}
	return l.order(ctx, r.Code, room.Order{Kind: quick.StopSeeking, Player: protocol.Player{Player: id}})
}
