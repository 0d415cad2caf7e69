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

// MeScreen is the frame that tells every page about its own player.
type MeScreen struct {
	Type   protocol.FrameType `json:"type"`
	Player string             `json:"player"`
	// Name is the player's own name. It is left out if the server knows no name for the player.
	Name string `json:"name,omitempty"`
	Face int    `json:"face,omitempty"`
	// Removed is set while the host bars the player. The frame then has only Type and Player
	// besides.
	Removed     bool `json:"removed,omitempty"`
	NamedByHost bool `json:"named_by_host,omitempty"`
	// Calls has the most urgent of the things that wait for the player, such as a move to make.
	Calls          []CallCard `json:"calls,omitempty"`
	AwaitsApproval bool       `json:"awaits_approval,omitempty"`
	// Evening is the code of the evening that is on, if the player is one of its guests.
	Evening string `json:"evening,omitempty"`
	// Announcement is the announcement of a tournament in which the player has a part.
	Announcement string `json:"announcement,omitempty"`

	// InArena is set while the player has a part in an arena, which pairs only players who are
	// present.
	InArena bool `json:"in_arena,omitempty"`

	// Rating is how the room's current game changed the player's rating. Only a room's page gets
	// it.
	Rating *rating.Change `json:"rating,omitempty"`
	// Own is sent only to the pages that list the player's rooms and tournaments.
	Own *OwnThings `json:"own,omitempty"`
}

// A CallCard is something that waits for a player, such as a move or a challenge, with the details
// that its banner shows.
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

// CardOf returns a call with the details that its banner shows. The caller must first put the
// players' names in c.Record.
func CardOf(c call.Call) CallCard {
	r := c.Record
	return CallCard{
		ListedCall: c.ListedCall, Opponent: r.Seats.Of(c.Mark.Other()), dueAt: c.DueAt,
		Variant: r.Options.Variant, Clock: r.Options.Clock, Rated: r.Options.Rated, Opens: r.Opener() == c.Mark,
	}
}

// OwnThings are what a player's own lists show: open rooms, tournaments, evenings and latest
// rivals, with the number of devices and whether there is a recovery code.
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

// Me returns the part of a [MeScreen] that comes from the player's stored record and tournaments.
// The caller adds the calls and the lists.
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

// AsOfNow returns a copy of the frame in which each call's time left counts from now, as a frame
// may be sent some time after it was read.
func (frame MeScreen) AsOfNow() MeScreen {
	frame.Calls = slices.Clone(frame.Calls)
	for i, card := range frame.Calls {
		frame.Calls[i].DueMS = dueMS(card.dueAt)
	}
	return frame
}

// OwnRoomRows returns rooms as the list of the player id shows them. The rows have no boards, so a
// move changes at most whose turn it is.
func OwnRoomRows(records []room.Record, id string) []OwnRoomRow {
	rows := make([]OwnRoomRow, len(records))
	for i, row := range roomRows(records) {
		rows[i] = OwnRoomRow{row, records[i].Status(), lobby.IsTurnOf(records[i], id)}
	}
	return rows
}
