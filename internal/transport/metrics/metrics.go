// Package metrics defines what a server reports to Prometheus.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tttd/protocol"
)

// Metrics are one server's counters and histograms. They are safe for concurrent use.
type Metrics struct {
	registry *prometheus.Registry

	moves, botMoves                   prometheus.Counter
	refusals                          *prometheus.CounterVec
	moveTime, commitTime, commitBatch prometheus.Histogram
}

// New returns counters at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	histogram := func(name, help string, first float64, buckets int) prometheus.Histogram {
		return add.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(first, 2, buckets)})
	}
	return &Metrics{
		registry: registry,
		moves:    add.NewCounter(prometheus.CounterOpts{Name: "tttd_moves_total", Help: "Moves accepted from sockets."}),
		botMoves: add.NewCounter(prometheus.CounterOpts{Name: "tttd_bot_moves_total", Help: "Moves by built-in bots."}),
		refusals: add.NewCounterVec(prometheus.CounterOpts{Name: "tttd_refusals_total", Help: "Refused frames and requests."}, []string{"code"}),

		moveTime:    histogram("tttd_move_seconds", "From reading a move to queueing its ack, with the commit.", 0.000125, 16),
		commitTime:  histogram("tttd_commit_seconds", "Time to make one batch durable.", 0.000125, 16),
		commitBatch: histogram("tttd_commit_batch_size", "Changes in one batch.", 1, 12),
	}
}

// Gauge adds a gauge, whose value comes from calling read at each scrape.
func (m *Metrics) Gauge(name, help string, read func() int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
}

// Moved counts a move that was accepted from a socket, and records how long it took.
func (m *Metrics) Moved(took time.Duration) {
	m.moves.Inc()
	m.moveTime.Observe(took.Seconds())
}

// BotMoved counts a built-in bot's move.
func (m *Metrics) BotMoved() { m.botMoves.Inc() }

// Refused counts a refused frame or request, by its error code.
func (m *Metrics) Refused(code protocol.Code) { m.refusals.WithLabelValues(string(code)).Inc() }

// Committed records how many changes the store committed in one batch, and how long that took.
func (m *Metrics) Committed(size int, took time.Duration) {
	m.commitBatch.Observe(float64(size))
	m.commitTime.Observe(took.Seconds())
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
