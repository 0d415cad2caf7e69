package wall

import (
	"cmp"
	"slices"
	"time"

	"tttd/internal/views/screen"
	"tttd/protocol"
	"tttd/room"
)

// These limits keep the wall readable from across a room.
const (
	namesOnWall, rowsOnWall, callsOnWall = 40, 10, 4
	gamesAlone, gamesBesidePanel         = 6, 4
	// bracketRoundsOnWall is how many of a knockout's last rounds are shown as a bracket, two
	// rounds at a time.
	bracketRoundsOnWall = 3
	pageTime, callTime  = 7 * time.Second, 3500 * time.Millisecond
	crowdResultTime     = 30 * time.Second
)

// shown is the tournament on the wall.
type shown struct{ *screen.Tournament }

// A Projection is the frame for the wall's page: what the projector shows just now.
type Projection struct {
	Type       protocol.FrameType          `json:"type"`
	Tournament *protocol.TournamentSummary `json:"tournament,omitempty"`
	// Evening is the code of the evening that is on the wall. The wall's QR code leads to that
	// evening.
	Evening      string                  `json:"evening,omitempty"`
	Podium       []screen.Who            `json:"podium,omitempty"`
	LeftMS       *int64                  `json:"left_ms,omitempty"`
	Teams        []protocol.TeamStanding `json:"teams,omitempty"`
	Announcement string                  `json:"announcement,omitempty"`
	// Crowd is the code of a room whose game fills the wall. The page follows that room itself, for
	// its votes.
	Crowd string `json:"crowd,omitempty"`
	// Final is a match of a knockout's last round, which fills the wall. Games has the match's
	// game, if that has begun.
	Final    *screen.MatchCard      `json:"final,omitempty"`
	Entrants []screen.Who           `json:"entrants,omitempty"`
	Games    []protocol.RoomSummary `json:"games"`
	// Badges has the teams of the players of Games.
	Badges []Badge `json:"badges,omitempty"`
	// Picks has the matches of an evening's play-off, with the audience's guesses.
	Picks []screen.WatchedMatch `json:"picks,omitempty"`
	// Award fills the wall before the Podium does, and Closing after the evening's end.
	Award   *protocol.Award `json:"award,omitempty"`
	Closing *Closing        `json:"closing,omitempty"`

	// At most one of Standings, Matches, Bracket, Leaderboard and Season is set, for the panel
	// beside the games.
	Standings   []screen.TableRow     `json:"standings,omitempty"`
	Matches     []screen.MatchCard    `json:"matches,omitempty"`
	Bracket     []screen.RoundColumn  `json:"bracket,omitempty"`
	Leaderboard *protocol.Leaderboard `json:"leaderboard,omitempty"`
	Season      *SeasonLeaders        `json:"season,omitempty"`

	// Absent counts the players for whom a match is waiting, and Calls has the few whose names are
	// shown just now.
	Absent int          `json:"absent,omitempty"`
	Calls  []screen.Who `json:"calls,omitempty"`
	Cheers []Cheer      `json:"cheers,omitempty"`
}

// A Projector chooses what to show of a scene, and remembers what it has shown. One goroutine at a
// time may use it.
type Projector struct {
	// Summaries gives rooms their boards.
	Summaries func([]room.Record) []protocol.RoomSummary

	stage  stage
	cheers cheers
	// crowdGame is the id of the last game against the crowd that was seen to be over, and
	// crowdEndedAt is when that was first seen.
	crowdGame    string
	crowdEndedAt time.Time
	// finalRoom is the room of the match shown as [Projection.Final], and finalEndedAt is when that
	// match was first seen to be over.
	finalRoom    string
	finalEndedAt time.Time
}

// Show returns the frame for a scene at a time. until is when the frame will change even if the
// scene does not, or zero for never.
func (w *Projector) Show(scene Scene, now time.Time) (frame Projection, until time.Time) {
	at := &moment{now: now, until: scene.Until}
	frame.Type = screen.FrameWall
	if scene.Tournament != nil {
		frame.Announcement = scene.Tournament.Announcement
	}
	if scene.Evening != nil {
		frame.Evening, frame.Crowd = scene.Evening.Code, scene.Evening.Crowd
	} else if w.showsCrowd(scene.Crowd, at) {
		frame.Crowd = scene.Crowd.Code
	}
	if frame.Crowd != "" {
		frame.Games = []protocol.RoomSummary{}
		return frame, at.until
	}
	if scene.Closed != nil {
		frame.Games = []protocol.RoomSummary{}
		showClosing(&frame, scene.Closed, scene.Extras, at)
		return frame, at.until
	}
	var t *shown
	if scene.Tournament != nil {
		t = &shown{screen.Index(*scene.Tournament)}
		frame.Teams = scene.Teams
		w.fill(&frame, t, at)
		if scene.Evening != nil {
			showEvening(&frame, scene, t, at)
		}
		absent := t.absent(scene.Missing)
		frame.Absent, frame.Calls = len(absent), currentPage(absent, callsOnWall, callTime, at)
	} else {
		showLeaders(&frame, scene, at)
	}

	places, together := gamesAlone, 3
	if frame.Standings != nil || frame.Teams != nil || frame.Matches != nil || frame.Bracket != nil || frame.Leaderboard != nil || frame.Season != nil {
		places = gamesBesidePanel
	}
	over := t != nil && t.Status == protocol.TournamentFinished
	if over || t != nil && t.Status == protocol.TournamentOpen {
		places = 0
	}
	if frame.Final != nil {
		scene.Rooms = slices.DeleteFunc(slices.Clone(scene.Rooms), func(r room.Record) bool { return r.Code != frame.Final.Room })
	}
	if frame.Absent > 0 {
		together = 1
	}
	frame.Games = w.Summaries(w.stage.choose(scene.Rooms, places, at))
	if t != nil {
		frame.Badges = badgesOf(frame.Games, cmp.Or(scene.Arena, t.Tournament))
	}
	if !over {
		frame.Cheers = w.cheers.current(t, scene.Rooms, together, at)
	}
	return frame, at.until
}

