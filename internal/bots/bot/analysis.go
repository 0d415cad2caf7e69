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

// verdictsKept is the size of the cache of verdicts, which is enough for some hundreds of games.
const cachedVerdicts = 16_000

// An Analyst judges games that are over. Its work is heavy, and it yields at the gate after each move.
type Analyst struct {
	// kept makes a shared link cheap, and lets those who ask for one game at once share the work.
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

// Analyse fails with conflict for a game in play.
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

// Attempt judges another move in a game that is over, as [Analyst.Analyse] would have. It fails with conflict or illegal_move.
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

func replayEnded(game protocol.Game) ([]engine.Position, error) {
	if game.EndedAt == nil {
		return nil, protocol.Errorf(protocol.CodeConflict, "a game cannot be analysed while it is in play")
	}
	positions, _, err := room.Replay(game)
	return positions, err
}
