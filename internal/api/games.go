package api

import (
	"context"
	"net/http"
	"slices"

	"tttd/internal/contract"
	"tttd/internal/hub"
	"tttd/protocol"
	"tttd/room"
)

func (s *Server) findGame(r *http.Request) (protocol.Game, error) {
	id, err := pathID(r, "game_id")
	if err != nil {
		return protocol.Game{}, err
	}
	return s.Store.Game(r.Context(), id)
}

func (s *Server) findNamedGame(r *http.Request) (protocol.Game, error) {
	game, err := s.findGame(r)
	if err != nil {
		return protocol.Game{}, err
	}
	for _, who := range []*protocol.Player{game.Players.O, game.Players.X} {
		if who != nil && game.EndedAt == nil {
			dependOnPlayer(r.Context(), who.Player, hub.MoveForPlayer, hub.NewsForPlayer)
		}
	}
	itsRoom, err := s.Store.Rooms(r.Context(), []string{game.Room})
	if err != nil {
		return protocol.Game{}, err
	}
	games := []protocol.Game{game}
	err = s.People.NameGames(r.Context(), append(itsRoom, room.Record{})[0], games) // the room may have expired
	return games[0], err
}

func (s *Server) game(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findNamedGame(r)
	if err != nil {
		return err
	}
	games := []protocol.Game{game}
	err = s.hideUnlistedRooms(r, games)
	return writeResult(w, games[0], err)
}

// hideUnlistedRooms leaves a game its room's code only if that is public, or is asked for by one of its players or the host.
func (s *Server) hideUnlistedRooms(r *http.Request, games []protocol.Game) error {
	caller, _ := s.identify(r, contract.Anyone) // with no token, or one that is refused, they are a stranger
	var codes []string
	for _, game := range games {
		codes = append(codes, game.Room)
	}
	rooms, err := s.Store.Rooms(r.Context(), codes)
	public := map[string]bool{}
	for _, record := range rooms {
		public[record.Code] = record.Options.Listed || record.PartOf != "" && s.Lobby.Lists(r.Context(), record.PartOf)
	}
	for i, game := range games {
		if !public[game.Room] && !caller.Host && !playedIn(game, caller.ID) {
			games[i].Room = ""
		}
	}
	return err
}

func playedIn(game protocol.Game, id string) bool {
	players := []*protocol.Player{game.Players.O, game.Players.X}
	for _, handover := range game.Handovers {
		players = append(players, &handover.From)
	}
	return id != "" && slices.ContainsFunc(players, func(who *protocol.Player) bool { return who != nil && who.Player == id })
}

func (s *Server) gamePositions(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	positions, views, err := room.Replay(game)
	answer := protocol.Positions{Positions: views}
	for _, p := range positions {
		if p.SmallBoards() != "" {
			answer.Legal = append(answer.Legal, p.Legal())
		}
	}
	return writeResult(w, answer, err)
}

func (s *Server) gameAnalysis(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	analyse := func() error {
		analysis, err := s.Analyst.Analyse(context.WithoutCancel(r.Context()), game)
		return writeResult(w, analysis, err)
	}
	if !s.Analyst.MustSearch(game) {
		return analyse()
	}
	return s.addresses.inTurn(r.Context(), s.clientAddress(r), analyses, analyse)
}
