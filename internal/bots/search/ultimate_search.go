package search

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"

	"tttd/engine"
)

const (
	// exploration is UCB1's weight for trying moves that have had few visits.
	exploration = 0.75
	// A node gets children after this many visits, which keeps the tree small.
	expandAfter = 4
	// oddsExponent corrects for random play-outs, which throw most of a lead away. The odds of
	// winning in real play are about the play-outs' odds to this power.
	oddsExponent = 4
)

// A node is a move in a Monte Carlo tree. Its score, which is summed over its visits, and its proof
// (a proved win or loss) are from the view of the side that made the move.
type node struct {
	score, visits float32
	firstChild    int32
	children      uint8
	move          ultimateMove
	proof         int8 // 1 if the move wins against any play, -1 if it loses
}

// A tree holds the nodes of one search. The root is node 0, and a node's children are adjacent.
type tree struct {
	nodes  []node
	random *rand.PCG
}

var trees = sync.Pool{New: func() any { return new(tree) }}

// searchUltimate finds a move by Monte Carlo tree search, with one play-out for each step. It
// prefers a proved win, avoids a proved loss, and otherwise takes the most visited move.
func searchUltimate(p engine.Position, work budget, random *rand.Rand) estimate {
	t := trees.Get().(*tree)
	defer trees.Put(t)
	t.nodes, t.random = append(t.nodes[:0], node{}), rand.NewPCG(random.Uint64(), random.Uint64())
	root := ultimateBoardOf(p)
	t.expand(0, &root)
	if t.nodes[0].children == 1 {
		// The move is forced, but an analysis still wants its score.
		work.steps = min(work.steps, 2000)
	}
	for t.nodes[0].proof == 0 && work.spend() {
		board := root
		t.visit(0, &board)
	}

	moves := t.childrenOf(0)
	best := moves[0]
	for _, n := range moves {
		if n.proof > best.proof || n.proof == best.proof && n.visits > best.visits {
			best = n
		}
	}
	if best.proof != 0 {
		return estimate{best.move.cell(), float64(best.proof+1) / 2}
	}
	odds := float64(best.score+0.5) / float64(best.visits-best.score+0.5)
	return estimate{best.move.cell(), 1 / (1 + math.Pow(odds, -oddsExponent))}
}

func (t *tree) childrenOf(index int32) []node {
	n := &t.nodes[index]
	return t.nodes[n.firstChild:][:n.children]
}

// expand gives a node a child for each legal move. A child that wins, or lets the opponent win at
// once, is marked as proved.
func (t *tree) expand(index int32, board *ultimateBoard) {
	first := len(t.nodes)
	for move := range board.moves {
		child, next := node{move: move}, *board
		next.play(move)
		if next.lastMoverWon() {
			child.proof = 1
		} else if next.canWinNow() {
			child.proof = -1
		}
		t.nodes = append(t.nodes, child)
	}
	t.nodes[index].firstChild, t.nodes[index].children = int32(first), uint8(len(t.nodes)-first)
}

// visit plays one game to its end from a node, whose move is already on the board. It adds the
// result to the node, and returns it as the score of the side that made the node's move.
func (t *tree) visit(index int32, board *ultimateBoard) (score float32) {
	if n := t.nodes[index]; n.children == 0 && n.visits >= expandAfter {
		t.expand(index, board)
	}
	if t.nodes[index].children == 0 {
		score = board.playOut(t.random)
	} else if child, proof := t.choose(index); proof != 0 {
		t.nodes[index].proof, score = proof, float32(proof+1)/2
	} else {
		board.play(t.nodes[child].move)
		score = 1 - t.visit(child, board)
	}
	t.nodes[index].visits++
	t.nodes[index].score += score
	return score
}

// choose returns the child that is most worth a visit, by UCB1. If the children already decide the
// parent, it returns the parent's proof instead: -1 if any child wins, and 1 if all lose.
func (t *tree) choose(index int32) (child int32, proof int8) {
	parent := &t.nodes[index]
	// The bit length stands in for the logarithm, which took a sixth of the search.
	reach := float32(exploration * math.Sqrt(math.Ln2*float64(bits.Len(uint(parent.visits)))))
	best := float32(-1)
	proof = 1 // unless some answer is not known to lose
	for i, n := range t.childrenOf(index) {
		if n.proof > 0 {
			return 0, -1
		} else if n.proof < 0 {
			continue
		}
		ucb := float32(math.MaxFloat32)
		if n.visits > 0 {
			ucb = (n.score + reach*float32(math.Sqrt(float64(n.visits)))) / n.visits
		}
		if ucb > best {
			best, child, proof = ucb, parent.firstChild+int32(i), 0
		}
	}
	return child, proof
}
