package store

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"tttd/protocol"
)

func (f fixture) checkSince(version int64, want string) {
	f.Helper()
	row := must(f.Tournament(f.Context(), "CUP", version))
	if got := fmt.Sprint(row.Version, " ", row.Head, " ", row.Matches); got != want {
		f.Errorf("since version %d: got %q, want %q", version, got, want)
	}
}

func TestATournamentIsSavedWholeOverOneVersionAndReadFromAny(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		save := func(version int64, head string, matches ...MatchRow) bool {
			return must(f.SaveTournament(f.Context(), TournamentRow{Code: "CUP", Version: version, Status: protocol.TournamentRunning, Head: head, Matches: matches}))
		}
		must(f.CreateTournament(f.Context(), TournamentRow{Code: "CUP", Status: protocol.TournamentOpen, Head: "open"}))
		save(2, "started", MatchRow{Number: 2, Record: "b"}, MatchRow{Number: 1, Record: "a"})

		var saved atomic.Int32
		var racing sync.WaitGroup
		for range 10 {
			racing.Go(func() {
				if save(3, "", MatchRow{Number: 2, Record: "b won"}) {
					saved.Add(1)
				}
			})
		}
		racing.Wait()
		if saved.Load() != 1 {
			f.Errorf("one version was saved %d times", saved.Load())
		}
		save(3, "too late", MatchRow{Number: 1, Record: "too late"})

		f.checkSince(0, "3 started [{1  a} {2  b won}]")
		f.checkSince(2, "3  [{2  b won}]")
		f.checkSince(3, "3  []")
		_, err := f.Tournament(f.Context(), "NONE", 0)
		is(f, err, ErrNoTournament)
	})
}

func TestProgressChangesWithAnOpenRoomAndEndsWithIt(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		code := f.create(protocol.Options{})
		row := TournamentRow{Code: "CUP", Version: 2, Status: protocol.TournamentFinished, Head: "{}", Matches: []MatchRow{{1, code, "{}"}}}
		must(f.CreateTournament(f.Context(), row))
		must(f.SaveTournament(f.Context(), row))
		before := must(f.TournamentsInProgress(f.Context()))
		f.play(code, 4)
		after := must(f.TournamentsInProgress(f.Context()))
		row.Version, row.Matches[0].OpenRoom = 3, ""
		must(f.SaveTournament(f.Context(), row))
		last := must(f.TournamentsInProgress(f.Context()))
		if len(before) != 1 || len(after) != 1 || before[0] == after[0] || len(last) != 0 {
			f.Errorf("got %v, %v after a move, and %v; want two that differ, and none", before, after, last)
		}
	})
}
