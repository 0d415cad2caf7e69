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

// A larger file has only its header and schema checked, so that start-up does not slow as history grows.
const checkWholeBelow = 16 << 20

var (
	errDamaged = errors.New("it is damaged; restore a backup, or move it away to start afresh")
	errForeign = errors.New("it is another program's database; move it away, or choose another --data")
)

func fileURI(path, mode string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // Windows paths start with a drive
	return (&url.URL{Scheme: "file", Path: path, RawQuery: "mode=" + mode}).String()
}

// inspect reads a file, if there is one, and says why it must not be written to.
func inspect(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", fileURI(path, "ro")+waitWhenBusy)
	if err != nil {
		return err
	}
	defer db.Close()

	err = inspectContents(ctx, db, info.Size() < checkWholeBelow)
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		if primary := cause.Code() & 0xff; primary == sqlitecodes.SQLITE_CORRUPT || primary == sqlitecodes.SQLITE_NOTADB {
			return fmt.Errorf("%w (%w)", errDamaged, err)
		}
	}
	return err
}

func inspectContents(ctx context.Context, db *sql.DB, whole bool) error {
	tables, err := collect(ctx, db, scanValue[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil || len(tables) == 0 {
		return err
	}
	if !slices.Contains(tables, versionTable) {
		return errForeign
	}
	if err := checkVersion(ctx, db); err != nil || !whole {
		return err
	}
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return errDamaged
}
