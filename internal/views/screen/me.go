package screen

import (
	"cmp"
	"slices"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/people/rating"
	"tttd/internal/views/call"
	"tttd/internal/views/lobby"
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
	Removed     bool `json:"removed,omitempty"`
	NamedByHost bool `json:"named_by_host,omitempty"`
	// Calls has the most urgent of what waits for the player.
	Calls          []CallCard `json:"calls,omitempty"`
	AwaitsApproval bool       `json:"awaits_approval,omitempty"`
	// Evening is the code of the one that is on, if they are its guest.
	Evening string `json:"evening,omitempty"`
	// Announcement is that of a tournament in which they have a part.
	Announcement string `json:"announcement,omitempty"`

	// InArena is set while they have a part in one, which pairs whoever is present.
	InArena bool `json:"in_arena,omitempty"`

	// Rating is for a room's page: what its newest game did.
	Rating *rating.Change `json:"rating,omitempty"`
	// Own is for the pages that list what the player is in.
	Own *OwnThings `json:"own,omitempty"`
}

// A CallCard is a call, with what a banner says about it.
type CallCard struct {
	protocol.ListedCall
	Opponent *protocol.Player      `json:"opponent,omitempty"`
	Variant  protocol.Variant      `json:"variant"`
	Clock    *protocol.TimeControl `json:"clock,omitempty"`
	Rated    bool                  `json:"rated,omitempty"`
	// Opens is set if the player makes the game's first move.
	Opens bool `json:"opens,omitempty"`
	dueAt time.Time
}

// CardOf returns the card of a call whose room has names in its seats.
func CardOf(c call.Call) CallCard {
	r := c.Record
	return CallCard{
		ListedCall: c.ListedCall, Opponent: r.Seats.Of(c.Mark.Other()), dueAt: c.DueAt,
		Variant: r.Options.Variant, Clock: r.Options.Clock, Rated: r.Options.Rated, Opens: r.Opener() == c.Mark,
	}
}

// OwnThings are a player's open rooms, their tournaments, their latest rivals and their ways in.
type OwnThings struct {
	Rooms       []OwnRoomRow         `json:"rooms"`
	Tournaments []tournament.Entered `json:"tournaments,omitempty"`
	Evenings    []EveningRow         `json:"evenings,omitempty"`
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

// Me returns the part of the frame that says who the player is.
func Me(who player.Person, entered []tournament.Entered) MeScreen {
	if who.Removed {
		return MeScreen{Type: FrameMe, Player: who.ID, Removed: true}
	}
	frame := MeScreen{Type: FrameMe, Player: who.ID, Face: who.OwnAppearance().Face, NamedByHost: who.NamedByHost()}
	frame.InArena = slices.ContainsFunc(entered, func(e tournament.Entered) bool { return e.Format == protocol.Arena })
	frame.AwaitsApproval = who.AwaitsApproval()
	for _, e := range entered {
		frame.Announcement = cmp.Or(frame.Announcement, e.Announcement)
	}
	if who.Named() {
		frame.Name = who.Own()
	}
	return frame
}

// AsOfNow returns the frame to send, which may be some time after it was read.
func (frame MeScreen) AsOfNow() MeScreen {
	frame.Calls = slices.Clone(frame.Calls)
	for i, card := range frame.Calls {
		frame.Calls[i].DueMS = dueMS(card.dueAt)
	}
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
