package pairing

import "slices"

const none = -1

// A matching pairs off the vertices of a graph, by Edmonds' blossom algorithm.
type matching struct {
	allowed [][]bool
	mate    []int
	// fixed vertices keep their mates, and are no longer part of the graph.
	fixed []bool
}

func newMatching(allowed [][]bool) *matching {
	return &matching{allowed: allowed, mate: slices.Repeat([]int{none}, len(allowed)), fixed: make([]bool, len(allowed))}
}

// complete finds a mate for every vertex, and reports false if that cannot be done.
func (m *matching) complete() bool {
	for v := range m.mate {
		if m.mate[v] == none && !m.augment(v) {
			return false
		}
	}
	return true
}

// fixMate gives v a mate for good, and returns the mate. It tries from, from+step and so on, and
// takes the first vertex with which the matching can stay complete.
func (m *matching) fixMate(v, from, step int) int {
	// The loop ends at v's present mate, if not before.
	for wish := from; ; wish += step {
		if m.fixed[wish] || !m.allowed[v][wish] {
			continue
		}
		m.fixed[v], m.fixed[wish] = true, true
		if m.mate[v] == wish {
			return wish
		}
		before := slices.Clone(m.mate)
		m.mate[before[v]], m.mate[before[wish]], m.mate[v], m.mate[wish] = none, none, wish, v
		if m.augment(before[v]) {
			return wish
		}
		m.mate, m.fixed[wish] = before, false
	}
}

// An alternatingTree grows from a vertex with no mate, in search of another such vertex.
type alternatingTree struct {
	*matching
	// cameFrom leads back towards the root, and base names the blossom that a vertex has been
	// shrunk into.
	cameFrom, base []int
	outer          []bool
	queue          []int
}

// augment finds a mate for root along an augmenting path, and reports false if there is no path.
func (m *matching) augment(root int) bool {
	n := len(m.mate)
	t := &alternatingTree{matching: m, cameFrom: slices.Repeat([]int{none}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range t.base {
		t.base[v] = v
	}
	for t.reach(root); len(t.queue) > 0; t.queue = t.queue[1:] {
		v := t.queue[0]
		for w := range n {
			switch {
			case !m.allowed[v][w] || m.fixed[w] || t.base[v] == t.base[w] || m.mate[v] == w:
			case t.outer[w]:
				t.shrink(v, w)
			case t.cameFrom[w] != none:
			case m.mate[w] != none:
				t.cameFrom[w] = v
				t.reach(m.mate[w])
			default:
				t.cameFrom[w] = v
				t.flipPathFrom(w)
				return true
			}
		}
	}
	return false
}

func (t *alternatingTree) reach(v int) {
	if !t.outer[v] {
		t.outer[v] = true
		t.queue = append(t.queue, v)
	}
}

func (t *alternatingTree) flipPathFrom(w int) {
	for w != none {
		v := t.cameFrom[w]
		next := t.mate[v]
		t.mate[v], t.mate[w], w = w, v, next
	}
}

// shrink treats the odd cycle that the edge v–w closes as one outer vertex.
func (t *alternatingTree) shrink(v, w int) {
	ancestors := t.basesToRoot(w)
	line := t.basesToRoot(v)
	stem := line[slices.IndexFunc(line, func(b int) bool { return slices.Contains(ancestors, b) })]

	inCycle := make([]bool, len(t.base))
	for _, edge := range [][2]int{{v, w}, {w, v}} {
		for at, across := edge[0], edge[1]; t.base[at] != stem; at = t.cameFrom[across] {
			inCycle[t.base[at]], inCycle[t.base[t.mate[at]]] = true, true
			t.cameFrom[at], across = across, t.mate[at]
		}
	}
	for u, base := range t.base {
		if inCycle[base] {
			t.base[u] = stem
			t.reach(u)
		}
	}
}

func (t *alternatingTree) basesToRoot(v int) []int {
	bases := []int{t.base[v]}
	for b := t.base[v]; t.mate[b] != none; bases = append(bases, b) {
		b = t.base[t.cameFrom[t.mate[b]]]
	}
	return bases
}
