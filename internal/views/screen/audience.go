package screen

import (
	"slices"

	"tttd/internal/party/audience"
	"tttd/protocol"
)

// AudienceScreen is the frame for a guest who watches an evening's play-off.
type AudienceScreen struct {
	Type    protocol.FrameType `json:"type"`
	Matches []WatchedMatch     `json:"matches,omitempty"`
	// TakesReactions is set while the host allows chat and reactions.
	TakesReactions bool `json:"takes_reactions,omitempty"`
}

// A WatchedMatch is a match of a play-off as the audience sees it, on a phone or on the wall.
type WatchedMatch struct {
	MatchCard
	Match      int  `json:"match"`
	TakesPicks bool `json:"takes_picks,omitempty"`
	// Split counts the picks for each of Players, and Pick is the viewer's own, as an index into
	// Players.
	Split []int `json:"split"`
	Pick  *int  `json:"pick,omitempty"`
	// Game is the game on the board. It is left out while picks are taken, and on the wall.
	Game *WatchedGame `json:"game,omitempty"`
}

// A WatchedGame is as much of a game as a small picture of it needs.
type WatchedGame struct {
	protocol.Position
	Variant protocol.Variant `json:"variant"`
	Width   int              `json:"width"`
	Height  int              `json:"height"`
	Status  protocol.Status  `json:"status"`
	Result  *protocol.Result `json:"result"`
	// FirstMark is the mark of the first of the match's players.
	FirstMark protocol.Mark `json:"first_mark"`
}

// Watched returns a match of the tournament as a viewer in the audience sees it, without its game.
func (t *Tournament) Watched(m audience.Match, viewer string) WatchedMatch {
	watched := WatchedMatch{MatchCard: t.Card(m.Match, viewer), Match: m.Match.Match, TakesPicks: m.TakesPicks, Split: m.Split[:]}
	if side, hasPicked := m.Picked[viewer]; hasPicked {
		watched.Pick = &side
	}
	return watched
}

// Audience returns a function that makes each viewer's frame. rooms has the matches' rooms.
func (t *Tournament) Audience(round []audience.Match, rooms []protocol.RoomSummary, takesReactions bool) func(viewer string) AudienceScreen {
	games := make([]*WatchedGame, len(round))
	for i, m := range round {
		index := slices.IndexFunc(rooms, func(r protocol.RoomSummary) bool { return r.Room == m.Record.Code })
		if index >= 0 && !m.TakesPicks {
			r := rooms[index]
			games[i] = &WatchedGame{r.Position, r.Variant, r.Width, r.Height, r.Status, r.Result, t.Options.First}
		}
	}
	return func(viewer string) AudienceScreen {
		frame := AudienceScreen{Type: FrameAudience, TakesReactions: takesReactions}
		for i, m := range round {
			frame.Matches = append(frame.Matches, t.Watched(m, viewer))
			frame.Matches[i].Game = games[i]
		}
		return frame
	}
}

// ReactionsScreen is the frame with the emoji that the audience has just sent.
type ReactionsScreen struct {
	Type protocol.FrameType `json:"type"`
	// Batch counts the frames, so that no frame is the same as the one before.
	Batch int      `json:"batch"`
	Emoji []string `json:"emoji,omitempty"`
}
