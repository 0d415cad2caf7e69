package api

import (
	"fmt"
	"math"

	"tttd/protocol"
)

func (s *Server) findSeason(r *request) (protocol.Season, error) {
	return s.Seasons.Table(r.ctx, r.number("season", 0, math.MaxInt32))
}

func (s *Server) season(r *request) (any, error) { return s.findSeason(r) }

func (s *Server) seasonCSV(r *request) (any, error) {
	season, err := s.findSeason(r)
	return table(fmt.Sprint("season-", season.Season), `rank name points evenings player`, func(add func(...any) error) (err error) {
		for _, row := range season.Standings {
			err = add(row.Rank, asText(row.Name), row.Points, row.Evenings, row.Player)
		}
		return err
	}), err
}

func (s *Server) beginSeason(r *request, wanted protocol.NewSeason) (any, error) {
	if err := s.Seasons.Begin(r.ctx, wanted); err != nil {
		return nil, err
	}
	return s.Seasons.Table(r.ctx, 0)
}

// thenCount wraps a handler that may change an evening's results, so that the seasons have the
// change by the time that the request is answered.
func (s *Server) thenCount(change handler) handler {
	return func(r *request) (any, error) {
		answer, err := change(r)
		if err == nil {
			_ = s.Evenings.Count(r.ctx) // [evening.Service.KeepCounting] makes up for a failure
		}
		return answer, err
	}
}
