package e2e

import (
	"database/sql"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
	"tttd/server"
)

// withHistory returns a data directory with a real room, and copies of its finished game in rooms
// of ten games each.
func withHistory(b *testing.B, games int) (config app.Config, code string) {
	config = app.Config{Addr: "127.0.0.1:0", Config: server.Config{DataDir: b.TempDir(), Logger: slog.New(slog.DiscardHandler)}}
	running := harness.Must(app.Start(b.Context(), config))
	ana := client.Client{URL: running.LocalURL()}
	code = harness.Must(ana.CreateRoom(b.Context(), protocol.Options{Opponent: protocol.OpponentLocal})).Room
	harness.Must(ana.Play(b.Context(), code, harness.FirstLegal))
	running.Close()

	db := harness.Must(sql.Open("sqlite", datadir.DatabasePath(config.DataDir)))
	defer db.Close()
	const counting = `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?) `
	harness.Must(db.Exec(counting+`INSERT INTO rooms (code, epoch, seq, owner, listed, played, clock_runs, created_ms, updated_ms, record)
		SELECT 'old' || i, 1, 1, '', i % 10 = 0, TRUE, FALSE, i, i, record FROM n, (SELECT record FROM rooms LIMIT 1)`, games/10))
	harness.Must(db.Exec(counting+`INSERT INTO games (id, room, number, ended_ms, record)
		SELECT printf('%036d', i), 'old' || (i / 10), i % 10, i, record FROM n, (SELECT record FROM games LIMIT 1)`, games))
	return config, code
}

func BenchmarkHistory(b *testing.B) {
	for _, games := range []int{1000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(games, " games"), func(b *testing.B) {
			config, code := withHistory(b, games)
			var starting, joining time.Duration
			for b.Loop() {
				began := time.Now()
				running := harness.Must(app.Start(b.Context(), config))
				started := time.Now()
				conn := harness.Must(client.Client{URL: running.LocalURL()}.Join(b.Context(), code, client.JoinOptions{Watch: true}))
				starting, joining = starting+started.Sub(began), joining+time.Since(started)
				conn.Close()
				running.Close()
			}
			b.ReportMetric(starting.Seconds()*1000/float64(b.N), "start-ms")
			b.ReportMetric(joining.Seconds()*1000/float64(b.N), "join-ms")
		})
	}
}

// BenchmarkOwnLists gives one player all of a history: its rooms, its games and a rating from each.
func BenchmarkOwnLists(b *testing.B) {
	for _, games := range []int{10, 1000, 100_000} {
		config, _ := withHistory(b, games)
		token := protocol.NewToken()
		id := harness.Must(protocol.PlayerID(token))
		db := harness.Must(sql.Open("sqlite", datadir.DatabasePath(config.DataDir)))
		harness.Must(db.Exec(`UPDATE rooms SET player_o = ?1, opened_ms = created_ms, status = 'finished', record = json_set(record, '$.code', code);
			UPDATE games SET player_o = ?1, player_x = id;
			INSERT INTO rivals SELECT ?1, id, 1, 0, 0, id, FALSE, '' FROM games;
			INSERT INTO rating_history SELECT ?1, 'classic', row_number() OVER (ORDER BY id), id, 1500, 50, 0.06, 0, 0 FROM games;
			INSERT INTO ratings SELECT player, variant, max(games), game, rating, FALSE FROM rating_history`, id))
		db.Close()
		running := harness.Must(app.Start(b.Context(), config))
		for name, path := range map[string]string{
			"profile": "players/" + id, "rated games": "players/" + id + "/games?limit=10", "games": "me/games?limit=10", "rooms": "me/rooms?limit=2",
			"rivals": "me/rivals?limit=10", "hidden rivals": "me/rivals?hidden=true", "calls": "me/calls",
		} {
			b.Run(fmt.Sprint(name, " of ", games), func(b *testing.B) {
				for b.Loop() {
					harness.Server{TB: b, URL: running.LocalURL()}.MustAPI(token, "GET", path, "")
				}
			})
		}
		running.Close()
	}
}
