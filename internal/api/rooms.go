package api

import (
	"context"
	"math"
	"net/http"
	"strconv"

	"tttd/internal/cluster"
	"tttd/internal/mode"
	"tttd/protocol"
)

func (s *Server) createRoom(w http.ResponseWriter, r *http.Request) error {
	options, err := s.readNewRoom(w, r)
	if err != nil {
		return err
	}
	token, _ := bearerToken(r) // only the host's makes a difference
	setup := mode.Setup(options)
	setup.Featured = s.Host.Is(token)
	code, err := s.Rooms.Create(r.Context(), setup)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, s.invite(r, code))
}

// readNewRoom reads the options of a request that may make a room, and charges its address for one.
func (s *Server) readNewRoom(w http.ResponseWriter, r *http.Request) (protocol.Options, error) {
	body, err := readBody(w, r)
	if err != nil {
		return protocol.Options{}, err
	}
	options, err := protocol.ParseOptions(body)
	if err != nil {
		return options, err
	}
	return options, s.charge(r, newRooms, 1)
}

func (s *Server) invite(r *http.Request, code string) protocol.Invite {
	s.reveal(r, code)
	return protocol.Invite{Room: code, URL: s.link(r, "r/"+code)}
}

func (s *Server) roomState(w http.ResponseWriter, r *http.Request) error {
	return s.withRoom(r, func(code string) error {
		hop, err := s.locate(r, code)
		if err != nil {
			return err
		}
		read := s.Rooms.State
		if hop != nil {
			read = hop.Client.State
		}
		ctx, cancel := context.WithTimeout(r.Context(), 2*cluster.HopWithin)
		defer cancel()
		state, err := read(ctx, code)
		return writeResult(w, state, err)
	})
}

func (s *Server) hint(w http.ResponseWriter, r *http.Request) error {
	return s.withRoom(r, func(code string) error {
		record, err := s.Store.Room(r.Context(), code)
		if err != nil {
			return err
		}
		return s.addresses.inTurn(r.Context(), s.clientAddress(r), hints, func() error {
			hint, err := s.Analyst.Hint(context.WithoutCancel(r.Context()), record) // hanging up must not free the place
			return writeResult(w, hint, err)
		})
	})
}

func (s *Server) listRooms(w http.ResponseWriter, r *http.Request) error {
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	after, err := codeAfter(r)
	if err != nil {
		return err
	}
	records, next, err := s.Store.ListedRooms(r.Context(), after, size)
	if err == nil {
		err = s.People.NameRooms(r.Context(), records)
	}
	return writeResult(w, protocol.RoomList{Rooms: s.Lobby.Summaries(records), Next: next}, err)
}

func (s *Server) roomGames(w http.ResponseWriter, r *http.Request) error {
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	before, err := numberParam(r, "after", math.MaxInt32, math.MaxInt32)
	if err != nil {
		return errBadCursor
	}
	return s.withRoom(r, func(code string) error {
		record, err := s.Store.Room(r.Context(), code)
		if err != nil {
			return err
		}
		games, err := s.Store.GamesOfRoom(r.Context(), code, before, size+1)
		if err != nil {
			return err
		}
		games, next := cutPage(games, size, func(g protocol.Game) string { return strconv.Itoa(g.Game) })
		return writeResult(w, protocol.GameList{Games: games, Next: next}, s.People.NameGames(r.Context(), record, games))
	})
}
