package screen

import (
	"slices"
	"strings"

	"tttd/protocol"
)

// ManageScreen is the lists in which an organiser looks for a match or an entrant. A page follows it only while one is unfolded.
type ManageScreen struct {
	Type     protocol.FrameType `json:"type"`
	Matches  []OpenMatch        `json:"matches"`
	Entrants []Entrant          `json:"entrants"`
	Barred   []protocol.Player  `json:"barred,omitempty"`
}

// An OpenMatch is one that can be settled.
type OpenMatch struct {
	Match   int       `json:"match"`
	Players []Entrant `json:"players"`
}

// An Entrant is somebody whom an organiser can act on.
type Entrant struct {
	Player string `json:"player"`
	Who
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// Manage has the entrants by name, so that results do not move them under a finger.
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
