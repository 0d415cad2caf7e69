package player

import (
	"cmp"
	"context"
	"slices"

	"tttd/protocol"
	"tttd/room"
)

type seats = protocol.Sides[*protocol.Player]

var marks = []protocol.Mark{protocol.O, protocol.X}

// A directory has the people of some records, by id. A record's own names are used for anyone who is not in it.
type directory map[string]Person

func (people *People) directoryOf(ctx context.Context, all ...seats) (directory, error) {
	var ids []string
	for _, pair := range all {
		for _, mark := range marks {
			if who := pair.Of(mark); who != nil {
				ids = append(ids, who.Player)
			}
		}
	}
	slices.Sort(ids)
	rows, err := people.Store.Players(ctx, slices.Compact(ids))
	found := directory{}
	for _, row := range rows {
		found[row.ID] = people.personOf(row)
	}
	return found, err
}

// rename returns seats under today's names. Those in a tournament come first.
func (d directory) rename(stored seats, entrants map[string]string) (named seats) {
	for _, mark := range marks {
		if stored.Of(mark) != nil {
			who := *stored.Of(mark)
			who.Name = cmp.Or(entrants[who.Player], d[who.Player].knownAs(), who.Name)
			named = named.With(mark, &who)
		}
	}
	return named
}

// tellApart numbers one of two twins: the one who has the number already, or whose name has just changed.
func tellApart(named, stored seats) seats {
	if named.O == nil || named.X == nil || named.O.Player == named.X.Player {
		return named
	}
	keeps, yields := named.O, named.X
	if named.O.Name != stored.O.Name && named.X.Name == stored.X.Name || named.X.Bot != "" || named.X.Crowd {
		keeps, yields = yields, keeps
	}
	yields.Name = protocol.DistinctName(yields.Name, keeps.Name)
	return named
}

// LookUpNames is [room.Config.LookUpNames].
func (people *People) LookUpNames(record room.Record) (protocol.Sides[*protocol.Player], error) {
	records := []room.Record{record}
	err := people.NameRooms(context.Background(), records)
	return records[0].Seats, err
}

// NamesOf is [room.Config.NamesOf].
func (people *People) NamesOf(ids []string) (map[string]string, error) {
	rows, err := people.Store.Players(context.Background(), ids)
	names := make(map[string]string, len(rows))
	for _, row := range rows {
		names[row.ID] = people.personOf(row).knownAs()
		if row.Erased && names[row.ID] == "" {
			names[row.ID] = formerName
		}
	}
	return names, err
}

// NameRooms puts today's names on the seats of stored rooms.
func (people *People) NameRooms(ctx context.Context, records []room.Record) error {
	all := make([]seats, len(records))
	entrants := map[string]map[string]string{"": nil}
	for i, r := range records {
		all[i] = r.Seats
		if _, read := entrants[r.Tournament]; read {
			continue
		}
		names, err := people.Tournaments.EntrantNames(ctx, r.Tournament)
		if err != nil {
			return err
		}
		entrants[r.Tournament] = names
	}
	found, err := people.directoryOf(ctx, all...)
	for i, r := range records {
		records[i].Seats = tellApart(found.rename(r.Seats, entrants[r.Tournament]), r.Seats)
	}
	return err
}

// NameGamesOfRoom puts the names that their room would show on some games.
func (people *People) NameGamesOfRoom(ctx context.Context, tournament string, games []protocol.Game) (err error) {
	var entrants map[string]string
	if tournament != "" {
		entrants, err = people.Tournaments.EntrantNames(ctx, tournament)
		if err != nil {
			return err
		}
	}
	found, err := people.directoryOf(ctx, playersOf(games)...)
	for i, game := range games {
		games[i].Players = tellApart(found.rename(game.Players, entrants), game.Players)
	}
	return cmp.Or(err, people.nameHandovers(ctx, games))
}

// nameHandovers names those who left a game halfway, whose names no record has. Somebody who has been erased loses their id too.
func (people *People) nameHandovers(ctx context.Context, games []protocol.Game) error {
	var leavers []seats
	for _, game := range games {
		for _, handover := range game.Handovers {
			leavers = append(leavers, seats{O: &handover.From})
		}
	}
	found, err := people.directoryOf(ctx, leavers...)
	for _, game := range games {
		for i := range game.Handovers {
			who := &game.Handovers[i].From
			who.Name = found[who.Player].knownAs()
			if who.Bot == "" && (who.Name == "" || who.Name == formerName) {
				*who = protocol.Player{Name: formerName}
			}
		}
	}
	return err
}

// NameHistory puts people's own names on ended games, with nothing that belongs to one room or tournament.
func (people *People) NameHistory(ctx context.Context, games []protocol.Game) error {
	found, err := people.directoryOf(ctx, playersOf(games)...)
	for i, game := range games {
		games[i].Players = found.rename(game.Players, nil)
	}
	return cmp.Or(err, people.nameHandovers(ctx, games))
}

// NameRatings is needed only for generated names, as ratings are read with people's own.
func (people *People) NameRatings(ctx context.Context, ratings []protocol.Rating) error {
	for i := 0; i < len(ratings) && people.onlyGeneratedNames(); i++ {
		who, err := people.Find(ctx, ratings[i].Player)
		if err != nil {
			return err
		}
		ratings[i].Name = who.Shown()
	}
	return nil
}

func playersOf(games []protocol.Game) []seats {
	all := make([]seats, len(games))
	for i, game := range games {
		all[i] = game.Players
	}
	return all
}
