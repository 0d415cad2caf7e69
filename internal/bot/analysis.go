package bot

import (
	"context"
	"math/rand/v2"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"tttd/engine"
	"tttd/internal/search"
	"tttd/protocol"
	"tttd/room"
)

const (
	// analysisTime is shared between a game's positions.
	analysisTime     = 3 * time.Second
	analysesAtOnce   = 4
	analysesKept     = 256
	giveUpAnalysing  = time.Minute
	longestAnalysing = 150 * time.Millisecond // on one position, so that a bot never waits long behind it
)

// An Analyst judges games that are over, and gives hints.
type Analyst struct {
	pool *Pool
	// A place in slots is taken by each analysis, and one in hints by each hint.
	slots, hints chan struct{}
	// kept makes a shared link cheap, and its estimates the same for everyone.
	kept    *lru.Cache[string, protocol.Analysis]
	running singleflight.Group
}

// NewAnalyst returns an analyst that searches in the pool.
func NewAnalyst(pool *Pool) *Analyst {
	kept, _ := lru.New[string, protocol.Analysis](analysesKept) // the size is valid
	return &Analyst{pool: pool, slots: make(chan struct{}, analysesAtOnce), hints: make(chan struct{}, hintsAtOnce), kept: kept}
}

// MustSearch reports whether a game's analysis is neither exact nor kept, and so takes seconds.
func (a *Analyst) MustSearch(game protocol.Game) bool {
	positions, _, err := room.Replay(game)
	return err == nil && !search.IsSolved(positions[0].Rules()) && !a.kept.Contains(game.GameID)
}

// Analyse fails with conflict for a game in play, and with rate_limited when it
// is busy with other games. Callers who ask for the same game share one search.
func (a *Analyst) Analyse(ctx context.Context, game protocol.Game) (protocol.Analysis, error) {
	positions, err := replayEnded(game)
	if err != nil {
		return protocol.Analysis{}, err
	}
	if search.IsSolved(positions[0].Rules()) {
		exact := protocol.Analysis{Exact: true, Moves: []protocol.MoveAnalysis{}}
		for ply, cell := range game.Moves {
			exact.Moves = append(exact.Moves, search.Judge(positions[ply], cell, time.Time{}, nil))
		}
		return exact, nil
	}
	// The work is shared, so it does not end with the context of whoever asked first.
	select {
	case shared := <-a.running.DoChan(game.GameID, func() (any, error) { return a.analyseBySearch(context.WithoutCancel(ctx), game, positions) }):
		return shared.Val.(protocol.Analysis), shared.Err
	case <-ctx.Done():
		return protocol.Analysis{}, ctx.Err()
	}
}

func (a *Analyst) analyseBySearch(ctx context.Context, game protocol.Game, positions []engine.Position) (protocol.Analysis, error) {
	if analysis, ok := a.kept.Get(game.GameID); ok {
		return analysis, nil
	}
	select {
	case a.slots <- struct{}{}:
		defer func() { <-a.slots }()
	default:
		return protocol.Analysis{}, &protocol.Error{
			Code: protocol.CodeRateLimited, Message: "other games are being analysed; try again shortly", RetryMS: analysisTime.Milliseconds(),
		}
	}
	moves, err := a.judgeAll(ctx, positions, game.Moves)
	if err != nil {
		return protocol.Analysis{}, err
	}
	analysis := protocol.Analysis{Moves: moves}
	a.kept.Add(game.GameID, analysis)
	return analysis, nil
}

func (a *Analyst) judgeAll(ctx context.Context, positions []engine.Position, moves []int) ([]protocol.MoveAnalysis, error) {
	end := time.Now().Add(analysisTime)
	ctx, cancel := context.WithTimeout(ctx, giveUpAnalysing)
	defer cancel()
	judged, found := make([]protocol.MoveAnalysis, len(moves)), make(chan protocol.MoveAnalysis, 1)
	for ply, cell := range moves {
		share := min(longestAnalysing, time.Until(end)/time.Duration(len(moves)-ply))
		// It is not due soon, or it would cut short the bots ahead of it.
		a.pool.submit(task{time.Now().Add(answerWithin), func(deadline time.Time, random *rand.Rand) {
			found <- search.Judge(positions[ply], cell, time.Now().Add(min(share, time.Until(deadline))), random)
		}})
		select {
		case judged[ply] = <-found:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return judged, nil
}

// Attempt judges another move in a game that is over. It fails with illegal_move, and as [Analyst.Hint] does.
func (a *Analyst) Attempt(ctx context.Context, game protocol.Game, ply, cell int) (protocol.MoveAnalysis, error) {
	positions, err := replayEnded(game)
	if err != nil {
		return protocol.MoveAnalysis{}, err
	}
	p := positions[ply]
	if _, err := p.Play(p.Turn(), cell); err != nil {
		return protocol.MoveAnalysis{}, protocol.Errorf(protocol.CodeIllegalMove, "%v", err)
	}
	return searchOnce(ctx, a, func(deadline time.Time, random *rand.Rand) protocol.MoveAnalysis {
		return search.Judge(p, cell, deadline, random)
	})
}

func replayEnded(game protocol.Game) ([]engine.Position, error) {
	if game.EndedAt == nil {
		return nil, protocol.Errorf(protocol.CodeConflict, "a game cannot be analysed while it is in play")
	}
	positions, _, err := room.Replay(game)
	return positions, err
}
