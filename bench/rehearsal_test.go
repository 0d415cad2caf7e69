package main

import (
	"log/slog"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/party/rehearsal"
	"tttd/protocol"
	"tttd/server"
)

func BenchmarkFortyEntrants(b *testing.B) {
	for format, matches := range map[protocol.Format]int{protocol.Knockout: 63, protocol.Swiss: 6 * 20, protocol.RoundRobin: 40 * 39 / 2} {
		b.Run(string(format), func(b *testing.B) {
			running, err := app.Start(b.Context(), app.Config{Addr: "127.0.0.1:0", Config: server.Config{DataDir: b.TempDir(), Logger: slog.New(slog.DiscardHandler)}})
			if err != nil {
				b.Fatal(err)
			}
			defer running.Close()
			for b.Loop() {
				finished, err := rehearsal.Rehearsal{
					Server: client.Client{URL: running.LocalURL(), Token: protocol.NewToken()}, AsPeople: true, Entrants: 40,
					Options: protocol.TournamentOptions{Format: format, PauseMS: new(int64(0))},
					OnOpen:  func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
				}.Run(b.Context())
				if err != nil || len(finished.Matches) != matches {
					b.Fatalf("got %d matches, want %d: %v", len(finished.Matches), matches, err)
				}
			}
		})
	}
}
