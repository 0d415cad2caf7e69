//go:build !race

package engine_test

var (
	ultimateCounts = []int{81, 720, 6336, 55080, 473256, 4020960, 33782544}
	solvedBoards   = []solvedBoard{{4, 3, 3, 1}, {4, 4, 3, 1}, {4, 4, 4, 0}}
)
