// Command puzzles prints the book of daily puzzles, internal/bots/puzzle/book.txt. It takes them
// from games between the bots, and gives the same book at each run.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

const weeks = 53

// A kind is what one day of the week asks for.
type kind struct {
	variant engine.Variant
	winIn   int
	// fewestPlies and mostPlies keep the board from being bare or crowded.
	fewestPlies, mostPlies int
}

// week begins on Monday.
var week = []kind{
	{engine.Gomoku, 2, 12, 36},
	{engine.Ultimate, 2, 20, 50},
	{engine.Vanishing, 3, 6, 14},
	{engine.Gomoku, 3, 12, 40},
	{engine.Ultimate, 3, 20, 50},
	{engine.Vanishing, 4, 6, 14},
	{engine.Gomoku, 4, 14, 44},
}

// never is a deadline that no search reaches.
var never = time.Now().Add(24 * time.Hour)

func main() {
	random, seen := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for day := 0; day < weeks*len(week); {
		wanted := week[day%len(week)]
		p, found := wanted.findInAGame(random)
		if !found || seen[shapeOf(p)] {
			continue
		}
		seen[shapeOf(p)] = true
		fmt.Printf("%s | %s | %s\n", wanted.variant, p.Names(), strings.Join(solutions(p, wanted.winIn), ", "))
		day++
	}
}

// findInAGame has two bots play until a position makes a puzzle, or the game is too long.
func (k kind) findInAGame(random *rand.Rand) (p engine.Position, found bool) {
	p, err := engine.New(engine.Rules{Variant: k.variant})
	if err != nil {
		log.Fatal(err)
	}
	if k.variant == engine.Gomoku {
		p = search.RandomOpening(p, random)
	}
	// On 3×3 only careless play leads to enough different positions.
	level := map[engine.Variant]protocol.Level{engine.Gomoku: protocol.Medium, engine.Ultimate: "3", engine.Vanishing: protocol.Easy}[k.variant]
	for p.Turn() != engine.None && p.Ply() <= k.mostPlies {
		if p.Ply() >= k.fewestPlies && k.fits(p) {
			return p, true
		}
		p = after(p, search.Choose(p, level, never, random))
	}
	return p, false
}

// fits reports whether a position has one way to win in time, which has to be looked for.
func (k kind) fits(p engine.Position) bool {
	const fewestChoicesOnABigBoard = 5
	if k.variant != engine.Vanishing && len(p.Legal()) < fewestChoicesOnABigBoard || search.QuickestWin(p, k.winIn) != k.winIn {
		return false
	}
	winning := search.WinningMoves(p, k.winIn)
	return len(winning) == 1 && !isOnlyDefence(p, winning[0])
}

// isOnlyDefence reports whether every other move loses at once, so that the cell is found without
// seeing the win.
func isOnlyDefence(p engine.Position, cell int) bool {
	for _, other := range p.Legal() {
		if next := after(p, other); other != cell && next.Turn() != engine.None && search.QuickestWin(next, 1) == 0 {
			return false
		}
	}
	return true
}

// solutions returns every way to win against the longest defence.
func solutions(p engine.Position, winIn int) (all []string) {
	for _, cell := range search.WinningMoves(p, winIn) {
		if winIn == 1 {
			all = append(all, p.CellName(cell))
			continue
		}
		next := after(p, cell)
		reply := search.LongestDefence(next, winIn-1)
		for _, rest := range solutions(after(next, reply), winIn-1) {
			all = append(all, p.CellName(cell)+" "+p.CellName(reply)+" "+rest)
		}
	}
	return all
}

// shapeOf returns a key that is the same for a position and its rotations and reflections. On 3×3,
// where those are likely, the last six moves make the position.
func shapeOf(p engine.Position) (least string) {
	if p.Rules().Variant != engine.Vanishing {
		return p.Board()
	}
	cells := p.Moves()[p.Ply()-6:]
	for turn := range 8 {
		for i, cell := range cells {
			if cells[i] = cell%3*3 + 2 - cell/3; turn == 4 {
				cells[i] = cell%3*3 + cell/3
			}
		}
		if key := fmt.Sprint(cells); least == "" || key < least {
			least = key
		}
	}
	return least
}

func after(p engine.Position, cell int) engine.Position {
	next, err := p.Play(p.Turn(), cell)
	if err != nil {
		log.Fatal(err)
	}
	return next
}
