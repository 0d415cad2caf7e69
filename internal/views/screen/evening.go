package screen

import (
	"time"

	"tttd/internal/party/evening"
	"tttd/protocol"
)

// EveningScreen is a guest's page. It has all that the page shows, so a page that is opened late says what any other does.
type EveningScreen struct {
	Type         protocol.FrameType `json:"type"`
	Evening      string             `json:"evening"`
	Step         protocol.Step      `json:"step"`
	Announcement string             `json:"announcement,omitempty"`
	// Part is the viewer's place in the arena or, once there is one, the play-off.
	Part PlaceScreen `json:"part"`
	// Arena is set from the play-off on, if an arena was played: the viewer's place in that, and its teams.
	Arena *PlaceScreen `json:"arena,omitempty"`
	// IsRevealed is set once the wall has shown the Podium, which is left out until then.
	IsRevealed bool  `json:"is_revealed,omitempty"`
	Podium     []Who `json:"podium,omitempty"`
	// CrowdRoom is set during the game against the champion.
	CrowdRoom  string `json:"crowd_room,omitempty"`
	IsChampion bool   `json:"is_champion,omitempty"`
	// Next is the code of a later evening that is on.
	Next string `json:"next,omitempty"`
}

// An Evening is one reading of an evening, from which each guest's frame is cut.
type Evening struct {
	evening.View
	// Arena and Part are the same until there is a play-off.
	Arena, Part *Tournament
	Next        string
}

// For returns a guest's frame.
func (e Evening) For(player string) EveningScreen {
	frame := EveningScreen{
		Type: FrameEvening, Evening: e.Code, Step: e.Step(), Announcement: e.Announcement, Part: e.Part.Place(player, ""),
		IsRevealed: e.IsRevealed(), CrowdRoom: e.Crowd, Next: e.Next,
	}
	if !e.HadArena() {
		frame.Part.Teams = nil
	} else if e.PlayOff != nil {
		frame.Arena = new(e.Arena.Place(player, ""))
	}
	if frame.IsRevealed && len(e.Podium) > 0 {
		frame.Podium, frame.IsChampion = e.Part.Among(e.Podium), e.Podium[0].Player == player
	}
	return frame
}

// An EveningRow is an evening in a guest's own lists.
type EveningRow struct {
	Evening string        `json:"evening"`
	Name    string        `json:"name"`
	Step    protocol.Step `json:"step"`
	BeganAt time.Time     `json:"began_at"`
	// IsRecent is set while it is on, and for the rest of that night.
	IsRecent bool `json:"is_recent,omitempty"`
}

// recentFor is how long after its end the home page leads back to an evening.
const recentFor = 12 * time.Hour

// RowOf returns an evening's row.
func RowOf(r evening.Record) EveningRow {
	isRecent := r.IsOn() || time.Since(time.UnixMilli(r.StepMS)) < recentFor
	return EveningRow{r.Code, r.Settings.Name, r.Step(), time.UnixMilli(r.BeganMS).UTC(), isRecent}
}
