//go:build race

package engine_test

// The race detector makes the deepest walks take minutes, and has nothing to find in them.
var (
	ultimateCounts = []int{81, 720, 6336, 55080}
	solvedBoards   = []solvedBoard{{4, 3, 3, 1}}
)
