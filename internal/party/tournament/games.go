package tournament

import (
	"context"
	"math"
	"slices"

	"tttd/protocol"
)

// mostGamesInARoom is more than the games of the longest match, with its tie-break.
const mostGamesInARoom = 128

// EachGame visits a tournament's finished games, match by match. It holds the games of only one
// match in memory at a time.
func (s *Service) EachGame(ctx context.Context, code string, visit func(protocol.MatchGame) error) error {
	r, names, err := s.loadNamed(ctx, code)
	if err != nil {
		return err
	}
	return s.eachMatch(ctx, r, func(number int, m *match) error {
		games, err := s.gamesOf(ctx, m)
		if err != nil {
			return err
		}
		for _, g := range games {
			if g.Result == nil {
				continue
			}
			// Take the players from the tournament, as a place may have passed to another id since
			// the game was played.
			players := names.put([]protocol.Player{r.playerAt(m, 0), r.playerAt(m, 1)})
			g.Players = g.Players.With(r.markOf(0), &players[0]).With(r.markOf(1), &players[1])
			counted := slices.ContainsFunc(m.Games, func(c game) bool { return c.ID == g.GameID })
			if len(m.Games) == 1 && m.Games[0].Awarded && g.Room == m.Room {
				counted = true
				// The game may have been played to another result before its room heard of the
				// award.
				if winner := r.markOf(m.Winner); g.Result.Winner != winner {
					g.Result = &protocol.Result{Winner: winner, Reason: r.whyCutShort(m), Line: []int{}}
				}
			}
			exported := protocol.MatchGame{Game: g, Round: m.Round, Match: number, Counted: counted}
			if r.Settings.Teams != nil {
				exported.Team = new(protocol.Sides[int]{}.With(r.markOf(0), r.Entrants[m.Players[0]].Team).With(r.markOf(1), r.Entrants[m.Players[1]].Team))
			}
			if err := visit(exported); err != nil {
				return err
			}
		}
		return nil
	})
}

// gamesOf returns the games of every room that a match has had, oldest first.
func (s *Service) gamesOf(ctx context.Context, m *match) (all []protocol.Game, err error) {
	for _, code := range m.rooms() {
		games, err := s.store.GamesOfRoom(ctx, code, math.MaxInt32, mostGamesInARoom)
		if err != nil {
			return nil, err
		}
		slices.Reverse(games)
		all = append(all, games...)
	}
	return all, nil
}
