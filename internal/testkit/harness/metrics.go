package harness

import (
	"strconv"
	"strings"
)

// Metric returns the value of a series in /metrics, or zero if there is no such series.
func (s Server) Metric(series string) float64 {
	for line := range strings.Lines(s.Get("/metrics", "Authorization", "Bearer "+HostToken).Body) {
		if value, ok := strings.CutPrefix(line, series+" "); ok {
			return Must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return 0
}

// WaitForConnections waits until the server counts exactly n connections.
func (s Server) WaitForConnections(n float64) {
	s.Helper()
	s.Eventually("the connections settle", func() bool { return s.Metric("tttd_connections") == n })
}
