package screen

import (
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/season"
	"tttd/internal/people/player"
	"tttd/protocol"
)

// EveningScreen is the frame for a guest's page of an evening. It has all that the page shows, so a
// page that is opened late shows the same as any other.
type EveningScreen struct {
	Type         protocol.FrameType `json:"type"`
	Evening      string             `json:"evening"`
	Step         protocol.Step      `json:"step"`
	Announcement string             `json:"announcement,omitempty"`
	// Part is the viewer's place in the evening's current tournament: the play-off if there is one,
	// and otherwise the arena.
	Part PlaceScreen `json:"part"`
	// Arena is the viewer's place in the arena, with the arena's teams. It is set only once there
	// is a play-off, and only if the arena was played.
	Arena *PlaceScreen `json:"arena,omitempty"`
	// IsRevealed is set once the projector's page has shown the Podium, which is left out until
	// then.
	IsRevealed bool  `json:"is_revealed,omitempty"`
	Podium     []Who `json:"podium,omitempty"`
	// CrowdRoom is the room in which the crowd plays the champion, while that game is on.
	CrowdRoom  string `json:"crowd_room,omitempty"`
	IsChampion bool   `json:"is_champion,omitempty"`
	// Awards and Season, the viewer's move in the season, are set along with IsRevealed.
	Awards    []protocol.Award `json:"awards,omitempty"`
	Season    *season.Move     `json:"season,omitempty"`
	OffSeason bool             `json:"off_season,omitempty"`
	// CountsIn is the number of the evening's season, once it is revealed.
	CountsIn int `json:"counts_in,omitempty"`
	// Claim is the viewer's request to be taken for an earlier guest.
	Claim *OwnClaim `json:"claim,omitempty"`
	// Next is the code of a later evening, if one is on.
	Next string `json:"next,omitempty"`
}

// An OwnClaim is a guest's request to be taken for an earlier guest, as their own phone shows it.
type OwnClaim struct {
	Name string `json:"name"`
	// Number is on the host's remote too.
	Number   int  `json:"number"`
	Declined bool `json:"declined,omitempty"`
}

// An Evening is an evening as read once from the store. [Evening.For] makes each guest's frame from
// it.
type Evening struct {
	evening.View
	// Part is the current tournament, which is Arena until there is a play-off.
	Arena, Part *Tournament
	Next        string
	Awards      []protocol.Award
	// Moves is by player id.
	Moves  map[string]season.Move
	Claims []player.Claim
}

// For returns a guest's frame.
func (e Evening) For(viewer string) EveningScreen {
	frame := EveningScreen{
		Type: FrameEvening, Evening: e.Code, Step: e.Step(), Announcement: e.Announcement, Part: e.Part.Place(viewer, ""),
		IsRevealed: e.IsRevealed(), CrowdRoom: e.Crowd, Next: e.Next, Awards: e.Awards, OffSeason: e.OffSeason,
	}
	if frame.IsRevealed {
		frame.CountsIn = e.CountsIn()
	}
	if move, hasMoved := e.Moves[viewer]; hasMoved {
		frame.Season = &move
	}
	for _, c := range e.Claims {
		if c.Asker == viewer {
			frame.Claim = &OwnClaim{c.Wanted.Shown(), c.Number(), c.Declined}
		}
	}
	if !e.HadArena() {
		frame.Part.Teams = nil
	} else if e.PlayOff != nil {
		frame.Arena = new(e.Arena.Place(viewer, ""))
	}
	if frame.IsRevealed && len(e.Podium) > 0 {
		frame.Podium, frame.IsChampion = e.Part.Among(e.Podium), e.Podium[0].Player == viewer
	}
	return frame
}

// An EveningRow is an evening as a guest's own lists show it.
type EveningRow struct {
	Evening string        `json:"evening"`
	Name    string        `json:"name"`
	Step    protocol.Step `json:"step"`
	BeganAt time.Time     `json:"began_at"`
	// IsRecent is set while the evening is on, and for twelve hours after it has ended.
	IsRecent bool `json:"is_recent,omitempty"`
}

// recentFor is how long after its end the home page leads back to an evening.
const recentFor = 12 * time.Hour

// RowOf returns an evening as a guest's own lists show it.
func RowOf(r evening.Record) EveningRow {
	isRecent := r.IsOn() || time.Since(time.UnixMilli(r.StepMS)) < recentFor
	return EveningRow{r.Code, r.Settings.Name, r.Step(), time.UnixMilli(r.BeganMS).UTC(), isRecent}
}
