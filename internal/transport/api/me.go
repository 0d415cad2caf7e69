package api

import (
	"errors"
	"math"
	"strconv"

	"tttd/internal/people/player"
	"tttd/internal/transport/limit"
	"tttd/internal/views/call"
	"tttd/protocol"
)

// This file has the routes under /api/v1/me that are about the caller and their devices.

func identityOf(who player.Person) protocol.Identity {
	return protocol.Identity{Player: who.ID, Name: who.Own(), Appearance: who.OwnAppearance()}
}

func (s *Server) whoAmI(r *request) (any, error) { return identityOf(r.caller.Person), nil }

func (s *Server) changeMe(r *request, change protocol.SelfChange) (_ any, err error) {
	if change.Face < 0 || change.Face > protocol.Faces {
		return nil, protocol.Errorf(protocol.CodeBadRequest, `"face" must be from 1 to %d`, protocol.Faces)
	}
	if change.Name != "" || change.Face == 0 {
		_, err = s.People.Rename(r.ctx, r.caller.ID, change.Name)
	}
	if err == nil && change.Face != 0 {
		err = s.People.ChooseFace(r.ctx, r.caller.ID, change.Face)
	}
	if err != nil {
		return nil, err
	}
	who, err := s.People.Find(r.ctx, r.caller.ID)
	return identityOf(who), err
}

func (s *Server) eraseMe(r *request) (any, error) { return nil, s.People.Erase(r.ctx, r.caller.ID) }

func (s *Server) myRooms(r *request, agenda call.Agenda) (any, error) {
	size, skip := r.pageSize(), r.number("after", 0, math.MaxInt32-maxPageSize-1)
	records, more, err := s.Lobby.RoomsOf(r.ctx, r.caller.ID, agenda, skip, size)
	list := protocol.OwnRoomList{Rooms: s.Lobby.OwnRooms(records, r.caller.ID)}
	if more {
		list.Next = strconv.Itoa(skip + size)
	}
	return list, err
}

func (s *Server) myGames(r *request) (any, error) {
	return s.history(r, r.caller.ID, s.Store.EndedGamesOf)
}

func (s *Server) linkMe(r *request) (any, error) { return s.linkTo(r, r.caller.ID) }

// linkTo makes a code with which another device can become a player, as text, a link and a QR code.
func (s *Server) linkTo(r *request, id string) (any, error) {
	code, err := s.People.NewLinkCode(r.ctx, id)
	if err != nil {
		return nil, err
	}
	// The code is in the fragment, which browsers never send. So it is in no proxy's log, and a
	// messenger's preview does not use it up.
	link := s.link(r, "me#"+code)
	picture, err := qrAsDataURL(link)
	return protocol.DeviceCode{Code: code, URL: link, QR: picture}, err
}

func (s *Server) newRecoveryCode(r *request) (any, error) {
	code, err := s.People.NewRecoveryCode(r.ctx, r.caller.ID)
	return protocol.DeviceCode{Code: code}, err
}

// adopt makes the caller's device the player whom a code is for. It charges for a wrong code first
// and refunds a right one, so that many guesses at once cannot pass the limit.
func (s *Server) adopt(r *request, typed protocol.DeviceCode) (any, error) {
	if err := s.addresses.Spend(r.address, limit.WrongCodes, 1); err != nil {
		return nil, err
	}
	who, err := s.People.Adopt(r.ctx, r.caller, typed.Code)
	if !errors.Is(err, player.ErrWrongCode) {
		s.addresses.Adjust(r.address, limit.WrongCodes, 1)
	}
	return identityOf(who), err
}

func (s *Server) signOutOthers(r *request) (any, error) {
	return nil, s.People.SignOutOthers(r.ctx, r.caller)
}
