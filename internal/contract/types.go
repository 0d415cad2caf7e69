// Package contract describes the types of package protocol to other languages.
package contract

import (
	"reflect"
	"strings"

	"tttd/internal/screen"
	"tttd/internal/wall"
	"tttd/protocol"
)

// frames maps the type of each frame from the server to its "type".
var frames = map[reflect.Type]protocol.FrameType{
	reflect.TypeFor[protocol.Welcome]():    protocol.FrameWelcome,
	reflect.TypeFor[protocol.State]():      protocol.FrameState,
	reflect.TypeFor[protocol.Ack]():        protocol.FrameAck,
	reflect.TypeFor[protocol.Refusal]():    protocol.FrameError,
	reflect.TypeFor[protocol.Chat]():       protocol.FrameChat,
	reflect.TypeFor[protocol.Pong]():       protocol.FramePong,
	reflect.TypeFor[protocol.Lobby]():      protocol.FrameLobby,
	reflect.TypeFor[protocol.Tournament](): protocol.FrameTournament,
	reflect.TypeFor[protocol.Wall]():       protocol.FrameWall,
	reflect.TypeFor[protocol.Speaker]():    protocol.FrameSpeaker,
	reflect.TypeFor[protocol.Me]():         protocol.FrameMe,
	reflect.TypeFor[protocol.Votes]():      protocol.FrameVotes,
	reflect.TypeFor[protocol.Voted]():      protocol.FrameVoted,
}

// screens is the same for the frames of our own pages, which are in their types but not in the schema.
var screens = map[reflect.Type]protocol.FrameType{
	reflect.TypeFor[screen.HomeScreen]():    screen.FrameHome,
	reflect.TypeFor[screen.HostScreen]():    screen.FrameHost,
	reflect.TypeFor[screen.PlaceScreen]():   screen.FramePlace,
	reflect.TypeFor[screen.TablesScreen]():  screen.FrameTables,
	reflect.TypeFor[screen.ManageScreen]():  screen.FrameManage,
	reflect.TypeFor[wall.WallScreen]():      screen.FrameWall,
	reflect.TypeFor[screen.NextScreen]():    screen.FrameNext,
	reflect.TypeFor[screen.ChangesScreen](): screen.FrameChanges,
	reflect.TypeFor[screen.Failure]():       screen.FrameFailure,
	reflect.TypeFor[screen.MeScreen]():      screen.FrameMe,
}

// bodies are the other types that cross the wire.
var bodies = []any{
	protocol.Command{}, protocol.Error{}, protocol.Options{}, protocol.Invite{}, protocol.RoomList{},
	protocol.GameList{}, protocol.Positions{}, protocol.Analysis{}, protocol.TournamentOptions{}, protocol.TournamentInvite{},
	protocol.Entry{}, protocol.Renaming{}, protocol.Identity{}, protocol.Transfer{}, protocol.Settlement{}, protocol.Profile{},
	protocol.PlayerChange{}, protocol.HostSettings{}, protocol.HostView{}, protocol.OwnRoomList{}, protocol.DeviceCode{},
	protocol.KnownPlayers{}, protocol.Hint{}, protocol.Rest{}, protocol.PlayOff{}, protocol.TournamentList{}, protocol.BotEntry{}, protocol.MatchGame{},
	protocol.Candidates{},
}

// Health is the answer of /healthz and /readyz.
type Health struct {
	Status string `json:"status"`
}

// A field is one key of a JSON object.
type field struct {
	name     string
	kind     reflect.Type
	optional bool
	nullable bool
}

var markType = reflect.TypeFor[protocol.Mark]()

func fieldsOf(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous || !f.IsExported() {
			continue
		}
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		kind, optional := f.Type, options != ""
		if kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		// An optional field is left out where another would be null.
		nullable := !optional && (kind != f.Type || kind == markType && f.Tag.Get("wire") != "required")
		fields = append(fields, field{name, kind, optional, nullable || f.Tag.Get("wire") == "nullable"})
	}
	return fields
}

// nameOf returns "" for a generic type, which is spelled out where it is used.
func nameOf(t reflect.Type) string {
	if strings.Contains(t.Name(), "[") {
		return ""
	}
	return t.Name()
}
