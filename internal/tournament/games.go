package tournament

import (
	"context"
	"math"
	"slices"

	"tttd/protocol"
)

// mostGamesInARoom is above a longest match with its tie-break.
const mostGamesInARoom = 128

// EachGame visits a tournament's games that have ended, match by match, and holds only one match's at a time.
func (s *Service) EachGame(ctx context.Context, code string, visit func(protocol.MatchGame) error) error {
	r, err := s.load(ctx, code)
	if err != nil {
		return err
	}
	for index, m := range r.Matches {
		games, err := s.store.GamesOfRoom(ctx, m.Room, math.MaxInt32, mostGamesInARoom)
		if err != nil {
			return err
		}
		for _, g := range slices.Backward(games) {
			if g.Result == nil {
				continue
			}
			// The tournament has today's names, and whoever has taken over a place.
			for s := range m.Players {
				g.Players = g.Players.With(r.markOf(s), new(r.playerAt(m, s)))
			}
			counted := slices.ContainsFunc(m.Games, func(c game) bool { return c.ID == g.GameID })
			if err := visit(protocol.MatchGame{Game: g, Round: m.Round, Match: index + 1, Counted: counted}); err != nil {
				return err
			}
		}
	}
	return nil
}
