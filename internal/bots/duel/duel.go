// Package duel plays two players against each other with no server, and says how much stronger one is.
package duel

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"tttd/client"
	"tttd/engine"
	"tttd/internal/bots/runner"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

// A Player returns a legal cell, or gives up with an error. The dice are the game's own.
type Player func(ctx context.Context, p engine.Position, game Game) (cell int, err error)

// A Game is one of a duel.
type Game struct {
	ID     string
	Number int
	Random *rand.Rand
}

// Bot returns a built-in one. It has no deadline, so a seed gives the same games on any machine.
func Bot(level protocol.Level) Player {
	return func(_ context.Context, p engine.Position, game Game) (int, error) {
		return search.Choose(p, level, time.Now().Add(time.Hour), game.Random), nil
	}
}

// ByThinker returns a player that is shown states, as in a room.
func ByThinker(think client.Thinker) Player {
	return func(ctx context.Context, p engine.Position, game Game) (int, error) {
		return think(ctx, runner.StateOf(p, game.ID, game.Number))
	}
}

// A Duel has each opening played twice, first with A to move and then with B. They go round if there are too few.
type Duel struct {
	A, B     Player
	Openings []engine.Position
	Games    int
	Seed     uint64
	// AtOnce is how many games may be played at the same time.
	AtOnce int
	// OnGame is called as each ends.
	OnGame func()
}

// Play fails only with the context's error, and then returns the score of the games that were finished.
func (d Duel) Play(ctx context.Context) (Result, error) {
	games := make([]playedGame, d.Games)
	var next atomic.Int64
	var tables errgroup.Group
	for range d.AtOnce {
		tables.Go(func() error {
			for index := int(next.Add(1)) - 1; index < d.Games; index = int(next.Add(1)) - 1 {
				game := d.playGame(ctx, index)
				if ctx.Err() != nil {
					return ctx.Err()
				}
				games[index] = game
				d.OnGame()
			}
			return nil
		})
	}
	err := tables.Wait()
	result := resultOf(games)
	result.OpeningsRepeated = result.Games() > 2*len(d.Openings)
	return result, err
}

func (d Duel) playGame(ctx context.Context, index int) playedGame {
	p := d.Openings[index/2%len(d.Openings)]
	game := Game{ID: uuid.NewString(), Number: index + 1, Random: rand.New(rand.NewPCG(d.Seed, uint64(index)))}
	toMove, markOfA := p.Turn(), p.Turn()
	if index%2 == 1 {
		markOfA = toMove.Other()
	}
	players := map[engine.Mark]Player{markOfA: d.A, markOfA.Other(): d.B}
	outcomes := map[engine.Mark]outcome{markOfA: win, engine.None: draw, markOfA.Other(): loss}
	for ctx.Err() == nil {
		var next engine.Position
		cell, err := players[p.Turn()](ctx, p, game)
		if err == nil {
			next, err = p.Play(p.Turn(), cell)
		}
		if err != nil {
			return playedGame{outcome: outcomes[p.Turn().Other()], byFault: true, beforeEnd: p}
		}
		if end, isOver := next.Outcome(); isOver {
			return playedGame{outcome: outcomes[end.Winner], beforeEnd: p}
		}
		p = next
	}
	return playedGame{}
}
