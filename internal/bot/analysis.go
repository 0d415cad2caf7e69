package bot

import (
	"context"
	"math/rand/v2"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"tttd/engine"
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
	return err == nil && solutionOf(positions[0].Rules()) == nil && !a.kept.Contains(game.GameID)
}

// Analyse fails with conflict for a game in play, and with rate_limited when it
// is busy with other games. Callers who ask for the same game share one search.
func (a *Analyst) Analyse(ctx context.Context, game protocol.Game) (protocol.Analysis, error) {
	if game.EndedAt == nil {
		return protocol.Analysis{}, protocol.Errorf(protocol.CodeConflict, "a game cannot be analysed while it is in play")
	}
	positions, _, err := room.Replay(game)
	if err != nil {
		return protocol.Analysis{}, err
	}
	if table := solutionOf(positions[0].Rules()); table != nil {
		return table.analyse(positions, game.Moves), nil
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
	readings, err := a.readAll(ctx, positions)
	if err != nil {
		return protocol.Analysis{}, err
	}
	analysis := judge(readings, game.Moves)
	a.kept.Add(game.GameID, analysis)
	return analysis, nil
}

func (a *Analyst) readAll(ctx context.Context, positions []engine.Position) ([]reading, error) {
	end := time.Now().Add(analysisTime)
	ctx, cancel := context.WithTimeout(ctx, giveUpAnalysing)
	defer cancel()
	readings, found := make([]reading, len(positions)), make(chan reading, 1)
	for ply, p := range positions {
		share := min(longestAnalysing, time.Until(end)/time.Duration(len(positions)-ply))
		// It is not due soon, or it would cut short the bots ahead of it.
		a.pool.submit(task{time.Now().Add(answerWithin), func(deadline time.Time, random *rand.Rand) {
			found <- read(p, time.Now().Add(min(share, time.Until(deadline))), random)
		}})
		select {
		case readings[ply] = <-found:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return readings, nil
}
