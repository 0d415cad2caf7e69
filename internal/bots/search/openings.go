package search

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"

	"tttd/engine"
)

// The books of balanced openings that scripts/openings has made, with one opening on each line.
var (
	//go:embed openings/gomoku.txt
	gomokuOpenings string
	//go:embed openings/ultimate.txt
	ultimateOpenings string
)

// For a board with no ready-made book of openings, positionsTried random positions are searched,
// and the positionsKept most balanced become its book. Each search gets only stepsToTry steps, as a
// room waits for the result.
const positionsTried, positionsKept, stepsToTry = 64, 8, 500

var (
	// books caches the results of [Openings], by [engine.Rules].
	books sync.Map
	// bookSearches merges concurrent calls of [Openings] for the same rules, so that the rooms of a
	// tournament, which all start at once, share one search.
	bookSearches singleflight.Group
)

// Openings returns lists of moves after which neither side is ahead, as far as the game allows, or
// nil for invalid rules. Each has an even number of moves, so the opener is to move. Neighbours in
// the list are not alike, and the list is always the same. The caller must not change it.
func Openings(rules engine.Rules) [][]int {
	start, err := startOf(rules)
	if err != nil {
		return nil
	}
	book, _, _ := bookSearches.Do(fmt.Sprint(start.Rules()), func() (any, error) {
		book, made := books.Load(start.Rules())
		if !made {
			book = makeBook(start)
			books.Store(start.Rules(), book)
		}
		return book, nil
	})
	return book.([][]int)
}

// OpeningsReady reports whether [Openings] would answer at once, without having to make a book.
func OpeningsReady(rules engine.Rules) bool {
	start, err := startOf(rules)
	if err != nil {
		return true
	}
	_, made := books.Load(start.Rules())
	return made
}

// Book implements room.Book, through which rooms get their openings.
type Book struct{}

// Openings calls the function [Openings].
func (Book) Openings(rules engine.Rules) [][]int { return Openings(rules) }

// IsReady calls [OpeningsReady].
func (Book) IsReady(rules engine.Rules) bool { return OpeningsReady(rules) }

// startOf returns the empty board with O to move, so that a game has one book of openings,
// whichever side moves first.
func startOf(rules engine.Rules) (engine.Position, error) {
	rules.First = engine.O
	return engine.New(rules)
}

func makeBook(start engine.Position) [][]int {
	rules, random := start.Rules(), rand.New(rand.NewPCG(1, 1))
	gomoku, _ := engine.New(engine.Rules{Variant: engine.Gomoku})
	switch {
	case IsSolved(rules):
		book := solutionOf(rules).drawnOpenings(start)
		random.Shuffle(len(book), func(i, j int) { book[i], book[j] = book[j], book[i] })
		return book
	case rules.Variant == engine.Ultimate:
		return withMirrors(readBook(ultimateOpenings, start, rules), rules)
	case rules.K == gomoku.Rules().K && min(rules.Width, rules.Height) >= gomoku.Rules().Width:
		return withMirrors(readBook(gomokuOpenings, gomoku, rules), rules)
	}
	return withMirrors(mostBalanced(start, random), rules)
}

// drawnOpenings returns every opening of two moves, one by each side, after which best play draws.
func (s *solution) drawnOpenings(start engine.Position) (book [][]int) {
	for _, first := range start.Legal() {
		p := after(start, first)
		for _, second := range p.Legal() {
			if s.valueOfMove(p, second) == 0 {
				book = append(book, []int{first, second})
			}
		}
	}
	return book
}

// readBook parses a book that was made for one square board, and moves its openings to the middle
// of the board that the rules give.
func readBook(text string, madeFor engine.Position, rules engine.Rules) (book [][]int) {
	side := madeFor.Rules().Width
	for line := range strings.Lines(text) {
		cells, _ := madeFor.Cells(line) // a test plays them all
		for i, cell := range cells {
			cells[i] = (cell/side+(rules.Height-side)/2)*rules.Width + cell%side + (rules.Width-side)/2
		}
		book = append(book, cells)
	}
	return book
}

// mostBalanced returns the random openings that a short search finds closest to even.
func mostBalanced(start engine.Position, random *rand.Rand) (book [][]int) {
	type tried struct {
		moves []int
		lead  float64
	}
	var all []tried
	for range positionsTried {
		p := RandomOpening(start, random)
		found := searchRows(p, budgetOf(stepsToTry), random)
		all = append(all, tried{p.Moves(), math.Abs(found.chance - 0.5)})
	}
	slices.SortStableFunc(all, func(a, b tried) int { return cmp.Compare(a.lead, b.lead) })
	for _, t := range all[:positionsKept] {
		book = append(book, t.moves)
	}
	return book
}

// RandomOpening returns p after a few random moves, too few to make a threat. Except in ultimate,
// they are near the middle of the board.
func RandomOpening(p engine.Position, random *rand.Rand) engine.Position {
	const reach = 3
	rules, plies := p.Rules(), 4
	isFar := func(cell int) bool {
		x, y := cell%rules.Width-rules.Width/2, cell/rules.Width-rules.Height/2
		return rules.Variant != engine.Ultimate && max(x, -x, y, -y) > reach
	}
	if rules.K == 3 && rules.Variant != engine.Ultimate {
		plies = 2
	}
	for range plies {
		p = after(p, pick(slices.DeleteFunc(p.Legal(), isFar), random))
	}
	return p
}

// withMirrors returns a book's openings together with their reflections and rotations, leaving out
// any list of moves that repeats.
func withMirrors(book [][]int, rules engine.Rules) (all [][]int) {
	const leftToRight, topToBottom, diagonally = 1, 2, 4
	seen := map[string]bool{}
	for way := range 8 {
		if way&diagonally != 0 && rules.Width != rules.Height {
			break
		}
		for _, opening := range book {
			var turned []int
			for _, cell := range opening {
				x, y := cell%rules.Width, cell/rules.Width
				if way&leftToRight != 0 {
					x = rules.Width - 1 - x
				}
				if way&topToBottom != 0 {
					y = rules.Height - 1 - y
				}
				if way&diagonally != 0 {
					x, y = y, x
				}
				turned = append(turned, y*rules.Width+x)
			}
			if key := fmt.Sprint(turned); !seen[key] {
				seen[key], all = true, append(all, turned)
			}
		}
	}
	return all
}
