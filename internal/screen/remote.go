package screen

import (
	"tttd/internal/host"
	"tttd/protocol"
)

const missingOnRemote = 40

// RemoteScreen is the host's view of their evening.
type RemoteScreen struct {
	Type protocol.FrameType `json:"type"`
	host.Settings
	// Arena is the evening's code. It is left out, with all the rest, if there has been none.
	Arena string `json:"arena,omitempty"`
	// Now is the arena or its play-off, with the arena's teams.
	Now *PlaceScreen `json:"now,omitempty"`
	// InPlay counts the matches, and KnowGame those who are through the lesson.
	InPlay   int `json:"in_play,omitempty"`
	KnowGame int `json:"know_game,omitempty"`
	// Unapproved has the names that were typed.
	Unapproved []protocol.Player `json:"unapproved,omitempty"`
	// Absent counts those who are missing, and Missing has the first of them.
	Absent  int   `json:"absent,omitempty"`
	Missing []Who `json:"missing,omitempty"`
}

// Remote returns its frame.
func Remote(e host.Evening) RemoteScreen {
	frame := RemoteScreen{Type: FrameRemote, Settings: e.Settings, Arena: e.Arena, Unapproved: e.Unapproved, Absent: len(e.Missing)}
	if e.Arena == "" {
		return frame
	}
	frame.Now, frame.Missing = new(Index(e.Latest).Place("", "")), WhoIn(e.Missing[:min(len(e.Missing), missingOnRemote)]...)
	frame.Now.Teams = e.Teams
	for _, m := range e.Latest.Matches {
		if m.Status != protocol.StatusFinished {
			frame.InPlay++
		}
	}
	for _, row := range e.Latest.Standings {
		if !row.Withdrawn && (row.KnowsGame || row.Bot != "") {
			frame.KnowGame++
		}
	}
	return frame
}
