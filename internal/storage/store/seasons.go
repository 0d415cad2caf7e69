package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
)

// A SeasonStore keeps seasons, what each guest has earned at each evening, and the sums of that.
type SeasonStore struct{ *database }

// A Season is a series of evenings whose points add up. Seasons are numbered from 1.
type Season struct {
	Number int
	// Name is "" for the first season.
	Name string
}

// Seasons returns every season, the current one first. There is always at least one.
func (s SeasonStore) Seasons(ctx context.Context) ([]Season, error) {
	scan := func(rows *sql.Rows, season *Season) error { return rows.Scan(&season.Number, &season.Name) }
	later, err := read(ctx, s.database, scan, `SELECT number, name FROM seasons ORDER BY number DESC`)
	return append(later, Season{Number: 1}), err
}

// AddSeason stores a season. It reports false if a season has that number already.
func (s SeasonStore) AddSeason(ctx context.Context, season Season) (bool, error) {
	defer s.hub.Publish(hub.Event{Kind: hub.SeasonChanged})
	return s.exec(ctx, `INSERT INTO seasons (number, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, season.Number, season.Name)
}

// A Total is what a player has earned at one or more evenings.
type Total struct {
	Player           string
	Points, Evenings int
}

func scanTotal(rows *sql.Rows, t *Total) error { return rows.Scan(&t.Player, &t.Points, &t.Evenings) }

// SeasonTotals returns each player's total in a season, in the order of their ids. Its cost does
// not depend on the number of evenings.
func (s SeasonStore) SeasonTotals(ctx context.Context, season int) ([]Total, error) {
	return read(ctx, s.database, scanTotal, `SELECT player, points, evenings FROM season_totals WHERE season = $1 ORDER BY player`, season)
}

// EarnedAt returns what each guest has earned at an evening for a season.
func (s SeasonStore) EarnedAt(ctx context.Context, evening string, season int) ([]Total, error) {
	return read(ctx, s.database, scanTotal, `SELECT player, points, 1 FROM attendances WHERE evening = $1 AND season + 0 = $2`, evening, season)
}

// LatestCounted returns the code of the last evening that counts in a season, or "".
func (s SeasonStore) LatestCounted(ctx context.Context, season int) (string, error) {
	return first(read(ctx, s.database, scanValue[string], `SELECT evening FROM attendances WHERE season = $1 ORDER BY began_ms DESC LIMIT 1`, season))
}

// FormerGuests returns the ids of all who have played at an evening.
func (s SeasonStore) FormerGuests(ctx context.Context) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT DISTINCT player FROM season_totals`)
}

// Visits says how many evenings a player has played at, and the Unix time at which the last began.
type Visits struct {
	Evenings int
	LastMS   int64
}

// VisitsOf returns a player's [Visits], which are zero if there have been none.
func (s SeasonStore) VisitsOf(ctx context.Context, player string) (Visits, error) {
	scan := func(rows *sql.Rows, v *Visits) error { return rows.Scan(&v.Evenings, &v.LastMS) }
	return first(read(ctx, s.database, scan, `SELECT count(*), coalesce(max(began_ms), 0) FROM attendances WHERE player = $1`, player))
}

// An UncountedEvening is an evening that has changed since its attendances were stored, or whose
// arena or play-off has.
type UncountedEvening struct {
	EveningRow
	arenaVersion, playOffVersion int64
}

// UncountedEvenings returns the evenings whose attendances may be out of date.
func (s SeasonStore) UncountedEvenings(ctx context.Context) ([]UncountedEvening, error) {
	scan := func(rows *sql.Rows, e *UncountedEvening) error {
		return rows.Scan(&e.Code, &e.Version, &e.Record, &e.BeganMS, &e.arenaVersion, &e.playOffVersion)
	}
	return read(ctx, s.database, scan, `SELECT e.code, e.version, e.record, e.began_ms, a.version, coalesce(p.version, e.counted_play_off)
		FROM evenings e JOIN tournaments a ON a.code = e.code LEFT JOIN tournaments p ON p.code = e.play_off
		WHERE e.counted_version < e.version OR e.counted_arena < a.version OR e.counted_play_off < p.version`)
}

// CountEvening replaces an evening's attendances, and changes the season's totals to match, in one
// transaction. points is by player id, and must have been read after e was. Season 0 is none. It
// does nothing if the evening has meanwhile been counted from a later version.
func (s SeasonStore) CountEvening(ctx context.Context, e UncountedEvening, season int, points map[string]int) error {
	const ofThisEvening = `(season, player) IN (SELECT season, player FROM attendances WHERE evening = $1)`
	defer s.hub.Publish(hub.Event{Kind: hub.SeasonChanged})
	return s.transact(ctx, "season_totals", func(ctx context.Context, q querier) error {
		isNewest, err := changedRows(q.ExecContext(ctx, `UPDATE evenings SET counted_version = $2, counted_arena = $3, counted_play_off = $4
			WHERE code = $1 AND counted_version <= $2 AND counted_arena <= $3 AND counted_play_off <= $4`, e.Code, e.Version, e.arenaVersion, e.playOffVersion))
		if err != nil || !isNewest {
			return err
		}
		for _, takeBack := range []string{
			`UPDATE season_totals SET evenings = evenings - 1,
				points = points - (SELECT points FROM attendances WHERE evening = $1 AND player = season_totals.player) WHERE ` + ofThisEvening,
			`DELETE FROM season_totals WHERE evenings = 0 AND ` + ofThisEvening,
			`DELETE FROM attendances WHERE evening = $1`,
		} {
			if _, err := q.ExecContext(ctx, takeBack, e.Code); err != nil {
				return err
			}
		}
		for player, earned := range points {
			_, err := q.ExecContext(ctx, `INSERT INTO attendances (evening, player, season, points, began_ms) VALUES ($1, $2, $3, $4, $5)`,
				e.Code, player, season, earned, e.BeganMS)
			if err != nil {
				return err
			}
		}
		_, err = q.ExecContext(ctx, `INSERT INTO season_totals (season, player, points, evenings) SELECT season, player, points, 1 FROM attendances WHERE evening = $1
			ON CONFLICT (season, player) DO UPDATE SET points = season_totals.points + excluded.points, evenings = season_totals.evenings + 1`, e.Code)
		return err
	})
}

// deleteAttendances takes a player out of every season.
func (s SeasonStore) deleteAttendances(ctx context.Context, player string) error {
	defer s.hub.Publish(hub.Event{Kind: hub.SeasonChanged})
	return s.transact(ctx, "season_totals", func(ctx context.Context, q querier) error {
		if _, err := q.ExecContext(ctx, `DELETE FROM attendances WHERE player = $1`, player); err != nil {
			return err
		}
		_, err := q.ExecContext(ctx, `DELETE FROM season_totals WHERE player = $1`, player)
		return err
	})
}
