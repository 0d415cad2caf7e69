package store

import (
	"context"
	"database/sql"
	"sync"
)

// maxPreparedArguments is the most arguments that a prepared statement may have. A statement with
// more has a list of varying length, so its text seldom comes again.
const maxPreparedArguments = 20

type preparer interface {
	querier
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

// statements is a [querier] that prepares each statement once and caches it, as SQLite takes longer
// to parse most statements than to run them. Parsing each time costs 39% more CPU a move.
type statements struct {
	preparer
	kept sync.Map
}

// find returns the prepared statement for a query, or nil if the query must run unprepared. If
// preparing fails, running the query unprepared reports the error.
func (s *statements) find(ctx context.Context, query string, args []any) *sql.Stmt {
	if kept, found := s.kept.Load(query); found {
		return kept.(*sql.Stmt)
	}
	if len(args) > maxPreparedArguments {
		return nil
	}
	statement, err := s.PrepareContext(ctx, query)
	if err != nil {
		return nil
	}
	kept, raced := s.kept.LoadOrStore(query, statement)
	if raced {
		_ = statement.Close()
	}
	return kept.(*sql.Stmt)
}

func (s *statements) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if statement := s.find(ctx, query, args); statement != nil {
		return statement.ExecContext(ctx, args...)
	}
	return s.preparer.ExecContext(ctx, query, args...)
}

func (s *statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if statement := s.find(ctx, query, args); statement != nil {
		return statement.QueryContext(ctx, args...)
	}
	return s.preparer.QueryContext(ctx, query, args...)
}

func (s *statements) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	if statement := s.find(ctx, query, args); statement != nil {
		return statement.QueryRowContext(ctx, args...)
	}
	return s.preparer.QueryRowContext(ctx, query, args...)
}

// closeStatements closes every prepared statement. Call it before closing the connection, or SQLite
// would keep its log open.
func (s *statements) closeStatements() {
	for _, statement := range s.kept.Range {
		_ = statement.(*sql.Stmt).Close()
	}
}
