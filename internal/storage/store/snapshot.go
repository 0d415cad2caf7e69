package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"

	"tttd/internal/process/scratch"
)

// WithBackup makes a backup of the open store, passes it to use, and deletes it. The backup is a
// SQLite file, even of a cluster, so "tttd restore" takes it.
func (s *Store) WithBackup(ctx context.Context, use func(backup io.Reader) error) error {
	parent := os.TempDir()
	if s.file != nil {
		parent = filepath.Dir(s.file.path) // the temporary directory may be in memory
	}
	work, err := scratch.New(parent)
	if err != nil {
		return err
	}
	defer work.Remove()
	target := filepath.Join(work.Path, "backup.db")
	if s.file != nil {
		err = Backup(ctx, s.file.path, target)
	} else {
		err = s.copyRowsToFile(ctx, target)
	}
	if err != nil {
		return err
	}
	backup, err := os.Open(target)
	if err != nil {
		return err
	}
	defer backup.Close()
	return use(backup)
}

// copyRowsToFile makes a SQLite file with all the store's data, as it was at one moment.
func (s *Store) copyRowsToFile(ctx context.Context, path string) error {
	file, err := sql.Open("sqlite", fileURI(path, "rwc"))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := migrate(ctx, goose.DialectSQLite3, file); err != nil {
		return err
	}
	from, err := s.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = from.Rollback() }()
	to, err := file.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = to.Rollback() }()
	for _, table := range dataTables {
		if err := copyRows(ctx, from, to, table); err != nil {
			return fmt.Errorf("copy %s: %w", table, err)
		}
	}
	return to.Commit()
}

func copyRows(ctx context.Context, from, to *sql.Tx, table string) error {
	query := `SELECT * FROM ` + table
	if table == "settings" { // a single server's backup does not have the host's token either
		query += ` WHERE name <> '` + HostTokenSetting + `'`
	}
	rows, err := from.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	names, _ := rows.Columns() // these fail only once the rows are closed
	columns, _ := rows.ColumnTypes()
	insert, err := to.PrepareContext(ctx, `INSERT OR REPLACE INTO `+table+` (`+strings.Join(names, ", ")+`) VALUES (`+placeholders(1, len(names))+`)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for err == nil && rows.Next() {
		var values []any
		if values, err = scanPortably(rows, columns); err == nil {
			_, err = insert.ExecContext(ctx, values...)
		}
	}
	return errors.Join(err, rows.Err())
}
