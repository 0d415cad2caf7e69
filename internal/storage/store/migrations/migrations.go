// Package migrations has the steps from an empty database to the current storage format. Each runs
// on SQLite and on PostgreSQL, in one transaction. A step that has been released is never changed.
package migrations

import (
	"embed"

	"github.com/pressly/goose/v3"
)

// Format is the current storage format, which is the number of the last migration.
const Format = 12

// FirstToBlank is the first format in which SQLite overwrites deleted rows with zeros.
const FirstToBlank = 6

// InSQL has the migrations that are plain SQL.
//
//go:embed *.sql
var InSQL embed.FS

// InGo returns the migrations that are written in Go.
func InGo(dialect goose.Dialect) []*goose.Migration {
	return []*goose.Migration{matchesAsRows(dialect), players(), whatIsDecided(dialect), timeOfAName(dialect), evenings(), gamesWrittenOnce()}
}
