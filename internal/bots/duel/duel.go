// Package duel plays a series of games between two bots or programs, with no server, and estimates
// the difference in their strength. It is the work behind tttd duel.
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

// A Player is one side of a duel. It returns the cell to play in p. An error or an illegal cell
// loses the game.
type Player func(ctx context.Context, p engine.Position, game Game) (cell int, err error)

// A Game tells a [Player] which game of a duel it is playing. Number counts from 1. Random is
// seeded for this game alone, so that games repeat in whatever order they are played.
type Game struct {
	ID     string
	Number int
	Random *rand.Rand
}

// Bot returns the built-in bot of a level. Its search is not cut short by time, so a seed gives the
// same games on any machine.
func Bot(level protocol.Level) Player {
	return func(_ context.Context, p engine.Position, game Game) (int, error) {
		return search.Choose(p, level, time.Now().Add(time.Hour), game.Random), nil
	}
}

// FromThinker returns a player that asks think for each move, showing it a state as a room would.
func FromThinker(think client.Thinker) Player {
	return func(ctx context.Context, p engine.Position, game Game) (int, error) {
		return think(ctx, runner.StateOf(p, game.ID, game.Number))
	}
}

// A Duel is a series of games between A and B. Each opening is played twice, first with A to move
// and then with B. If there are too few openings for the games, they are used again.
type Duel struct {
	A, B     Player
	Openings []engine.Position
	Games    int
	Seed     uint64
	// AtOnce is how many games may be played at the same time.
	AtOnce int
	// OnGame is called after each game, from the goroutine that played it. It must be set.
	OnGame func()
}

// Play plays the games, and returns A's result. It fails only with the context's error, and then
// still returns the result of the games that were finished.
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
