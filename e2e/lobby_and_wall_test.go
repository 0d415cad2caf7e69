package e2e

import (
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func TestTheLobbyAndTheWallAreLive(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		lobby, wall := s.Dial("/api/v1/lobby/ws"), s.Dial("/api/v1/wall/ws")
		s.JoinPair(s.CreateRoom(protocol.Options{}))
		code := s.CreateRoom(protocol.Options{Listed: true})
		ana, bo := s.JoinPair(code)
		s.Play(ana, bo, 4)
		harness.Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Board == "....O...." })
		harness.Equal(s, bo.State().Spectators, 0)

		tour := s.CreateTournament(protocol.TournamentOptions{Name: "Cup"}, "Cy", "Di")
		harness.Follow(lobby, func(l *protocol.Lobby) bool {
			return len(l.Rooms) == 1 && l.Rooms[0].Room == code && len(l.Tournaments) == 1 && l.Tournaments[0].Entrants == 2
		})
		room := *tour.Begin().Matches[0].Room
		harness.Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Room == room })
	})
}

func TestTheWallCallsSomebodyWhoLeavesInMidMatch(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		m := tour.Begin().Matches[0]
		opener, other := tour.JoinMatch(m)
		projector := d.Other.DialScreen("wall", "", "")
		d.Play(opener, other, 4)
		harness.FollowScreen(projector, func(f wall.Projection) bool { return len(f.Games) == 1 && f.Absent == 0 })
		other.Close()
		harness.FollowScreen(projector, func(f wall.Projection) bool {
			return len(f.Calls) == 1 && f.Calls[0].Name == tour.Entrants[m.Players[1]].Name
		})
	})
}
