package screen

import "tttd/protocol"

const (
	standingsPerPage, matchesPerPage = 16, 8
	// A page of a bracket has four rounds, and so at most 16 entrants.
	roundsPerPage = 4
)

// TablesScreen is the entrants of an open tournament, and after its start one page of its standings and one of its matches.
type TablesScreen struct {
	Type     protocol.FrameType `json:"type"`
	Entrants []string           `json:"entrants,omitempty"`
	// A knockout has no standings, and the pages of its matches are parts of its bracket. The last has the final.
	Standings     []TableRow    `json:"standings,omitempty"`
	StandingsPage *Paging       `json:"standings_page,omitempty"`
	Rounds        []RoundColumn `json:"rounds,omitempty"`
	MatchesPage   *Paging       `json:"matches_page,omitempty"`
}

// A Paging says which part of a list a frame has. Pages count from 1.
type Paging struct {
	Page  int `json:"page"`
	Pages int `json:"pages"`
	// Size is how many items a full page has, and Total how many there are. A bracket has neither.
	Size  int `json:"size,omitempty"`
	Total int `json:"total,omitempty"`
}

// cut returns the wanted page of a list or, for 0, the one that has the item at an index.
func cut[T any](items []T, size, wanted, index int) ([]T, *Paging) {
	paging := &Paging{Page: wanted, Pages: max(1, (len(items)+size-1)/size), Size: size, Total: len(items)}
	if wanted == 0 {
		paging.Page = max(0, index)/size + 1
	}
	paging.Page = min(paging.Page, paging.Pages)
	first := (paging.Page - 1) * size
	return items[first:min(first+size, len(items))], paging
}

// Tables returns the pages that a viewer has turned to. Page 0 is the one with their own row or match, or else the first.
func (t *Tournament) Tables(player string, standingsPage, matchesPage int) TablesScreen {
	frame := TablesScreen{Type: FrameTables}
	switch {
	case t.Status == protocol.TournamentOpen:
		frame.Entrants = namesIn(t.Standings)
	case t.Format == protocol.Knockout:
		frame.Rounds, frame.MatchesPage = t.bracketPage(player, matchesPage)
	default:
		standings, paging := cut(t.Standings, standingsPerPage, standingsPage, t.standingOf[player])
		frame.Standings, frame.StandingsPage = t.tableRows(standings, player), paging

		matches, paging := cut(t.rounds[t.Round], matchesPerPage, matchesPage, t.placeIn(t.Round, player))
		frame.Rounds, frame.MatchesPage = []RoundColumn{{t.Round, t.cards(matches, player)}}, paging
	}
	return frame
}

// bracketPage cuts a big bracket into parts that each send one winner on, and a last page on which those meet.
func (t *Tournament) bracketPage(player string, page int) ([]RoundColumn, *Paging) {
	if t.Rounds <= roundsPerPage {
		return t.bracket(1, t.Rounds, 0, 1, player), &Paging{Page: 1, Pages: 1}
	}
	parts := 1 << (t.Rounds - roundsPerPage)
	if page == 0 && t.Round <= roundsPerPage {
		page = max(0, t.placeIn(1, player))>>(roundsPerPage-1) + 1
	}
	if page == 0 || page > parts {
		return t.bracket(t.Rounds-roundsPerPage+1, t.Rounds, 0, 1, player), &Paging{Page: parts + 1, Pages: parts + 1}
	}
	return t.bracket(1, roundsPerPage, page-1, 1, player), &Paging{Page: page, Pages: parts + 1}
}
