package player

import (
	"cmp"
	"context"
	"slices"

	"tttd/protocol"
	"tttd/room"
)

// Entrants gives the names that people go by in a tournament, by player id. It gives no names, and
// no error, for a tournament that is gone.
type Entrants interface {
	EntrantNames(ctx context.Context, code string) (map[string]room.Name, error)
}

// Names fills in the current names on rooms, games and ratings, which store only ids. It also
// implements [room.Names].
type Names struct {
	*Directory
	Entrants Entrants
	Setter   interface {
		SetName(ctx context.Context, id, name string) error
	}
}

// lookUp returns a function that gives the players' names in a tournament, or their own names if
// the code is "". Outside a tournament a built-in bot gets "", as its seat already has its name.
func (n Names) lookUp(ctx context.Context, tournament string, players ...*protocol.Player) (nameOf func(id string) room.Name, err error) {
	var ids []string
	for _, who := range players {
		if who != nil && !who.IsServers() {
			ids = append(ids, who.Player)
		}
	}
	var entrants map[string]room.Name
	known, err := n.Known(ctx, ids...)
	if err == nil && tournament != "" {
		entrants, err = n.Entrants.EntrantNames(ctx, tournament)
	}
	return func(id string) room.Name {
		if who, isPerson := known[id]; isPerson {
			return room.Name{Text: cmp.Or(entrants[id].Text, who.Shown()), Appearance: who.Appearance()}
		}
		return entrants[id]
	}, err
}

// NameRoom returns a stored room with names in its seats.
func (n Names) NameRoom(ctx context.Context, r room.Record) (room.Record, error) {
	nameOf, err := n.lookUp(ctx, r.Roster(), r.Seats.O, r.Seats.X)
	if err != nil {
		return r, err
	}
	r.Seats = r.WithNames(r.Seats, nameOf)
	return r, nil
}

// NameRooms is [Names.NameRoom] for a list, which it changes in place.
func (n Names) NameRooms(ctx context.Context, records []room.Record) (err error) {
	for i, r := range records {
		if records[i], err = n.NameRoom(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// NameGames fills in the players' names in games, as the given room would show them. With the zero
// room, everyone has their own name.
func (n Names) NameGames(ctx context.Context, in room.Record, games []protocol.Game) error {
	for i, game := range games {
		players := []*protocol.Player{game.Players.O, game.Players.X}
		games[i].Handovers = slices.Clone(game.Handovers)
		for h := range game.Handovers {
			players = append(players, &games[i].Handovers[h].From)
		}
		nameOf, err := n.lookUp(ctx, in.Roster(), players...)
		if err != nil {
			return err
		}
		games[i].Players = in.WithNames(game.Players, nameOf)
		for _, leaver := range players[2:] {
			name := nameOf(leaver.Player)
			if leaver.Name, leaver.Appearance = name.Text, name.Appearance; name.Gone == protocol.GoneErased {
				// An erasure replaces only the ids of those who sat last, so hide this id here.
				leaver.Player = ""
			}
		}
	}
	return nil
}

// NameRatings fills in the players' names in the ratings of a leaderboard or a profile.
func (n Names) NameRatings(ctx context.Context, ratings []protocol.Rating) error {
	ids := make([]string, len(ratings))
	for i, rating := range ratings {
		ids[i] = rating.Player
	}
	known, err := n.Known(ctx, ids...)
	for i, id := range ids {
		ratings[i].Name, ratings[i].Appearance = known[id].Shown(), known[id].Appearance()
	}
	return err
}

// Of returns a player's name in a tournament, or their own name if the code is "". It implements
// [room.Names].
func (n Names) Of(tournament, id string) (room.Name, error) {
	ctx := context.Background()
	who, err := n.Find(ctx, id)
	var entrants map[string]room.Name
	if err == nil && tournament != "" {
		entrants, err = n.Entrants.EntrantNames(ctx, tournament)
	}
	name := room.Name{Text: cmp.Or(entrants[id].Text, who.knownAs()), Appearance: who.Appearance(), Removed: who.Removed, Erased: who.Erased}
	if who.Erased {
		name.Text = who.Shown()
	}
	return name, err
}

// Keep stores a name that a player has chosen, and implements [room.Names]. It stores nothing while
// the host decides the player's name, so that their own name is still there afterwards, and
// nothing about a made-up guest.
func (n Names) Keep(id, name string) error {
	who, err := n.Find(context.Background(), id)
	if err != nil || who.Name == name || who.NamedByHost() || protocol.IsMadeUp(id) {
		return err
	}
	defer n.forget(id)
	return n.Setter.SetName(context.Background(), id, name)
}
