package bot

import (
	"context"
	"math"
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
	mistakeLoses     = 0.15 // of the mover's expected score
	blunderLoses     = 0.35
	longestAnalysing = 150 * time.Millisecond // on one position, so that a bot never waits long behind it
)

// An Analyst judges games that are over.
type Analyst struct {
	pool  *Pool
	slots chan struct{}
	// kept makes a shared link cheap, and its estimates the same for everyone.
	kept    *lru.Cache[string, protocol.Analysis]
	running singleflight.Group
}

// NewAnalyst returns an analyst that searches in the pool.
func NewAnalyst(pool *Pool) *Analyst {
	kept, _ := lru.New[string, protocol.Analysis](analysesKept) // the size is valid
	return &Analyst{pool: pool, slots: make(chan struct{}, analysesAtOnce), kept: kept}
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
	shared := a.running.DoChan(game.GameID, func() (any, error) {
		return a.analyseBySearch(context.WithoutCancel(ctx), game, positions)
	})
	select {
	case result := <-shared:
		return result.Val.(protocol.Analysis), result.Err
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
	estimates, err := a.estimate(ctx, positions)
	if err != nil {
		return protocol.Analysis{}, err
	}
	analysis := judge(estimates, game.Moves)
	a.kept.Add(game.GameID, analysis)
	return analysis, nil
}

func (s *solution) analyse(positions []engine.Position, moves []int) protocol.Analysis {
	analysis := protocol.Analysis{Exact: true, Moves: []protocol.MoveAnalysis{}}
	for ply, cell := range moves {
		p := positions[ply]
		best := s.bestMoves(p, math.MaxInt)[0]
		move := protocol.MoveAnalysis{Cell: cell, Verdict: protocol.VerdictBest, Best: cell}
		move.Before, move.After = s.valueOfMove(p, best).prospect(), s.valueOfMove(p, cell).prospect()
		if move.Before != move.After {
			move.Verdict, move.Best = protocol.VerdictBlunder, best
		}
		analysis.Moves = append(analysis.Moves, move)
	}
	return analysis
}

func (v value) prospect() protocol.Prospect {
	switch {
	case v > 0:
		return protocol.ProspectWin
	case v < 0:
		return protocol.ProspectLoss
	}
	return protocol.ProspectDraw
}

func (a *Analyst) estimate(ctx context.Context, positions []engine.Position) ([]estimate, error) {
	end := time.Now().Add(analysisTime)
	ctx, cancel := context.WithDeadline(ctx, end.Add(2*analysisTime))
	defer cancel()
	estimates, found := make([]estimate, len(positions)), make(chan estimate, 1)
	for ply, p := range positions {
		if _, over := p.Outcome(); over {
			estimates[ply].chance = float64(finalValue(p)/decided+1) / 2
			continue
		}
		share := min(longestAnalysing, time.Until(end)/time.Duration(len(positions)-ply))
		// It is not due soon, or it would cut short the bots ahead of it.
		a.pool.submit(task{time.Now().Add(answerWithin), func(deadline time.Time, random *rand.Rand) {
			found <- search(p, protocol.Hard, time.Now().Add(min(share, time.Until(deadline))), random)
		}})
		select {
		case estimates[ply] = <-found:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return estimates, nil
}

// judge compares what the mover could expect before each move with what the opponent expects after it.
func judge(estimates []estimate, moves []int) protocol.Analysis {
	analysis := protocol.Analysis{Moves: []protocol.MoveAnalysis{}}
	for ply, cell := range moves {
		move := protocol.MoveAnalysis{Cell: cell, Verdict: protocol.VerdictGood, Best: estimates[ply].cell}
		switch lost := estimates[ply].chance - (1 - estimates[ply+1].chance); {
		case cell == move.Best || lost <= 0:
			move.Verdict, move.Best = protocol.VerdictBest, cell
		case lost > blunderLoses:
			move.Verdict = protocol.VerdictBlunder
		case lost > mistakeLoses:
			move.Verdict = protocol.VerdictMistake
		}
		analysis.Moves = append(analysis.Moves, move)
	}
	return analysis
}
