package rival

import (
	"cmp"
	"context"
	"errors"

	"tttd/internal/mode/challenge"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

var (
	// errNotAvailable is the same for a stranger and for a hidden rival, so that nobody learns that
	// they have been hidden.
	errNotAvailable error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "no_rival", Message: "you cannot challenge that player"}
	errUnanswered   error = &protocol.Error{Code: protocol.CodeConflict, Reason: "unanswered", Message: "a challenge between you has not been answered yet"}
)

// Challenge makes a room in which the player from challenges the player to, and returns its code.
// It fails with forbidden unless the two are rivals, and the challenged player still has a device
// and has not hidden the challenger. It fails with conflict while a challenge between the two is
// open.
func (s *Rivals) Challenge(ctx context.Context, from, to string, options protocol.Options) (string, error) {
	if options.Opponent != protocol.OpponentHuman || options.ModeOption() != "" {
		return "", protocol.Errorf(protocol.CodeBadOptions, `"invite" is for a plain room of two people, with no %q`, cmp.Or(options.ModeOption(), "opponent"))
	}
	if err := s.checkAvailable(ctx, from, to); err != nil {
		return "", err
	}
	pair, open, err := s.challengeBetween(ctx, from, to)
	if err != nil {
		return "", err
	}
	if open {
		return "", errUnanswered
	}
	code, err := s.Rooms.Create(ctx, challenge.Setup(options, from, to))
	if err != nil {
		return "", err
	}
	isFirst, err := s.Store.SetChallenge(ctx, pair, code)
	if err != nil {
		return "", err
	}
	if !isFirst {
		if err := s.Rooms.Order(ctx, code, room.Order{Kind: room.OrderClose}); err != nil {
			return "", err
		}
		return "", errUnanswered
	}
	// Nobody hears of a room until it is loaded. Challenging somebody also stops hiding them.
	if err := s.Rooms.Order(ctx, code, room.Order{Kind: room.OrderWake}); err != nil {
		return "", err
	}
	return code, s.Store.SetHidden(ctx, from, to, false)
}

func (s *Rivals) checkAvailable(ctx context.Context, from, to string) error {
	rivalry, err := s.Store.Rivalry(ctx, to, from)
	if err != nil {
		return err
	}
	who, err := s.People.Find(ctx, to)
	if err != nil {
		return err
	}
	devices, err := s.Store.CountDevices(ctx, to)
	if err != nil {
		return err
	}
	if rivalry.Player == "" || rivalry.Hidden || who.Appearance().Gone != "" || devices == 0 {
		return errNotAvailable
	}
	return nil
}

// challengeBetween returns the row that holds two players' latest challenge, and whether that
// challenge is open. Each player has a row for the other, but challenges in both directions are
// kept on the row of the lower id, so that two challenges at once cannot both stand.
func (s *Rivals) challengeBetween(ctx context.Context, a, b string) (pair store.Rivalry, isOpen bool, err error) {
	pair, err = s.Store.Rivalry(ctx, min(a, b), max(a, b))
	if pair.Challenge == "" {
		return pair, false, err
	}
	record, err := s.Store.Room(ctx, pair.Challenge)
	if errors.Is(err, room.ErrNotFound) {
		return pair, false, nil
	}
	return pair, challenge.IsOpen(record), err
}

// CallOff declines a rival's challenge, or takes back the player's own, if one is open.
func (s *Rivals) CallOff(ctx context.Context, id, rival string) error {
	pair, open, err := s.challengeBetween(ctx, id, rival)
	if !open {
		return err
	}
	return s.Rooms.Order(ctx, pair.Challenge, room.Order{Kind: challenge.CallOff, Player: protocol.Player{Player: id}})
}

// Hide takes a rival off a player's list, and refuses their challenges from now on.
func (s *Rivals) Hide(ctx context.Context, id, rival string) error {
	if _, err := s.find(ctx, id, rival); err != nil {
		return err
	}
	if err := s.Store.SetHidden(ctx, id, rival, true); err != nil {
		return err
	}
	return s.CallOff(ctx, id, rival)
}

// Unhide undoes [Rivals.Hide]. It fails with not_found unless the two have finished a game.
func (s *Rivals) Unhide(ctx context.Context, id, rival string) error {
	if _, err := s.find(ctx, id, rival); err != nil {
		return err
	}
	return s.Store.SetHidden(ctx, id, rival, false)
}
