package harness

import (
	"fmt"
	"slices"

	"tttd/client"
	"tttd/protocol"
)

// A Tournament is a tournament under test, with the clients of its organiser and its entrants.
type Tournament struct {
	Server
	// Path is the tournament's path in the API: /api/v1/tournaments/CODE.
	Code, Path string
	Organiser  client.Client
	// Entrants holds each entrant's client, by player id.
	Entrants map[string]client.Client
}

// CreateTournament makes a tournament, and enters a new player for each name. It sets the option
// PauseMS to zero, and does not start the tournament.
func (s Server) CreateTournament(options protocol.TournamentOptions, names ...string) Tournament {
	s.Helper()
	options.PauseMS = new(int64(0))
	tour := Tournament{Server: s, Organiser: s.NewClient("Organiser"), Entrants: map[string]client.Client{}}
	tour.Code = Must(tour.Organiser.CreateTournament(Context(s), options)).Tournament
	tour.Path = "/api/v1/tournaments/" + tour.Code
	for _, name := range names {
		who := s.NewClient(name)
		tour.Entrants[Must(who.Enter(Context(s), tour.Code))] = who
	}
	return tour
}

// Begin starts the tournament as its organiser, and returns its state.
func (tour Tournament) Begin() protocol.Tournament {
	return Must(tour.Organiser.StartTournament(Context(tour), tour.Code))
}

// Manage sends a request as the organiser, to a path under the tournament's, and expects a 200.
func (tour Tournament) Manage(method, path, body string) {
	tour.Helper()
	Equal(tour, tour.OutcomeAs(tour.Organiser.Token, method, tour.Path+path, body), "200")
}

// Until polls the tournament until a condition holds, and returns the state that met it.
func (tour Tournament) Until(holds func(protocol.Tournament) bool) (t protocol.Tournament) {
	tour.Helper()
	tour.Eventually("the tournament moves on", func() bool {
		t = Decode[protocol.Tournament](tour.Get(tour.Path))
		return holds(t)
	})
	return t
}

// JoinMatch connects both players of a match to its room.
func (tour Tournament) JoinMatch(m protocol.Match) (opener, other *client.Conn) {
	tour.Helper()
	return tour.Join(tour.Entrants[m.Players[0]], *m.Room), tour.Join(tour.Entrants[m.Players[1]], *m.Room)
}

// SettleAll has the organiser give every match to its first player until the tournament has
// finished, and returns the final state.
func (tour Tournament) SettleAll() protocol.Tournament {
	tour.Helper()
	return tour.Until(func(t protocol.Tournament) bool {
		for _, m := range UnfinishedMatches(t) {
			tour.Manage("POST", fmt.Sprintf("/matches/%d/settle", m.Match), `{"winner":"`+m.Players[0]+`"}`)
		}
		return TournamentOver(t)
	})
}

// TournamentOver is a condition for [Tournament.Until]: the tournament has finished.
func TournamentOver(t protocol.Tournament) bool { return t.Status == protocol.TournamentFinished }

// UnfinishedMatches returns the matches of a tournament that have not finished.
func UnfinishedMatches(t protocol.Tournament) []protocol.Match {
	return slices.DeleteFunc(slices.Clone(t.Matches), func(m protocol.Match) bool { return m.Status == protocol.StatusFinished })
}
