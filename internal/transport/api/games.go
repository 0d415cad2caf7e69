package api

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"tttd/internal/bots/bot"
	"tttd/internal/bots/lesson"
	"tttd/internal/storage/hub"
	"tttd/internal/transport/contract"
	"tttd/internal/views/picture"
	"tttd/protocol"
	"tttd/room"
)

// playedIn reports whether a player had a seat in a game, even one that they handed over.
func playedIn(game protocol.Game, id string) bool {
	players := []*protocol.Player{game.Players.O, game.Players.X}
	for _, handover := range game.Handovers {
		players = append(players, &handover.From)
	}
	return id != "" && slices.ContainsFunc(players, func(who *protocol.Player) bool { return who != nil && who.Player == id })
}

// namedGame returns the game in the request's path, with its players' names, as the caller may see
// it.
func (s *Server) namedGame(r *request) (protocol.Game, error) {
	game, err := s.Store.Game(r.ctx, r.game)
	if err != nil {
		return protocol.Game{}, err
	}
	for _, who := range []*protocol.Player{game.Players.O, game.Players.X} {
		if who != nil && game.EndedAt == nil {
			hub.DependOn(r.ctx, hub.About(who.Player, hub.MoveForPlayer, hub.NewsForPlayer)...)
		}
	}
	itsRoom, err := s.Store.Rooms(r.ctx, []string{game.Room})
	if err != nil {
		return game, err
	}
	games := []protocol.Game{game}
	// The room may have expired, and the zero record then stands in for it.
	if err := s.People.NameGames(r.ctx, append(itsRoom, room.Record{})[0], games); err != nil {
		return game, err
	}
	err = s.hideUnlistedRooms(r, games)
	return games[0], err
}

func (s *Server) game(r *request) (any, error) { return s.namedGame(r) }

// hideUnlistedRooms blanks the room's code in each game, as that code lets anybody into the room.
// The code stays if the room is public, or if the caller is the host or played in the game.
func (s *Server) hideUnlistedRooms(r *request, games []protocol.Game) error {
	_ = s.identify(r, contract.Anyone) // with no good token, the caller is a stranger
	var codes []string
	for _, game := range games {
		codes = append(codes, game.Room)
	}
	rooms, err := s.Store.Rooms(r.ctx, codes)
	public := map[string]bool{}
	for _, record := range rooms {
		public[record.Code] = record.Options.Listed || record.PartOf != "" && s.Lobby.Lists(r.ctx, record.PartOf)
	}
	for i, game := range games {
		if !public[game.Room] && !r.caller.Host && !playedIn(game, r.caller.ID) {
			games[i].Room = ""
		}
	}
	return err
}

// withGame wraps a handler that needs the stored game whose id is in the path.
func (s *Server) withGame(handle func(*request, protocol.Game) (any, error)) handler {
	return func(r *request) (any, error) {
		game, err := s.Store.Game(r.ctx, r.game)
		if err != nil {
			return nil, err
		}
		return handle(r, game)
	}
}

func gamePositions(_ *request, game protocol.Game) (any, error) {
	positions, views, err := room.Replay(game)
	answer := protocol.Positions{Positions: views}
	for _, p := range positions {
		if p.SmallBoards() != "" {
			answer.Legal = append(answer.Legal, p.Legal())
		}
	}
	return answer, err
}

func gamePicture(r *request, game protocol.Game) (any, error) {
	positions, _, err := room.Replay(game)
	if err != nil {
		return nil, err
	}
	ply, err := strconv.Atoi(cmp.Or(r.query("ply"), strconv.Itoa(len(game.Moves))))
	if err != nil || ply < 0 || ply > len(game.Moves) {
		return nil, protocol.Errorf(protocol.CodeBadRequest, `"ply" must be a whole number from 0 to %d`, len(game.Moves))
	}
	var file bytes.Buffer
	err = picture.PNG(&file, positions[ply])
	return png(file.Bytes()), err
}

func lessonOf(r *request) (any, error) {
	variant, err := protocol.ParseVariant(r.PathValue("variant"))
	if err != nil {
		return nil, err
	}
	return lesson.For(variant)
}

func (s *Server) gameAnalysis(r *request, game protocol.Game) (any, error) {
	return s.Analyst.Analyse(r.ctx, game)
}

func gameAttempt(r *request, game protocol.Game) (any, error) {
	ply, badPly := strconv.Atoi(r.query("ply"))
	cell, badCell := strconv.Atoi(r.query("cell"))
	if badPly != nil || badCell != nil || ply < 0 || ply > len(game.Moves) {
		return nil, protocol.Errorf(protocol.CodeBadRequest, `"ply" must be a whole number from 0 to %d, and "cell" a cell's number`, len(game.Moves))
	}
	return bot.Attempt(game, ply, cell)
}

// history returns one page of a player's games, which read fetches from the store.
func (s *Server) history(r *request, player string, read func(ctx context.Context, player, before string, limit int) ([]protocol.Game, error)) (any, error) {
	before, err := uuid.Parse(cmp.Or(r.query("after"), uuid.Max.String()))
	if err != nil {
		return nil, errBadCursor
	}
	games, err := read(r.ctx, player, before.String(), r.pageSize()+1)
	if err != nil {
		return nil, err
	}
	games, next := cutPage(games, r.pageSize(), func(g protocol.Game) string { return g.GameID })
	// A game with no room is one whose record cannot be read.
	games = slices.DeleteFunc(games, func(g protocol.Game) bool { return g.Room == "" })
	if err := s.hideUnlistedRooms(r, games); err != nil {
		return nil, err
	}
	return protocol.GameList{Games: games, Next: next}, s.People.NameGames(r.ctx, room.Record{}, games)
}
