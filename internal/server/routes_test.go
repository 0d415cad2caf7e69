package server

import (
	"maps"
	"slices"
	"testing"

	"tttd/internal/contract"
)

func TestEveryRouteIsDocumented(t *testing.T) {
	served := append(slices.Collect(maps.Keys(new(Server).api())), "GET /metrics")
	for _, route := range contract.Routes {
		if !slices.Contains(served, route.Pattern) {
			t.Errorf("%s is documented, but not served", route.Pattern)
		}
		served = slices.DeleteFunc(served, func(pattern string) bool { return pattern == route.Pattern })
	}
	if len(served) > 0 {
		t.Errorf("not documented: %v", served)
	}
}
