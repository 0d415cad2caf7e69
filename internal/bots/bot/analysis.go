package bot

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/internal/process/gate"
	"tttd/protocol"
	"tttd/room"
)

// cachedVerdicts is the size of an analyst's cache, which is enough for some hundreds of games.
const cachedVerdicts = 16_000

// An Analyst grades the moves of finished games. That is heavy work, so it calls [gate.Yield] after
// each move that it has had to search. It is safe for concurrent use.
type Analyst struct {
	// cache has the verdicts on recently analysed moves. It makes a game cheap to analyse again, as
	// when its link is shared, and lets callers who ask for one game at the same time share the
	// work.
	cache *lru.Cache[playedMove, protocol.MoveAnalysis]
}

type playedMove struct {
	game      string
	ply, cell int
}

// NewAnalyst returns an analyst with an empty cache.
func NewAnalyst() *Analyst {
	cache, _ := lru.New[playedMove, protocol.MoveAnalysis](cachedVerdicts) // the size is valid
	return &Analyst{cache: cache}
}

// Analyse returns a verdict on each move of a finished game. It fails with [protocol.CodeConflict]
// for a game in play, and with the context's error if that ends first.
func (a *Analyst) Analyse(ctx context.Context, game protocol.Game) (protocol.Analysis, error) {
	positions, err := replayEnded(game)
	if err != nil {
		return protocol.Analysis{}, err
	}
	analysis := protocol.Analysis{Exact: search.IsSolved(positions[0].Rules()), Moves: []protocol.MoveAnalysis{}}
	for ply, cell := range game.Moves {
		played := playedMove{game.GameID, ply, cell}
		move, isCached := a.cache.Get(played)
		if !isCached {
			move = search.Judge(positions[ply], cell, search.Effort(len(game.Moves)))
		}
		if !isCached && !analysis.Exact {
			a.cache.Add(played, move)
			if err := gate.Yield(ctx); err != nil {
				return protocol.Analysis{}, err
			}
		}
		analysis.Moves = append(analysis.Moves, move)
	}
	return analysis, nil
}

// Attempt judges what would have happened if cell had been played after ply moves of a finished
// game, as [Analyst.Analyse] would have. The ply must be from 0 to len(game.Moves). It fails with
// [protocol.CodeConflict] for a game in play, or with [protocol.CodeIllegalMove].
func Attempt(game protocol.Game, ply, cell int) (protocol.MoveAnalysis, error) {
	positions, err := replayEnded(game)
	if err != nil {
		return protocol.MoveAnalysis{}, err
	}
	p := positions[ply]
	if _, err := p.Play(p.Turn(), cell); err != nil {
		return protocol.MoveAnalysis{}, protocol.Errorf(protocol.CodeIllegalMove, "%v", err)
	}
	return search.Judge(p, cell, search.Effort(len(game.Moves))), nil
}

// replayEnded returns every position of a game, or fails if the game is still in play.
func replayEnded(game protocol.Game) ([]engine.Position, error) {
	if game.EndedAt == nil {
		return nil, protocol.Errorf(protocol.CodeConflict, "a game cannot be analysed while it is in play")
	}
	positions, _, err := room.Replay(game)
	return positions, err
}
