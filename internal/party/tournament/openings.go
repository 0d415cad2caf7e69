package tournament

import (
	"slices"

	matchmode "tttd/internal/mode/match"
	"tttd/protocol"
	"tttd/room"
)

// roomFor returns the setup of the room for the match at an index, with its first opening.
func (r *record) roomFor(index int) room.Setup {
	m, openings := r.Matches[index], r.Settings.Openings
	players := []protocol.Player{r.playerAt(m, 0), r.playerAt(m, 1)}
	setup := matchmode.Setup(r.Code, r.gameOfMatch(m), r.moveMS(), players...)
	setup.Paused = r.LeadInMS > 0
	hasPerson := slices.ContainsFunc(players, func(who protocol.Player) bool { return who.Bot == "" && !who.Program })
	if openings.List != nil || openings.Kind == protocol.OpeningBalanced || openings.Kind == "" && !hasPerson {
		setup.Options.Opening = protocol.OpeningBalanced
	}
	if openings.List != nil {
		// Each later opening comes with the order that starts its game.
		setup.Openings = [][]int{r.openingFor(index)}
		// The first player has the first mark, whichever side is then to move.
		setup.Options.OpponentOpens = len(setup.Openings[0])%2 == 1
	}
	return setup
}

// openingFor returns the opening for a match's next game, or nil if the tournament has no list of
// openings. Each opening is played twice.
func (r *record) openingFor(index int) []int {
	m, list := r.Matches[index], r.Settings.Openings.List
	if list == nil {
		return nil
	}
	pairs := (r.matchGames() + 1) / 2
	next := r.schedule().openingsTurn(m, r.numberAt(index))*pairs + len(m.Games)/2
	return list[next%len(list)].Cells
}
