package tournament

import (
	"slices"

	matchmode "tttd/internal/mode/match"
	"tttd/protocol"
	"tttd/room"
)

// roomFor returns a match's room, with its openings.
func (r *record) roomFor(index int) room.Setup {
	m, openings := r.Matches[index], r.Settings.Openings
	players := []protocol.Player{r.playerAt(m, 0), r.playerAt(m, 1)}
	setup := matchmode.Setup(r.Code, r.Settings.Options, r.moveMS(), players...)
	hasPerson := slices.ContainsFunc(players, func(who protocol.Player) bool { return who.Bot == "" && !who.Program })
	if openings.List != nil || openings.Kind == protocol.OpeningBalanced || openings.Kind == "" && !hasPerson {
		setup.Options.Opening = protocol.OpeningBalanced
	}
	if openings.List != nil {
		pairs := (r.matchGames() + 1) / 2
		for n := range pairs + tieBreakGames/2 {
			next := r.format().openingsTurn(m, r.numberAt(index))*pairs + n
			setup.Openings = append(setup.Openings, openings.List[next%len(openings.List)].Cells)
		}
		// The first player has the first mark, whichever side is then to move.
		setup.Options.OpponentOpens = len(setup.Openings[0])%2 == 1
	}
	return setup
}
