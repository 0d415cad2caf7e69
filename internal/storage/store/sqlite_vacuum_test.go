package store

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tttd/protocol"
	"tttd/room"
)

// Rows that grow make SQLite move their neighbours between pages, which leaves copies behind.
func TestNoCopyOfADeletedRowIsLeftInTheFiles(t *testing.T) {
	path, random := filepath.Join(t.TempDir(), "tttd.db"), rand.New(rand.NewPCG(1, 2))
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := OpenSQLite(t.Context(), path, Config{})
	check(err)
	defer func() { s.Close() }()
	check(s.backend.write(t.Context(), func(ctx context.Context, q querier) error {
		for range 3000 {
			row := random.IntN(400)
			if _, err := q.ExecContext(ctx, upsertSetting, fmt.Sprint(row), strings.Repeat([]string{"Secretname ", "Stays "}[row%2], 1+random.IntN(60))); err != nil {
				return err
			}
		}
		_, err := q.ExecContext(ctx, `DELETE FROM settings WHERE value LIKE 'Secret%'`)
		return err
	}))
	copies := func() (n int) {
		for _, file := range filesOf(path) {
			data, _ := os.ReadFile(file)
			n += bytes.Count(data, []byte("Secretname"))
		}
		return n
	}
	if copies() == 0 {
		t.Fatal("no copy was left behind, so the rows were not moved enough")
	}

	check(s.noteErasure(t.Context()))
	rooms := room.NewRegistry(room.Config{Store: s})
	code := must(rooms.Create(t.Context(), room.Setup{Held: []protocol.Player{{Player: "ana"}, {Player: "bo"}}}))
	for _, player := range []string{"ana", "bo"} {
		check(rooms.Act(t.Context(), code, player, protocol.Command{Type: protocol.CommandSit}))
	}
	if must(s.PurgeErased(t.Context())) || copies() == 0 {
		t.Error("the file was rewritten while a game was in play")
	}

	rooms.Close()
	check(s.Close())
	s = must(OpenSQLite(t.Context(), path, Config{}))
	wiped := must(s.PurgeErased(t.Context()))
	kept, err := read(t.Context(), s.database, scanValue[string], `SELECT name FROM settings WHERE value LIKE 'Stays%'`)
	check(err)
	if !wiped || copies() > 0 || len(kept) != 200 {
		t.Errorf("wiped is %v, with %d copies left and %d of 200 other rows", wiped, copies(), len(kept))
	}
	checker, err := CheckSQLite(t.Context(), path)
	check(err)
	_, err = checker.Records(t.Context(), Decoders{})
	check(err)
}
