// Package season adds a club's evenings up. [PointsOf] is the rule for points, and [Seasons] reads
// the tables. Package evening stores each evening's points.
package season

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

const pointsForComing, pointsForWin = 10, 1

// PointsOf returns what each guest has earned at an evening, by player id, given the results of its
// tournaments: ten points for playing at it, and one for each game won. Only people earn points.
func PointsOf(parts ...[]tournament.Result) map[string]int {
	points := map[string]int{}
	for _, result := range slices.Concat(parts...) {
		id := result.Player.Player
		isPerson := result.Bot == "" && !result.Program && !protocol.IsStandIn(id) && !protocol.IsMadeUp(id)
		if isPerson && result.Rank > 0 && !result.IsSpare {
			points[id] = cmp.Or(points[id], pointsForComing) + pointsForWin*result.GamesWon
		}
	}
	return points
}

// Store is what seasons need of the database. Package store documents the methods.
type Store interface {
	Seasons(ctx context.Context) ([]store.Season, error)
	AddSeason(ctx context.Context, season store.Season) (bool, error)
	SeasonTotals(ctx context.Context, season int) ([]store.Total, error)
	EarnedAt(ctx context.Context, evening string, season int) ([]store.Total, error)
	LatestCounted(ctx context.Context, season int) (string, error)
	FormerGuests(ctx context.Context) ([]string, error)
	VisitsOf(ctx context.Context, player string) (store.Visits, error)
}

// Seasons reads and begins seasons. It may be used from many goroutines, and on many servers, at
// once.
type Seasons struct {
	Store  Store
	People *player.Directory
}

var errNoSeason = protocol.Errorf(protocol.CodeNotFound, "there is no season with this number")

// Table returns the season with a number, or the current season for 0. It fails with not_found.
func (s *Seasons) Table(ctx context.Context, number int) (protocol.Season, error) {
	hub.DependOn(ctx, hub.All(hub.SeasonChanged)...)
	all, err := s.Store.Seasons(ctx)
	if err != nil {
		return protocol.Season{}, err
	}
	var table protocol.Season
	number = cmp.Or(number, all[0].Number)
	for _, one := range all {
		title := protocol.SeasonTitle{Season: one.Number, Name: cmp.Or(one.Name, fmt.Sprint("Season ", one.Number))}
		if table.Seasons = append(table.Seasons, title); one.Number == number {
			table.SeasonTitle = title
		}
	}
	if table.Season == 0 {
		return table, errNoSeason
	}
	totals, err := s.Store.SeasonTotals(ctx, number)
	if err != nil {
		return table, err
	}
	table.Standings, err = s.standings(ctx, totals)
	return table, err
}

// standings names and ranks the totals. It leaves out whomever the host has removed.
func (s *Seasons) standings(ctx context.Context, totals []store.Total) ([]protocol.SeasonStanding, error) {
	ids := make([]string, len(totals))
	for i, total := range totals {
		ids[i] = total.Player
	}
	known, err := s.People.Known(ctx, ids...)
	if err != nil {
		return nil, err
	}
	rows := []protocol.SeasonStanding{}
	for _, total := range totals {
		if who := known[total.Player]; who.Appearance().Gone == "" {
			rows = append(rows, protocol.SeasonStanding{
				Player: who.ID, Name: who.Shown(), Appearance: who.Appearance(), Points: total.Points, Evenings: total.Evenings,
			})
		}
	}
	// As in a tournament, of two people with one name, whoever took it last gets a number.
	slices.SortStableFunc(rows, func(a, b protocol.SeasonStanding) int {
		return cmp.Compare(known[a.Player].NamedMS, known[b.Player].NamedMS)
	})
	roster := protocol.Roster{}
	for i := range rows {
		rows[i].Name = roster.Add(rows[i].Name)
	}
	rank(rows)
	return rows, nil
}

// rank sorts the rows by their points, and fills in their ranks. Equal points share a rank.
func rank(rows []protocol.SeasonStanding) {
	slices.SortStableFunc(rows, func(a, b protocol.SeasonStanding) int { return b.Points - a.Points })
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

// Begin ends the current season, whose table is kept, and begins one with a name. It changes
// nothing if the current season has that name, so that a request may be repeated.
func (s *Seasons) Begin(ctx context.Context, wanted protocol.NewSeason) error {
	name, err := wanted.CleanName()
	if err != nil {
		return err
	}
	for {
		all, err := s.Store.Seasons(ctx)
		if err != nil || all[0].Name == name {
			return err
		}
		if added, err := s.Store.AddSeason(ctx, store.Season{Number: all[0].Number + 1, Name: name}); added || err != nil {
			return err
		}
	}
}
