package screen

import (
	"slices"
	"strings"

	"tttd/protocol"
)

// ManageScreen is the frame with the lists in which an organiser picks a match or an entrant to act
// on. A page follows this screen only while one of the lists is unfolded.
type ManageScreen struct {
	Type     protocol.FrameType `json:"type"`
	Matches  []OpenMatch        `json:"matches"`
	Entrants []Entrant          `json:"entrants"`
	Barred   []protocol.Player  `json:"barred,omitempty"`
}

// An OpenMatch is an unfinished match of the current round, whose result the organiser can settle.
type OpenMatch struct {
	Match   int       `json:"match"`
	Players []Entrant `json:"players"`
}

// An Entrant is a tournament's player, with the id that an organiser needs to act on them.
type Entrant struct {
	Player string `json:"player"`
	Who
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// Manage returns the organiser's lists. Entrants are sorted by name, so that a result does not move
// a row as the organiser is about to tap it.
func (t *Tournament) Manage() ManageScreen {
	frame := ManageScreen{Type: FrameManage, Matches: []OpenMatch{}, Entrants: []Entrant{}, Barred: t.Barred}
	for _, m := range t.ByRound[t.Round] {
		if m.Status == protocol.StatusFinished {
			continue
		}
		open := OpenMatch{Match: m.Match}
		for _, player := range m.Players {
			open.Players = append(open.Players, Entrant{Player: player, Who: t.Who(player)})
		}
		frame.Matches = append(frame.Matches, open)
	}
	for _, s := range t.Standings {
		frame.Entrants = append(frame.Entrants, Entrant{s.Player, WhoIn(s)[0], s.Withdrawn})
	}
	slices.SortFunc(frame.Entrants, func(a, b Entrant) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return frame
}
