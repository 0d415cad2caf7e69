package engine

import "fmt"

// Custom is K or more in a row on Width×Height.
const Custom Variant = "custom"

type custom struct{ classic }

func (custom) name() Variant { return Custom }

func (custom) sideLimits() (least, most int) { return 3, 20 }

func (c custom) shape(r Rules) (width, height, k int, err error) {
	minSide, maxSide := c.sideLimits()
	if min(r.Width, r.Height) < minSide || max(r.Width, r.Height) > maxSide {
		return 0, 0, 0, fmt.Errorf("%w: width and height must be from %d to %d", ErrBadRules, minSide, maxSide)
	}
	if longest := max(r.Width, r.Height); r.K < minSide || r.K > longest {
		return 0, 0, 0, fmt.Errorf("%w: k must be from %d to %d on this board", ErrBadRules, minSide, longest)
	}
	return r.Width, r.Height, r.K, nil
}
