// Package wall is the projector: which tournament and games it features, and what it shows of them.
package wall

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/views/lobby"
	"tttd/protocol"
	"tttd/room"
)

// arenaRoomsShown is how many of an arena's games the wall chooses from.
const arenaRoomsShown = 12

// A Source reads what there is to show.
type Source struct{ *lobby.Lobby }

// A Scene is all that the wall may choose from.
type Scene struct {
	Tournament *protocol.Tournament
	// Evening is set if the Tournament is the present part of one that is on.
	Evening *evening.View
	// Rooms has those of the tournament's round while it runs, and the lobby's otherwise.
	Rooms       []room.Record
	Leaderboard protocol.Leaderboard
	// Crowd, if set, is a game against the crowd, which fills the wall.
	Crowd *room.Record
	// Missing is from [Source.Missing].
	Missing map[string]bool
	// Until, if set, is when it may change with no event, as when a champion's time is up.
	Until time.Time
	// ChangedAt is when its tournament last changed, or ended.
	ChangedAt time.Time
	// Teams are those of the tournament, or of the arena whose play-off it is.
	Teams []protocol.TeamStanding
	// crowdRoom is the game against a champion who has, or had, the wall.
	crowdRoom string
}

// A Pin is a wall's own choice of tournament. A loose one gives way some time after that is over.
type Pin struct {
	Code  string
	Loose bool
	// Showing has the rooms that are on the wall, which stay in the scene so that their winning moves are seen.
	Showing []string
}

// Scene returns the wall of the tournament that matters most, with no leaderboard.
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

// holdLastMove shows a tournament that has only just ended as if it had not.
func (scene *Scene) holdLastMove() {
	t, until := scene.Tournament, scene.ChangedAt.Add(resultTime)
	hostHasMovedOn := scene.Evening != nil && scene.Evening.HasReached(protocol.StepPodium)
	if t != nil && t.Status == protocol.TournamentFinished && !hostHasMovedOn && time.Now().Before(until) {
		t.Status, t.Podium, scene.Until = protocol.TournamentRunning, nil, until
	}
}

// teamsOf has those of a play-off's arena only at its end, where they share the podium.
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

// Missing returns those who have come to a match that is still on, and are not in its room now.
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
