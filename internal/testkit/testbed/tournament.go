package testbed

import (
	"fmt"

	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

// Running builds the state of a tournament that is playing the given round, with no server. The
// first player of each pair has won every earlier match. Any format but a knockout is paired as a
// round robin.
func Running(format protocol.Format, entrants, round int) protocol.Tournament {
	t := protocol.Tournament{TournamentSummary: protocol.TournamentSummary{
		Tournament: "CUP", Format: format, Status: protocol.TournamentRunning, Round: round, Rounds: pairing.KnockoutRounds(entrants),
	}}
	for i := range entrants {
		t.Standings = append(t.Standings, protocol.Standing{Rank: i + 1, Player: fmt.Sprint("p", i), Name: fmt.Sprintf("P%03d", i)})
	}
	pairs := pairing.Bracket(entrants)
	for r := 1; r <= round; r++ {
		if format != protocol.Knockout {
			pairs = pairing.Robin(entrants, r-1)
		}
		var winners []int
		for _, pair := range pairs {
			m := protocol.Match{Match: len(t.Matches) + 1, Round: r, Status: protocol.StatusPlaying, Players: []string{fmt.Sprint("p", pair[0])}}
			if pair[1] != pairing.Bye {
				m.Players, m.Room = append(m.Players, fmt.Sprint("p", pair[1])), new(fmt.Sprintf("R%05d", m.Match))
			}
			if r < round || m.Room == nil {
				m.Status, m.Winner = protocol.StatusFinished, &m.Players[0]
			}
			t.Matches, winners = append(t.Matches, m), append(winners, pair[0])
		}
		pairs = pairing.Neighbours(winners)
	}
	return t
}
