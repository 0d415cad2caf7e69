package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

// A larger file has its pages checked after start-up, so that start-up does not slow as history grows.
const checkWholeBelow = 16 << 20

var (
	errDamaged = errors.New("it is damaged; restore a backup (tttd restore FILE), or move it away to start afresh")
	errForeign = errors.New("it is another program's database; move it away, or choose another --data")
)

func fileURI(path, mode string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // Windows paths start with a drive
	return (&url.URL{Scheme: "file", Path: path, RawQuery: "mode=" + mode}).String()
}

func openReadOnly(path string) (*sql.DB, error) {
	return sql.Open("sqlite", fileURI(path, "ro")+waitWhenBusy)
}

// damageMarkerPath names a file that a server leaves when it finds damage, so that the next start looks at every page.
func damageMarkerPath(path string) string { return path + "-damaged" }

// inspect reads a file, if there is one, and says why it must not be written to.
func inspect(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := checkLog(path); err != nil {
		return err
	}
	db, err := openReadOnly(path)
	if err != nil {
		return err
	}
	defer db.Close()

	_, err = os.Stat(damageMarkerPath(path))
	wasDamaged := err == nil
	return explainDamage(inspectContents(ctx, db, wasDamaged || info.Size() < checkWholeBelow))
}

func inspectContents(ctx context.Context, db *sql.DB, whole bool) error {
	tables, err := tablesOf(ctx, db)
	if err != nil || len(tables) == 0 {
		return err
	}
	if err := checkOwner(ctx, db, tables); err != nil || !whole {
		return err
	}
	return expectOK(ctx, db, `PRAGMA integrity_check(1)`) // only this finds indexes from another time than their tables
}

func tablesOf(ctx context.Context, db *sql.DB) ([]string, error) {
	return collect(ctx, db, scanValue[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
}

// checkOwner fails unless the database was made by this tttd or an older one.
func checkOwner(ctx context.Context, db *sql.DB, tables []string) error {
	if !slices.Contains(tables, versionTable) {
		return errForeign
	}
	_, err := formatOf(ctx, db)
	return err
}

func checkPages(ctx context.Context, db *sql.DB) error {
	return expectOK(ctx, db, `PRAGMA quick_check(1)`)
}

// expectOK runs a query that answers with "ok", or with what is damaged.
func expectOK(ctx context.Context, db *sql.DB, query string) error {
	var verdict string
	if err := db.QueryRowContext(ctx, query).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%w (%s)", errDamaged, strings.Join(strings.Fields(verdict), " "))
}

func isDamage(err error) bool {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		primary := cause.Code() & 0xff
		return primary == sqlitecodes.SQLITE_CORRUPT || primary == sqlitecodes.SQLITE_NOTADB
	}
	return errors.Is(err, errDamaged)
}

// explainDamage adds advice to SQLite's own word for it.
func explainDamage(err error) error {
	if isDamage(err) && !errors.Is(err, errDamaged) {
		return fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return err
}
