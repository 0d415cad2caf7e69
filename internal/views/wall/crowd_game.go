package wall

import (
	"context"
	"slices"
	"time"

	"tttd/protocol"
	"tttd/room"
)

// The wall waits this long for the player who is to face the voting crowd to come to the room.
const waitForOpponent = time.Minute

// CrowdGames returns the games against the crowd that may fill the wall, best first: the featured
// tournament's own game, the host's games, and then guests' games. A guest's game never displaces a
// tournament or a room of the host's.
func (s Source) CrowdGames(ctx context.Context, scene Scene) ([]room.Record, error) {
	t, listed := scene.Tournament, scene.Rooms
	var games []room.Record
	var err error
	switch {
	case scene.Evening != nil: // it says itself when its game against the champion has the wall
		return nil, nil
	case scene.crowdRoom != "":
		games, err = s.Store.Rooms(ctx, []string{scene.crowdRoom})
	case t == nil:
	case t.Status == protocol.TournamentRunning && t.ByHost:
		return nil, nil
	case t.Status == protocol.TournamentRunning:
		listed, err = s.ListedRooms(ctx)
	}
	guestsMay := t == nil && scene.Closed == nil && !slices.ContainsFunc(listed, func(r room.Record) bool { return r.Featured })
	for _, r := range listed {
		if r.Options.Opponent == protocol.OpponentCrowd && (r.Featured || guestsMay) {
			games = append(games, r)
		}
	}
	return games, err
}

// FirstAttended returns the first game against the crowd whose single player is in the room, or is
// still expected. It returns nil if there is no such game.
func (s Source) FirstAttended(ctx context.Context, games []room.Record) *room.Record {
	for _, r := range games {
		for _, mark := range protocol.Marks {
			who := r.Seats.Of(mark)
			if who == nil || who.Crowd || r.Closed {
				continue
			}
			coming := r.Awaited.Of(mark) && time.Since(time.UnixMilli(r.Game.StartedMS)) < waitForOpponent
			if coming || slices.Contains(s.People.Where(ctx, who.Player).Rooms, r.Code) {
				return &r
			}
		}
	}
	return nil
}
