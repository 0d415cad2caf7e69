package screen

import (
	"cmp"
	"slices"
	"time"

	"tttd/internal/call"
	"tttd/internal/lobby"
	"tttd/internal/player"
	"tttd/internal/rating"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

// MeScreen is what every page knows of its player.
type MeScreen struct {
	Type   protocol.FrameType `json:"type"`
	Player string             `json:"player"`
	// Name is left out if the server knows none.
	Name string `json:"name,omitempty"`
	Face int    `json:"face,omitempty"`
	// Removed is set while the host bars them. The frame then has nothing else.
	Removed     bool           `json:"removed,omitempty"`
	NamedByHost bool           `json:"named_by_host,omitempty"`
	Call        *protocol.Call `json:"call,omitempty"`
	// CallGame is the number of the game that the call is for.
	CallGame int `json:"call_game,omitempty"`
	// CallDueMS is how long they have left to come.
	CallDueMS      int64 `json:"call_due_ms,omitempty"`
	comeBy         time.Time
	AwaitsApproval bool `json:"awaits_approval,omitempty"`
	// Announcement is that of a tournament in which they have a part.
	Announcement string `json:"announcement,omitempty"`
	// Challenger is the rival whose call it is.
	Challenger Who `json:"challenger,omitzero"`
	// Search is set while they wait for a quick match.
	Search *lobby.Search `json:"search,omitempty"`

	// InArena is set while they have a part in one, which pairs whoever is present.
	InArena bool `json:"in_arena,omitempty"`

	// Rating is for a room's page: what its newest game did.
	Rating *rating.Change `json:"rating,omitempty"`
	// Own is for the pages that list what the player is in.
	Own *OwnThings `json:"own,omitempty"`
}

// OwnThings are a player's first few rooms, their tournaments and their ways in.
type OwnThings struct {
	Rooms       []OwnRoomRow         `json:"rooms"`
	Tournaments []tournament.Entered `json:"tournaments,omitempty"`
	Rivals      []protocol.Rival     `json:"rivals,omitempty"`
	Devices     int                  `json:"devices"`
	Recoverable bool                 `json:"recoverable,omitempty"`
}

// An OwnRoomRow is a room as its player's list shows it.
type OwnRoomRow struct {
	RoomRow
	Status   protocol.Status `json:"status"`
	YourTurn bool            `json:"your_turn,omitempty"`
}

// Me returns the part of the frame that every page has.
func Me(who player.Person, to call.Call, entered []tournament.Entered) MeScreen {
	if who.Removed {
		return MeScreen{Type: FrameMe, Player: who.ID, Removed: true}
	}
	frame := MeScreen{Type: FrameMe, Player: who.ID, Face: who.OwnAppearance().Face, NamedByHost: who.NamedByHost(), CallGame: to.Game, comeBy: to.ComeBy}
	frame.InArena = slices.ContainsFunc(entered, func(e tournament.Entered) bool { return e.Format == protocol.Arena })
	frame.AwaitsApproval = who.AwaitsApproval()
	for _, e := range entered {
		frame.Announcement = cmp.Or(frame.Announcement, e.Announcement)
	}
	if who.Named() {
		frame.Name = who.Own()
	}
	if to.Room != "" {
		frame.Call = &to.Call
	}
	return frame
}

// AsOfNow returns the frame to send, which may be some time after it was read.
func (frame MeScreen) AsOfNow() MeScreen {
	frame.CallDueMS = dueMS(frame.comeBy)
	return frame
}

// OwnRoomRows have no boards, so a move changes at most whose turn it is.
func OwnRoomRows(records []room.Record, id string) []OwnRoomRow {
	rows := make([]OwnRoomRow, len(records))
	for i, row := range roomRows(records) {
		rows[i] = OwnRoomRow{row, records[i].Status(), lobby.IsTurnOf(records[i], id)}
	}
	return rows
}
