package api

import (
	"math"
	"net/http"
	"strconv"

	"tttd/internal/player"
	"tttd/protocol"
)

func identityOf(who player.Person) protocol.Identity {
	return protocol.Identity{Player: who.ID, Name: who.Own()}
}

func (s *Server) whoAmI(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, identityOf(callerOf(r).Person))
}

func (s *Server) renameMe(w http.ResponseWriter, r *http.Request) error {
	renaming, err := readJSON[protocol.Renaming](w, r, protocol.CodeBadRequest)
	if err == nil {
		err = s.charge(r, playerChanges, 1)
	}
	if err != nil {
		return err
	}
	id := callerOf(r).ID
	name, err := s.People.Rename(r.Context(), id, renaming.Name)
	return writeResult(w, protocol.Identity{Player: id, Name: name}, err)
}

func (s *Server) eraseMe(w http.ResponseWriter, r *http.Request) error {
	if err := s.charge(r, playerChanges, 1); err != nil {
		return err
	}
	return writeDone(w, s.People.Erase(r.Context(), callerOf(r).ID))
}

func (s *Server) myRooms(w http.ResponseWriter, r *http.Request) error {
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	skip, err := numberParam(r, "after", 0, math.MaxInt32-maxPageSize-1)
	if err != nil {
		return errBadCursor
	}
	id := callerOf(r).ID
	records, more, err := s.Lobby.RoomsOf(r.Context(), id, skip, size)
	list := protocol.OwnRoomList{Rooms: s.Lobby.OwnRooms(records, id)}
	if more {
		list.Next = strconv.Itoa(skip + size)
	}
	return writeResult(w, list, err)
}

func (s *Server) myGames(w http.ResponseWriter, r *http.Request) error {
	return s.writeHistory(w, r, callerOf(r).ID, s.Store.EndedGamesOf)
}
