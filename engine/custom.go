package engine

import "fmt"

const minSide, maxSide = 3, 19

// custom is k or more in a row on a board of any size.
type custom struct{ classic }

func (custom) shape(r Rules) (width, height, k int, err error) {
	if min(r.Width, r.Height) < minSide || max(r.Width, r.Height) > maxSide {
		return 0, 0, 0, fmt.Errorf("%w: width and height must be from %d to %d", ErrBadRules, minSide, maxSide)
	}
	if longest := max(r.Width, r.Height); r.K < minSide || r.K > longest {
		return 0, 0, 0, fmt.Errorf("%w: k must be from %d to %d on this board", ErrBadRules, minSide, longest)
	}
	return r.Width, r.Height, r.K, nil
}
