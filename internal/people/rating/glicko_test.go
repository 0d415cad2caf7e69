package rating

import (
	"math"
	"testing"
)

func TestGlickmansExample(t *testing.T) {
	got := strength{1500, 200, 0.06}.after(
		outcome{strength{rating: 1400, deviation: 30}, 1},
		outcome{strength{rating: 1550, deviation: 100}, 0},
		outcome{strength{rating: 1700, deviation: 300}, 0},
	)
	if math.Abs(got.rating-1464.06) > 0.02 || math.Abs(got.deviation-151.52) > 0.01 || math.Abs(got.volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

func TestAnUpsetAfterALongStreakStaysSane(t *testing.T) {
	strong, weak := newcomer, newcomer
	for range 5000 {
		strong, weak = strong.after(outcome{weak, 1}), weak.after(outcome{strong, 0})
	}
	if upset := strong.after(outcome{weak, 0}); !(upset.rating < strong.rating && upset.rating > 1500 && upset.volatility < 0.1) {
		t.Errorf("%+v became %+v", strong, upset)
	}
}
