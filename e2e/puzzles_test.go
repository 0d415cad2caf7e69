package e2e

import (
	"fmt"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/bots/puzzle"
	"tttd/internal/people/progress"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func dateIn(days int) protocol.Date { return protocol.DateOf(time.Now().UTC().AddDate(0, 0, days)) }

func tryPuzzle(s harness.Server, who client.Client, date, today protocol.Date, moves ...int) harness.Response {
	return s.API(who.Token, "POST", "puzzles/"+string(date)+"/attempts", string(protocol.Encode(protocol.PuzzleAttempt{Moves: moves, Today: string(today)})))
}

// solve plays a day's puzzle through, for somebody whose own date is today, and returns the
// verdicts.
func solve(s harness.Server, who client.Client, date, today protocol.Date) (verdicts []protocol.PuzzleOutcome) {
	daily := harness.Must(puzzle.On(date))
	var moves []int
	for range daily.WinIn {
		moves = append(moves, harness.Must(daily.Hint(moves)))
		verdicts = append(verdicts, harness.Decode[protocol.PuzzleVerdict](tryPuzzle(s, who, date, today, moves...)).Verdict)
	}
	return verdicts
}

func miss(s harness.Server, who client.Client, date protocol.Date) {
	daily := harness.Must(puzzle.On(date))
	wrong := daily.Start.Legal()[0]
	if wrong == harness.Must(daily.Hint(nil)) {
		wrong = daily.Start.Legal()[1]
	}
	harness.Equal(s, harness.Decode[protocol.PuzzleVerdict](tryPuzzle(s, who, date, "", wrong)).Verdict, protocol.PuzzleWrong)
}

func progressOf(s harness.Server, who client.Client) progress.Progress {
	return harness.Decode[progress.Progress](onOwnRoute(s, who.Token, "GET", "progress", ""))
}

func achieve(s harness.Server, who client.Client, names ...string) harness.Response {
	return onOwnRoute(s, who.Token, "POST", "progress", `{"achievements":`+string(protocol.Encode(names))+`}`)
}

func TestADatesPuzzleIsTheSameHoweverTheDateIsTyped(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		sunday := d.Get("/api/v1/puzzles/daily?date=2027-01-31")
		harness.Contains(d, sunday.Body, `"puzzle":"2027-01-31"`, `"variant":"gomoku"`, `"first":"O"`, `"win_in":4`)
		for _, typed := range []string{"2027-1-31", "2027/01/31", "+2027.1.31+", "２０２７－０１－３１"} {
			harness.Equal(d, d.Get("/api/v1/puzzles/daily?date="+typed).Body, sunday.Body)
		}
		for _, typed := range []string{"2027-02-30", "31-01-2027", "tomorrow"} {
			harness.Equal(d, d.Get("/api/v1/puzzles/daily?date="+typed).Outcome(), "400 bad_request")
		}
		harness.Equal(d, harness.Decode[protocol.Puzzle](d.Get("/api/v1/puzzles/daily")).Puzzle, protocol.DateOf(time.Now()))

		ana := d.NewClient("Ana")
		harness.Equal(d, fmt.Sprint(solve(d.Server, ana, "2027-01-31", "")), "[right right right solved]")
		harness.Equal(d, tryPuzzle(d.Server, ana, "first", "", 0).Outcome(), "404 not_found")
		harness.Equal(d, tryPuzzle(d.Server, ana, "2027-01-31", "", 999).ErrorReason(), "bad_moves")
		harness.Equal(d, tryPuzzle(d.Server, client.Client{}, "2027-01-31", "", 0).Outcome(), "401 bad_token")
		harness.Equal(d, len(progressOf(d.Server, ana).Puzzles), 0) // that day has not come
	})
}

func TestAStreakCountsThePuzzlesThatWereSolvedOnTheirOwnDays(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana := d.NewClient("Ana")
		checkStreak := func(days int, until protocol.Date) {
			d.Helper()
			got := progressOf(d.Server, ana)
			harness.Equal(d, fmt.Sprint(got.Streak, got.StreakUntil), fmt.Sprint(days, until))
		}
		for range 3 {
			d.StayDownFor(24 * time.Hour)
			solve(d.Server, ana, dateIn(0), dateIn(0))
		}
		checkStreak(3, dateIn(0))

		d.StayDownFor(48 * time.Hour)
		solve(d.Server, ana, dateIn(-1), dateIn(0))
		solve(d.Server, ana, dateIn(-9), dateIn(-9))
		checkStreak(3, dateIn(-2))

		// It is just after midnight in Greenwich, and still yesterday further west.
		solve(d.Server, ana, dateIn(-1), dateIn(-1))
		checkStreak(4, dateIn(-1))
		d.StayDownFor(48 * time.Hour)
		solve(d.Server, ana, dateIn(0), "")
		checkStreak(1, dateIn(0))
	})
}

func TestProgressFollowsALinkAndGoesWithAnErasure(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		laptop, phone, today := d.NewClient("Ana"), d.NewClient(""), dateIn(0)
		miss(d.Server, laptop, today)
		achieve(d.Server, laptop, "beaten.gomoku.1", "learnt.gomoku")
		achieve(d.Server, phone, "beaten.gomoku.1", "beaten.custom.7.7.4.2")
		solve(d.Server, phone, today, today)
		harness.Equal(d, adoptCode(d.Server, phone, newDeviceCode(d.Server, laptop.Token, "me/link").Code).Status, 200)
		miss(d.Server, phone, today)
		want := `"achievements":["beaten.custom.7.7.4.2","beaten.gomoku.1","learnt.gomoku"],"puzzles":[{"date":"` + string(today) + `","is_solved":true,"misses":1}],"streak":1,`
		harness.Contains(d, string(protocol.Encode(progressOf(d.Other, laptop))), want)
		harness.Contains(d, string(protocol.Encode(progressOf(d.Server, phone))), want)

		d.MustAPI(laptop.Token, "DELETE", "me", "")
		harness.Equal(d, harness.DumpRows(d.DB, `SELECT player FROM achievements UNION ALL SELECT player FROM puzzle_days`), "")
	})
}

func TestProgressIsLimited(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana := s.NewClient("Ana")
		s.MustAPI(ana.Token, "PATCH", "me", `{"name":"Ana"}`)
		harness.Equal(s, achieve(s, ana, "beaten.gomoku.1", "<b>").Outcome(), "400 bad_request")
		var many []string
		for n := range progress.MaxAchievements + 1 {
			many = append(many, fmt.Sprintf("beaten.custom.%d.%d.3.1", n/25, n%25))
		}
		harness.Equal(s, len(harness.Decode[progress.Progress](achieve(s, ana, many...)).Achievements), progress.MaxAchievements)
		harness.Equal(s, achieve(s, ana, "learnt.gomoku").Outcome(), "429 rate_limited")
		harness.Equal(s, achieve(s, s.NewClient(""), "learnt.gomoku").Status, 200)
		harness.Equal(s, achieve(s, s.NewClient(""), "learnt.gomoku").Outcome(), "429 rate_limited")
	}, func(c *app.Config) {
		c.Limits.Practice, c.Limits.Newcomers = harness.AllowOnly(2), harness.AllowOnly(1)
	})
}
