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

// checkWholeBelow is the file size below which start-up checks every page. A larger file has its
// pages checked after start-up, so that start-up does not slow as history grows.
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

// damageMarkerPath returns the path of the file that a server leaves when it finds damage, so that
// the next start checks every page.
func damageMarkerPath(path string) string { return path + "-damaged" }

// inspect checks, without writing, that a SQLite file is safe to open. It fails if the file is
// damaged, newer than this tttd, another program's, or beside another database's log. A missing
// file passes.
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
	// Unlike quick_check, this finds indexes that do not match their tables.
	return expectOK(ctx, db, `PRAGMA integrity_check(1)`)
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

// expectOK runs a check whose answer is "ok" or a description of damage. It fails with errDamaged
// for any answer but "ok".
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

// explainDamage wraps a SQLite corruption error in errDamaged, which says what to do. It returns
// any other error unchanged.
func explainDamage(err error) error {
	if isDamage(err) && !errors.Is(err, errDamaged) {
		return fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return err
}
