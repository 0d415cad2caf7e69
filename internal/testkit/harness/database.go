package harness

import (
	"database/sql"
	"strings"

	"tttd/internal/storage/datadir"
)

// DatabasePath returns the path of the SQLite file of a server on fake time.
func (s Server) DatabasePath() string { return datadir.DatabasePath(s.Config().DataDir) }

// CountRows counts the rows in a table of a server on fake time.
func (s Server) CountRows(table string) (n int) {
	db := Must(sql.Open("sqlite", "file:"+datadir.DatabasePath(s.Config().DataDir)+"?mode=ro"))
	defer db.Close()
	s.OK(db.QueryRow(`SELECT count(*) FROM ` + table).Scan(&n))
	return n
}

// DumpRows returns every value that a query finds, each followed by a space.
func DumpRows(db *sql.DB, query string) string {
	rows := Must(db.Query(query))
	defer rows.Close()
	var text strings.Builder
	values := make([]any, len(Must(rows.Columns())))
	for i := range values {
		values[i] = new(sql.NullString)
	}
	for rows.Next() {
		Must(0, rows.Scan(values...))
		for _, value := range values {
			text.WriteString(value.(*sql.NullString).String + " ")
		}
	}
	return Must(text.String(), rows.Err())
}