// showsCrowd reports whether a game against the crowd should fill the wall. A finished game does so
// for crowdResultTime, unless another game follows.
func (w *Projector) showsCrowd(r *room.Record, at *moment) bool {
	if r == nil || r.Game.Result == nil {
		return r != nil
	}
	if w.crowdGame != r.Game.ID {
		w.crowdGame, w.crowdEndedAt = r.Game.ID, at.now
	}
	until := w.crowdEndedAt.Add(crowdResultTime)
	if !at.now.Before(until) {
		return false
	}
	at.endsBy(until)
	return true
}

func (w *Projector) fill(frame *Projection, t *shown, at *moment) {
	frame.Tournament, frame.Podium, frame.LeftMS = &t.TournamentSummary, t.OnPodium(), t.LeftMS
	switch {
	case t.Status == protocol.TournamentOpen:
		frame.Entrants = screen.WhoIn(currentPage(t.Standings, namesOnWall, pageTime, at)...)
	case t.Format == protocol.Knockout && t.Round == t.Rounds && t.Status == protocol.TournamentRunning:
		frame.Final = w.final(t, at)
	case t.Format == protocol.Knockout && t.Rounds-t.Round < bracketRoundsOnWall:
		from := max(1, min(t.Round, t.Rounds-1))
		to := min(from+1, t.Rounds)
		frame.Bracket = t.Bracket(from, to, 0, 1<<(t.Rounds-to), "")
	case t.Format == protocol.Knockout:
		frame.Matches = t.Cards(currentPage(t.ShownByRound[t.Round], rowsOnWall, pageTime, at), "")
	default:
		frame.Standings = t.leaders()
	}
	for i := range frame.Matches {
		hideLot(&frame.Matches[i])
	}
	for _, column := range frame.Bracket {
		for i := range column.Matches {
			hideLot(&column.Matches[i])
		}
	}
}

// hideLot shows a match that was decided by lot as an ordinary win, so that the wall does not call
// a win luck.
func hideLot(card *screen.MatchCard) {
	if card.Decided == protocol.DecidedByLot {
		card.Decided = protocol.DecidedByGames
	}
}

// leaders returns the rows of the standings to show: only players in the upper half who have
// points, as the wall shames nobody.
func (t *shown) leaders() (rows []screen.TableRow) {
	most := max(rowsOnWall-2*len(t.Teams), 0)
	for _, row := range t.TableRows(t.Standings[:min(most, (len(t.Standings)+1)/2)], "") {
		if row.Splits = nil; row.Points > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// final returns the match of a knockout's last round to show: the final while it is on, and a
// moment after its end the match for third place, if that is still on.
func (w *Projector) final(t *shown, at *moment) *screen.MatchCard {
	cards := t.Cards(t.ByRound[t.Round], "")
	on := slices.IndexFunc(cards, func(card screen.MatchCard) bool { return card.Status != protocol.StatusFinished })
	last := slices.IndexFunc(cards, func(card screen.MatchCard) bool { return card.Room == w.finalRoom })
	if last >= 0 && cards[last].Status == protocol.StatusFinished {
		if w.finalEndedAt = cmp.Or(w.finalEndedAt, at.now); on < 0 {
			return &cards[last]
		}
		if until := w.finalEndedAt.Add(resultTime); at.now.Before(until) {
			at.endsBy(until)
			return &cards[last]
		}
	}
	w.finalRoom, w.finalEndedAt = cards[max(0, on)].Room, time.Time{}
	return &cards[max(0, on)]
}

// absent returns the players whom the wall calls to their match, as phones lock between games. In
// an arena, which pairs only players who are present, only those who leave a game are called.
func (t *shown) absent(missing map[string]bool) (missed []screen.Who) {
	for _, m := range t.ShownByRound[t.Round] {
		for _, player := range m.Players {
			awaited := t.Format != protocol.Arena && slices.Contains(m.Absent, player)
			if awaited || m.Status == protocol.StatusPlaying && missing[player] {
				missed = append(missed, t.Who(player))
			}
		}
	}
	return missed
}

// A moment is the time for which a frame is being made. In until it collects the earliest time at
// which any part of that frame is due to change.
type moment struct{ now, until time.Time }

func (m *moment) endsBy(deadline time.Time) {
	if m.until.IsZero() || deadline.Before(m.until) {
		m.until = deadline
	}
}

// currentPage returns the page of a long list that is due at a moment, turning to the next page at
// a fixed interval. The pages are of like length, so that no name is alone on a page.
func currentPage[T any](items []T, size int, each time.Duration, at *moment) []T {
	if len(items) <= size {
		return items
	}
	turn := at.now.UnixMilli() / each.Milliseconds()
	at.endsBy(time.UnixMilli((turn + 1) * each.Milliseconds()))
	pages := (len(items) + size - 1) / size
	page := int(turn % int64(pages))
	return items[page*len(items)/pages : (page+1)*len(items)/pages]
}
