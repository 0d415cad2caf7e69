package store

// secure_delete blanks what SQLite deletes, but copies stay in two places: its log, and the unused middle of a page
// whose rows were once moved. VACUUM would clear those, and stop every move for as long as it takes to write the whole file.

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"slices"
)

const pagesWipedAtOnce = 64

var errLogInUse = errors.New("another program is reading the database")

// WipeDeleted gets what has been deleted out of SQLite's files. It reports false if it must be tried again, as during a backup.
func (s *Store) WipeDeleted(ctx context.Context) (wiped bool, err error) {
	if s.file == nil || s.file.trouble() != nil {
		return s.file == nil, nil
	}
	// No move is stored while this connection waits for readers, so it soon gives up.
	db, err := sql.Open("sqlite", fileURI(s.file.path, "rw")+"&_pragma=busy_timeout(100)"+durable)
	if err != nil {
		return false, err
	}
	defer db.Close()
	pages, err := pagesWithLeftovers(ctx, db)
	if err != nil {
		return false, s.noteDamage(err)
	}
	for some := range slices.Chunk(pages, pagesWipedAtOnce) {
		if err := s.backend.write(ctx, func(ctx context.Context, q querier) error { return wipePages(ctx, q, some) }); err != nil {
			return false, err
		}
	}
	if err = emptyLog(ctx, db); errors.Is(err, errLogInUse) {
		return false, nil
	}
	return err == nil, err
}

// unusedMiddle returns the bytes between a page's list of rows and the rows, as https://sqlite.org/fileformat.html describes them.
// Only the leaf of a table has rows. No other page of a file under 800 GB begins with its mark.
func unusedMiddle(page []byte) []byte {
	const tableLeaf, headerBytes, pointerBytes = 0x0d, 8, 2
	from := headerBytes + pointerBytes*int(binary.BigEndian.Uint16(page[3:]))
	to := int(binary.BigEndian.Uint16(page[5:]))
	if page[0] != tableLeaf || from > to || to > len(page) {
		return nil
	}
	return page[from:to]
}

func pagesWithLeftovers(ctx context.Context, db *sql.DB) (numbers []int64, err error) {
	_, err = collect(ctx, db, func(rows *sql.Rows, _ *struct{}) error {
		var number int64
		var page sql.RawBytes
		if err := rows.Scan(&number, &page); err != nil {
			return err
		}
		if middle := unusedMiddle(page); bytes.Count(middle, []byte{0}) < len(middle) {
			numbers = append(numbers, number)
		}
		return nil
	}, `SELECT pgno, data FROM sqlite_dbpage`)
	return numbers, err
}

// wipePages reads each page again, inside the transaction that writes it.
func wipePages(ctx context.Context, q querier, numbers []int64) error {
	for _, number := range numbers {
		var page []byte
		if err := q.QueryRowContext(ctx, `SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number).Scan(&page); err != nil {
			return err
		}
		clear(unusedMiddle(page))
		if _, err := q.ExecContext(ctx, `UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number); err != nil {
			return err
		}
	}
	return nil
}

func emptyLog(ctx context.Context, q querier) error {
	var busy bool
	err := q.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
	if err == nil && busy {
		return errLogInUse
	}
	return err
}
