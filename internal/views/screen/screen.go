// Package screen makes the frames that the server sends to tttd's own pages. Each frame has what
// its screen shows and no more, so what a phone receives does not grow with the party. Unlike the
// frames of package protocol, these frames may change in any release.
package screen

import (
	"slices"

	"tttd/internal/mode/quick"
	"tttd/internal/party/host"
	"tttd/protocol"
	"tttd/room"
)

// The "type" of each frame.
const (
	FrameHome      protocol.FrameType = "home_screen"
	FrameHost      protocol.FrameType = "host_screen"
	FrameReach     protocol.FrameType = "reach_screen"
	FrameInvite    protocol.FrameType = "invite_screen"
	FrameAudience  protocol.FrameType = "audience_screen"
	FrameReactions protocol.FrameType = "reactions_screen"
	FrameRemote    protocol.FrameType = "remote_screen"
	FrameEvening   protocol.FrameType = "evening_screen"
	FrameMe        protocol.FrameType = "me_screen"
	FramePlace     protocol.FrameType = "place_screen"
	FrameTables    protocol.FrameType = "tables_screen"
	FrameManage    protocol.FrameType = "manage_screen"
	FrameWall      protocol.FrameType = "wall_screen"
	FrameNext      protocol.FrameType = "next_screen"
	FrameChanges   protocol.FrameType = "changes_screen"
	FrameFailure   protocol.FrameType = "screen_failed"
)

// A Failure is the frame that says that a screen cannot be read. If its code is unavailable, the
// server retries, and the screen's own frame follows.
type Failure struct {
	Type   protocol.FrameType `json:"type"`
	Screen string             `json:"screen"`
	protocol.Error
}

// NextScreen is the frame that tells everyone who is looking at an evening or a tournament where to
// go next, if anywhere.
type NextScreen struct {
	Type protocol.FrameType `json:"type"`
	Call protocol.Call      `json:"call,omitzero"`
	// Event is the code of the first tournament: the evening's arena, or the tournament that a
	// play-off follows.
	Event string `json:"event"`
	// ToResults is set if everyone is being sent to the page of a tournament that is over.
	ToResults bool `json:"to_results,omitempty"`
	// IsOn is set during an evening.
	IsOn         bool   `json:"is_on,omitempty"`
	Announcement string `json:"announcement,omitempty"`
}

// ChangesScreen is the frame that has a hash of the answer of each of some HTTP routes, so that a
// page can tell when to fetch a route again.
type ChangesScreen struct {
	Type    protocol.FrameType `json:"type"`
	Digests []Digest           `json:"digests"`
}

// A Digest is a hash of the answer to a request for Path.
type Digest struct {
	Path string `json:"path"`
	Hash string `json:"hash"`
}

// A RoomRow is a room as a list shows it. It has no board, so that a move does not change the
// frame.
type RoomRow struct {
	Room    string           `json:"room"`
	Variant protocol.Variant `json:"variant"`
	// First is set in gomoku, where it says who has the black stones.
	First    protocol.Mark                    `json:"first,omitempty"`
	Clock    *protocol.TimeControl            `json:"clock,omitempty"`
	Rated    bool                             `json:"rated,omitempty"`
	Players  protocol.Sides[*protocol.Player] `json:"players"`
	Rotation protocol.Rotation                `json:"rotation,omitempty"`
}

func roomRows(records []room.Record) []RoomRow {
	rows := make([]RoomRow, len(records))
	for i, r := range records {
		rows[i] = RoomRow{Room: r.Code, Variant: r.Options.Variant, Clock: r.Options.Clock, Rated: r.Options.Rated, Players: r.Seats, Rotation: r.Options.Rotation}
		if r.Options.Variant == protocol.Gomoku {
			rows[i].First = r.Game.First
		}
	}
	return rows
}

// HomeScreen is the frame for the lobby on the home page.
type HomeScreen struct {
	Type        protocol.FrameType           `json:"type"`
	Rooms       []RoomRow                    `json:"rooms"`
	Tournaments []protocol.TournamentSummary `json:"tournaments"`
}

// Home returns the home page's frame.
func Home(rooms []room.Record, tournaments []protocol.TournamentSummary) HomeScreen {
	// Rooms whose game is over are left out, unless a newcomer could still take a seat or join the
	// room's queue.
	rooms = slices.DeleteFunc(slices.Clone(rooms), func(r room.Record) bool {
		return r.Game.Result != nil && r.Options.Rotation == "" && (r.Mode == quick.Name || r.Seats.O != nil && r.Seats.X != nil)
	})
	return HomeScreen{Type: FrameHome, Rooms: roomRows(rooms), Tournaments: tournaments}
}

// HostScreen is the frame for the host's page.
type HostScreen struct {
	Type protocol.FrameType `json:"type"`
	host.Settings
	Rooms       []RoomRow                    `json:"rooms"`
	Tournaments []protocol.TournamentSummary `json:"tournaments"`
	Finished    []protocol.TournamentSummary `json:"finished"`
	Removed     []protocol.Player            `json:"removed"`
	// Evening is the evening or rehearsal that is on, if any.
	Evening *protocol.Evening `json:"evening,omitempty"`
}

// Host returns the host's frame.
func Host(view host.View, evening *protocol.Evening) HostScreen {
	return HostScreen{FrameHost, view.Settings, roomRows(view.Rooms), view.Tournaments, view.Finished, view.Removed, evening}
}
