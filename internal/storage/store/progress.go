package store

import (
	"context"
	"database/sql"

	"tttd/protocol"
)

// A ProgressStore keeps what each player has achieved alone: against the bots, and at puzzles.
type ProgressStore struct{ *database }

// Achievements returns the names of a player's achievements.
func (s ProgressStore) Achievements(ctx context.Context, player string) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT name FROM achievements WHERE player = $1 ORDER BY name`, player)
}

// AddAchievement stores an achievement, unless the player has it already.
func (s ProgressStore) AddAchievement(ctx context.Context, player, name string) error {
	_, err := s.exec(ctx, `INSERT INTO achievements (player, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, player, name)
	return err
}

// A PuzzleDay is how a player has got on with one day's puzzle.
type PuzzleDay struct {
	Day           protocol.Date
	Misses, Hints int
	// IsOnTime is set if the puzzle was solved on its own day.
	IsSolved, IsOnTime bool
}

// PuzzleDays returns the days whose puzzles a player has tried, the latest first.
func (s ProgressStore) PuzzleDays(ctx context.Context, player string) ([]PuzzleDay, error) {
	scan := func(rows *sql.Rows, d *PuzzleDay) error {
		return rows.Scan(&d.Day, &d.Misses, &d.Hints, &d.IsSolved, &d.IsOnTime)
	}
	return read(ctx, s.database, scan, `SELECT day, misses, hints, solved, on_time FROM puzzle_days WHERE player = $1 ORDER BY day DESC`, player)
}

// AddToPuzzleDay adds misses, hints or a solution to a player's day. Misses and hints count only
// until the puzzle is first solved.
func (s ProgressStore) AddToPuzzleDay(ctx context.Context, player string, d PuzzleDay) error {
	_, err := s.exec(ctx, `INSERT INTO puzzle_days AS d (player, day, misses, hints, solved, on_time) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (player, day) DO UPDATE SET solved = d.solved OR excluded.solved, on_time = d.on_time OR excluded.on_time,
			misses = d.misses + CASE WHEN d.solved THEN 0 ELSE excluded.misses END, hints = d.hints + CASE WHEN d.solved THEN 0 ELSE excluded.hints END`,
		player, string(d.Day), d.Misses, d.Hints, d.IsSolved, d.IsOnTime)
	return err
}

// TransferProgress adds one player's progress to another's, and takes it from the first.
func (s ProgressStore) TransferProgress(ctx context.Context, from, to string) error {
	for _, copyRows := range []string{
		`INSERT INTO achievements (player, name) SELECT CAST($2 AS TEXT), name FROM achievements WHERE player = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO puzzle_days AS d (player, day, misses, hints, solved, on_time)
			SELECT CAST($2 AS TEXT), day, misses, hints, solved, on_time FROM puzzle_days WHERE player = $1
			ON CONFLICT (player, day) DO UPDATE SET solved = d.solved OR excluded.solved, on_time = d.on_time OR excluded.on_time`,
	} {
		if _, err := s.exec(ctx, copyRows, from, to); err != nil {
			return err
		}
	}
	if _, err := s.exec(ctx, `DELETE FROM achievements WHERE player = $1`, from); err != nil {
		return err
	}
	_, err := s.exec(ctx, `DELETE FROM puzzle_days WHERE player = $1`, from)
	return err
}
