package screen

import (
	"cmp"
	"slices"

	"tttd/protocol"
)

const (
	standingsPerPage, matchesPerPage = 16, 8
	// A page of a bracket has four rounds, and so at most 16 entrants.
	roundsPerPage = 4
	entrantsShown = protocol.MaxEntrants
)

// TablesScreen is the frame for a tournament's tables. Before the start it has the entrants.
// Afterwards it has one page of the standings or the bracket, and one page of a round's matches.
type TablesScreen struct {
	Type protocol.FrameType `json:"type"`
	// Entrants is set before the start. If there are very many, it has only the last to enter.
	Entrants []Who `json:"entrants,omitempty"`
	// Path has the viewer's last few finished matches, oldest first.
	Path []Encounter `json:"path,omitempty"`
	// A knockout has a Bracket, and other formats have Standings. StandingsPage is for either. The
	// last page of a bracket has the final.
	Standings     []TableRow    `json:"standings,omitempty"`
	Bracket       []RoundColumn `json:"bracket,omitempty"`
	StandingsPage *Paging       `json:"standings_page,omitempty"`
	// Round has a page of one round's matches. For an arena, it has the games in play.
	Round       *RoundColumn `json:"round,omitempty"`
	MatchesPage *Paging      `json:"matches_page,omitempty"`
}

// A Paging says which part of a list a frame has. Pages count from 1.
type Paging struct {
	Page  int `json:"page"`
	Pages int `json:"pages"`
	// Size is how many items a full page has, and Total how many there are. A bracket has neither.
	Size  int `json:"size,omitempty"`
	Total int `json:"total,omitempty"`
}

// pageOf returns the wanted page of a list. If wanted is 0, it returns the page that has the item
// at index.
func pageOf[T any](items []T, size, wanted, index int) ([]T, *Paging) {
	paging := &Paging{Page: wanted, Pages: max(1, (len(items)+size-1)/size), Size: size, Total: len(items)}
	if wanted == 0 {
		paging.Page = max(0, index)/size + 1
	}
	paging.Page = min(paging.Page, paging.Pages)
	first := (paging.Page - 1) * size
	return items[first:min(first+size, len(items))], paging
}

// Tables returns a viewer's [TablesScreen], at the pages that the viewer has turned to. Page 0
// means the page with the viewer's own row or match, or else the first page. Round 0 means the
// current round.
func (t *Tournament) Tables(player string, standingsPage, round, matchesPage int) TablesScreen {
	frame := TablesScreen{Type: FrameTables, Path: t.pathOf(player)}
	switch {
	case t.Status == protocol.TournamentOpen:
		frame.Entrants = WhoIn(t.Standings[max(0, len(t.Standings)-entrantsShown):]...)
		return frame
	case t.Format == protocol.Knockout:
		frame.Bracket, frame.StandingsPage = t.bracketPage(player, standingsPage)
	default:
		standings, paging := pageOf(t.Standings, standingsPerPage, standingsPage, t.standingOf[player])
		frame.Standings, frame.StandingsPage = t.TableRows(standings, player), paging
	}
	round = min(cmp.Or(round, t.Round), t.Round)
	own := 0
	if t.Format != protocol.Arena { // there it would move with every game
		own = indexOfMatch(t.ShownByRound[round], player)
	}
	matches, paging := pageOf(t.ShownByRound[round], matchesPerPage, matchesPage, own)
	frame.Round, frame.MatchesPage = &RoundColumn{round, t.Cards(matches, player)}, paging
	return frame
}

func indexOfMatch(matches []protocol.Match, player string) int {
	return slices.IndexFunc(matches, func(m protocol.Match) bool { return slices.Contains(m.Players, player) })
}

// bracketPage returns one page of a knockout's bracket. A big bracket is cut into pages that each
// send one winner on, and a last page on which those winners meet.
func (t *Tournament) bracketPage(player string, page int) ([]RoundColumn, *Paging) {
	if t.Rounds <= roundsPerPage {
		return t.Bracket(1, t.Rounds, 0, 1, player), &Paging{Page: 1, Pages: 1}
	}
	parts := 1 << (t.Rounds - roundsPerPage)
	if page == 0 && t.Round <= roundsPerPage {
		page = max(0, indexOfMatch(t.ByRound[1], player))>>(roundsPerPage-1) + 1
	}
	if page == 0 || page > parts {
		return t.Bracket(t.Rounds-roundsPerPage+1, t.Rounds, 0, 1, player), &Paging{Page: parts + 1, Pages: parts + 1}
	}
	return t.Bracket(1, roundsPerPage, page-1, 1, player), &Paging{Page: page, Pages: parts + 1}
}
