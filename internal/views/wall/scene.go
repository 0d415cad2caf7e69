// Package wall makes the frames for the wall: the page that a projector shows at a party. A
// [Source] reads a [Scene] from the store, and a [Projector] chooses what of that scene fits on the
// screen at each moment.
package wall

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tttd/internal/party/audience"
	"tttd/internal/party/evening"
	"tttd/internal/party/season"
	"tttd/internal/party/tournament"
	"tttd/internal/views/lobby"
	"tttd/protocol"
	"tttd/room"
)

// arenaRoomsShown is how many of an arena's games the wall chooses from.
const arenaRoomsShown = 12

// A Source reads what the wall could show (a [Scene]) from the store, through the lobby.
type Source struct {
	*lobby.Lobby
	// Audience and Seasons are needed only for [Source.ScreenTopic].
	Audience *audience.Audience
	Seasons  *season.Seasons
}

// A Scene is everything that the wall could show at one moment.
type Scene struct {
	Tournament *protocol.Tournament
	// Evening is set if Tournament is the current part of an evening that is on.
	Evening *evening.View
	// Rooms has the rooms of the current round while a tournament runs, and the lobby's rooms
	// otherwise.
	Rooms       []room.Record
	Leaderboard protocol.Leaderboard
	// Crowd, if set, is a game against the crowd, which fills the wall.
	Crowd *room.Record
	// Missing has the ids of the players who have left their match's room; see [Source.Missing].
	Missing map[string]bool
	// Until, if set, is when the scene may change with no event, as when a champion's time on the
	// wall is up.
	Until time.Time
	// ChangedAt is when Tournament last changed, or ended.
	ChangedAt time.Time
	// Teams are the teams of the tournament or, for a finished play-off, of its arena.
	Teams []protocol.TeamStanding
	// Closed is the evening whose results are still up. It is set only without a Tournament.
	Closed *evening.View
	Extras
	// crowdRoom is the room in which the crowd plays the champion of a tournament that is, or was,
	// on the wall.
	crowdRoom string
}

// A Pin is one wall's own choice of tournament, from the URL of its page. A Loose pin gives way
// some time after that tournament is over.
type Pin struct {
	Code  string
	Loose bool
	// Showing has the rooms that are on the wall, which stay in the scene so that their winning
	// moves are seen.
	Showing []string
}

// Scene reads the scene of the pinned tournament, or else of the tournament that matters most. It
// leaves Leaderboard, Crowd, Missing, Teams and Extras for the caller to fill in.
func (s Source) Scene(ctx context.Context, pin Pin) (Scene, error) {
	var scene Scene
	var err error
	if pin.Code != "" && !pin.Loose {
		scene.Tournament = new(protocol.Tournament)
		*scene.Tournament, err = s.Tournaments.Live(ctx, pin.Code)
	} else {
		scene, err = s.featured(ctx, pin.Code)
	}
	if err != nil {
		return Scene{}, err
	}
	if len(pin.Showing) > 0 {
		scene.holdLastMove()
	}
	if t := scene.Tournament; t != nil && t.Status == protocol.TournamentRunning {
		scene.Rooms, err = s.roomsOfRound(ctx, t, pin.Showing)
	} else {
		scene.Rooms, err = s.ListedRooms(ctx)
	}
	return scene, err
}

func (scene *Scene) endsBy(deadline time.Time) {
	if scene.Until.IsZero() || deadline.Before(scene.Until) {
		scene.Until = deadline
	}
}

// holdLastMove shows a tournament that has only just ended as still running, so that its last move
// is seen before the podium.
func (scene *Scene) holdLastMove() {
	t, until := scene.Tournament, scene.ChangedAt.Add(resultTime)
	hostHasMovedOn := scene.Evening != nil && scene.Evening.HasReached(protocol.StepPodium)
	if t != nil && t.Status == protocol.TournamentFinished && !hostHasMovedOn && time.Now().Before(until) {
		t.Status, t.Podium, scene.Until = protocol.TournamentRunning, nil, until
	}
}

// teamsOf returns the teams to show with a scene's tournament. A play-off shows its arena's teams
// only once it has finished, when the teams share the podium.
func (s Source) teamsOf(ctx context.Context, scene Scene) ([]protocol.TeamStanding, error) {
	t := scene.Tournament
	if scene.Evening != nil && !scene.Evening.HadArena() {
		return nil, nil
	}
	if t.PlayOffOf == "" || t.Status != protocol.TournamentFinished {
		return t.Teams, nil
	}
	arena, err := s.Tournaments.Live(ctx, t.PlayOffOf)
	if tournament.IsGone(err) {
		return nil, nil
	}
	return arena.Teams, err
}

func (s Source) roomsOfRound(ctx context.Context, t *protocol.Tournament, showing []string) ([]room.Record, error) {
	matches := slices.DeleteFunc(slices.Clone(t.Matches), func(m protocol.Match) bool { return m.Round != t.Round || m.Room == nil })
	leadersFirst(matches, t.Standings)
	var codes []string
	for _, m := range matches {
		codes = append(codes, *m.Room)
	}
	if t.Format == protocol.Arena {
		codes = codes[:min(len(codes), arenaRoomsShown)]
		codes = append(codes, slices.DeleteFunc(slices.Clone(showing), func(code string) bool { return slices.Contains(codes, code) })...)
	}
	records, err := s.Store.Rooms(ctx, codes)
	records = slices.DeleteFunc(records, func(r room.Record) bool { return r.PartOf != t.Tournament })
	if err != nil {
		return nil, err
	}
	return records, s.People.NameRooms(ctx, records)
}

func leadersFirst(matches []protocol.Match, standings []protocol.Standing) {
	rankOf := make(map[string]int, len(standings))
	for _, row := range standings {
		rankOf[row.Player] = row.Rank
	}
	best := func(m protocol.Match) int { return min(rankOf[m.Players[0]], rankOf[m.Players[1]]) }
	slices.SortFunc(matches, func(a, b protocol.Match) int { return cmp.Or(best(a)-best(b), b.Match-a.Match) })
}

// Missing returns the ids of the players who have come to a match that is still on, but are not in
// its room now.
func (s Source) Missing(ctx context.Context, t *protocol.Tournament) map[string]bool {
	roomOf := map[string]string{}
	var ids []string
	for _, m := range t.Matches {
		for _, id := range m.Players {
			if m.Status != protocol.StatusFinished && m.Room != nil && !slices.Contains(m.Absent, id) {
				roomOf[id], ids = *m.Room, append(ids, id)
			}
		}
	}
	for _, row := range t.Standings {
		if row.Bot != "" {
			delete(roomOf, row.Player)
		}
	}
	where, missing := s.People.WhereAll(ctx, ids), map[string]bool{}
	for id, code := range roomOf {
		if !slices.Contains(where[id].Rooms, code) {
			missing[id] = true
		}
	}
	return missing
}
