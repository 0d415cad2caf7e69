package api

// These routes have the daily puzzles, and a player's progress at those and against the bots.

import (
	"time"

	"tttd/internal/bots/puzzle"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

func (s *Server) dailyPuzzle(r *request) (_ any, err error) {
	date := protocol.DateOf(time.Now())
	if typed := r.query("date"); typed != "" {
		if date, err = protocol.ParseDate(typed); err != nil {
			return nil, err
		}
	}
	daily, err := puzzle.On(date)
	if err != nil {
		return nil, err
	}
	return daily.Public(), nil
}

func (r *request) puzzle() (puzzle.Puzzle, error) {
	date, err := protocol.ParseDate(r.PathValue("puzzle"))
	if err != nil {
		return puzzle.Puzzle{}, protocol.Errorf(protocol.CodeNotFound, "there is no such puzzle")
	}
	return puzzle.On(date)
}

// practising wraps a handler that may store progress. Anybody can make up players, so one with no
// name counts as a newcomer each time.
func (s *Server) practising(handle handler) handler {
	return func(r *request) (any, error) {
		if r.caller.Name == "" {
			return s.rateLimited(limit.Newcomers, handle)(r)
		}
		return s.rateLimited(limit.Practice, handle)(r)
	}
}

func (s *Server) attemptPuzzle(r *request, attempt protocol.PuzzleAttempt) (any, error) {
	daily, err := r.puzzle()
	var today protocol.Date
	if err == nil && attempt.Today != "" {
		today, err = protocol.ParseDate(attempt.Today)
	}
	if err != nil {
		return nil, err
	}
	verdict, err := daily.Judge(attempt.Moves)
	if err != nil {
		return nil, err
	}
	return verdict, s.Progress.NoteAttempt(r.ctx, r.caller.ID, daily.Date, today, verdict.Verdict)
}

func (s *Server) hintForPuzzle(r *request, soFar protocol.PuzzleAttempt) (any, error) {
	daily, err := r.puzzle()
	if err != nil {
		return nil, err
	}
	cell, err := daily.Hint(soFar.Moves)
	if err != nil {
		return nil, err
	}
	return protocol.Hint{Cell: cell}, s.Progress.NoteHint(r.ctx, r.caller.ID, daily.Date)
}

func (s *Server) progress(r *request) (any, error) { return s.Progress.Of(r.ctx, r.caller.ID) }

func (s *Server) achieve(r *request, body struct {
	Achievements []string `json:"achievements"`
}) (any, error) {
	if err := s.Progress.Achieve(r.ctx, r.caller.ID, body.Achievements); err != nil {
		return nil, err
	}
	return s.progress(r)
}
