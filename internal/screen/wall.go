package screen

import (
	"slices"
	"time"

	"tttd/internal/lobby"
	"tttd/protocol"
	"tttd/room"
)

// This much can be read from across a room.
const (
	namesOnWall, rowsOnWall, callsOnWall = 40, 10, 6
	gamesAlone, gamesBesidePanel         = 6, 4
	// A knockout's last rounds are shown as a bracket, two at a time.
	bracketRoundsOnWall = 3
	pageTime, callTime  = 7 * time.Second, 3500 * time.Millisecond
)

// WallScreen is what the projector shows just now.
type WallScreen struct {
	Type       protocol.FrameType          `json:"type"`
	Tournament *protocol.TournamentSummary `json:"tournament,omitempty"`
	Champion   string                      `json:"champion,omitempty"`
	Entrants   []string                    `json:"entrants,omitempty"`
	Games      []protocol.RoomSummary      `json:"games"`

	// At most one of these four is beside the games.
	Standings   []TableRow            `json:"standings,omitempty"`
	Matches     []MatchCard           `json:"matches,omitempty"`
	Bracket     []RoundColumn         `json:"bracket,omitempty"`
	Leaderboard *protocol.Leaderboard `json:"leaderboard,omitempty"`

	// Absent counts those who are awaited in a match, and Calls has the names of some.
	Absent int      `json:"absent,omitempty"`
	Calls  []string `json:"calls,omitempty"`
	Cheers []Cheer  `json:"cheers,omitempty"`
}

// A Wall chooses what to show of a scene, and remembers what it has shown. One goroutine at a time may use it.
type Wall struct {
	// Summaries gives rooms their boards.
	Summaries func([]room.Record) []protocol.RoomSummary

	stage  stage
	cheers cheers
}

// Shows reports whether a move in a room would be seen.
func (w *Wall) Shows(code string) bool { return w.stage.shows(code) }

// Show returns the frame at a moment, and when it will change by itself, if ever.
func (w *Wall) Show(scene lobby.Scene, now time.Time) (frame WallScreen, until time.Time) {
	at := &moment{now: now, until: scene.Until}
	frame.Type = FrameWall
	var t *Tournament
	if scene.Tournament != nil {
		t = Index(*scene.Tournament)
		t.fillWall(&frame, at)
	} else if len(scene.Leaderboard.Players) > 0 {
		frame.Leaderboard = &scene.Leaderboard
	}

	places, together := gamesAlone, 3
	if frame.Standings != nil || frame.Matches != nil || frame.Bracket != nil || frame.Leaderboard != nil {
		places = gamesBesidePanel
	}
	if frame.Champion != "" || len(frame.Entrants) > 0 {
		places = 0
	}
	if frame.Absent > 0 {
		together = 1
	}
	frame.Games = w.Summaries(w.stage.choose(scene.Rooms, places, at))
	if frame.Champion == "" {
		frame.Cheers = w.cheers.current(t, scene.Rooms, together, at)
	}
	return frame, at.until
}

func (t *Tournament) fillWall(frame *WallScreen, at *moment) {
	frame.Tournament, frame.Champion = &t.TournamentSummary, t.champion()
	switch {
	case t.Status == protocol.TournamentOpen:
		frame.Entrants = namesIn(inTurn(t.Standings, namesOnWall, pageTime, at))
	case t.Format == protocol.Knockout && t.Rounds-t.Round < bracketRoundsOnWall:
		from := max(1, min(t.Round, t.Rounds-1))
		to := min(from+1, t.Rounds)
		frame.Bracket = t.bracket(from, to, 0, 1<<(t.Rounds-to), "")
	case t.Format == protocol.Knockout:
		played := slices.DeleteFunc(slices.Clone(t.rounds[t.Round]), func(m protocol.Match) bool { return len(m.Players) < 2 })
		frame.Matches = t.cards(inTurn(played, rowsOnWall, pageTime, at), "")
	case t.Status == protocol.TournamentFinished:
		frame.Standings = t.tableRows(t.Standings[:min(rowsOnWall, len(t.Standings))], "")
	default:
		frame.Standings = t.tableRows(inTurn(t.Standings, rowsOnWall, pageTime, at), "")
	}

	// Phones lock between rounds, so the wall calls those who are awaited.
	var absent []string
	for _, m := range t.rounds[t.Round] {
		for _, player := range m.Absent {
			absent = append(absent, t.nameOf(player))
		}
	}
	frame.Absent, frame.Calls = len(absent), inTurn(absent, callsOnWall, callTime, at)
}

// A moment is the time of a frame. It collects the earliest time at which any part of that frame runs out.
type moment struct{ now, until time.Time }

func (m *moment) endsBy(deadline time.Time) {
	if m.until.IsZero() || deadline.Before(m.until) {
		m.until = deadline
	}
}

// inTurn returns the part of a long list whose turn it is.
func inTurn[T any](items []T, size int, each time.Duration, at *moment) []T {
	if len(items) <= size {
		return items
	}
	turn := at.now.UnixMilli() / each.Milliseconds()
	at.endsBy(time.UnixMilli((turn + 1) * each.Milliseconds()))
	pages := int64((len(items) + size - 1) / size)
	page, _ := cut(items, size, int(turn%pages)+1, 0)
	return page
}
