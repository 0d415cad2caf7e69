package screen

import (
	"errors"
	"slices"

	"tttd/internal/party/host"
	"tttd/protocol"
)

const maxMissingShown = 40

// RemoteScreen is the frame for the remote: the page from which the host runs an evening.
type RemoteScreen struct {
	Type protocol.FrameType `json:"type"`
	host.Settings
	// Evening is left out, along with the fields below, if there has never been an evening.
	Evening *protocol.Evening `json:"evening,omitempty"`
	// Now is the evening's current tournament, the arena or its play-off, with the arena's teams.
	Now *PlaceScreen `json:"now,omitempty"`
	// IsPending is set while a step of the evening, such as starting the play-off, is being carried
	// out.
	IsPending bool `json:"is_pending,omitempty"`
	// Candidates are the players who can be in the play-off, marked if they are seeded by default.
	// NoPlayOff is the reason why a play-off cannot start, if it cannot.
	Candidates []protocol.Candidate `json:"candidates,omitempty"`
	NoPlayOff  string               `json:"no_play_off,omitempty"`
	// InPlay counts the unfinished matches. KnowGame counts the entrants who have been through the
	// lesson that teaches the game, and bots.
	InPlay   int `json:"in_play,omitempty"`
	KnowGame int `json:"know_game,omitempty"`
	// Unapproved has the names that guests have typed, and that the host has yet to approve.
	Unapproved []host.PendingName `json:"unapproved,omitempty"`
	// Claims has the phones that ask to be taken for earlier guests.
	Claims []host.PendingClaim `json:"claims,omitempty"`
	// Choices are the settings of the evening, from which the form for the next one starts.
	Choices *protocol.TournamentOptions `json:"choices,omitempty"`
	// Absent counts the guests who should be playing but are away or resting. Missing has the first
	// 40 of those guests.
	Absent  int   `json:"absent,omitempty"`
	Missing []Who `json:"missing,omitempty"`
}

// Remote returns the frame for the page from which the host runs an evening.
func Remote(r host.Remote) RemoteScreen {
	frame := RemoteScreen{Type: FrameRemote, Settings: r.Settings, Unapproved: r.PendingNames, Absent: len(r.Missing)}
	if r.Evening == nil {
		return frame
	}
	frame.Evening, frame.Missing = new(r.Evening.Public()), WhoIn(r.Missing[:min(len(r.Missing), maxMissingShown)]...)
	frame.Now, frame.IsPending = new(Index(r.Part).Place("", "")), r.Evening.IsPending
	frame.Claims, frame.Choices = r.Claims, &r.Evening.Settings
	frame.Now.Teams, frame.Now.Announcement, frame.Now.Podium = r.Teams, r.Evening.Announcement, nil
	if refusal, ok := errors.AsType[*protocol.Error](r.Evening.WhyNot(protocol.StepPlayOff)); ok {
		frame.NoPlayOff = refusal.Reason
	} else {
		seeds := r.Evening.Seeds()
		for _, one := range r.Evening.Candidates {
			one.Seeded = slices.Contains(seeds, one.Player)
			frame.Candidates = append(frame.Candidates, one)
		}
	}
	for _, m := range r.Part.Matches {
		if m.Status != protocol.StatusFinished {
			frame.InPlay++
		}
	}
	for _, row := range r.Part.Standings {
		if !row.Withdrawn && (row.KnowsGame || row.Bot != "") {
			frame.KnowGame++
		}
	}
	return frame
}
