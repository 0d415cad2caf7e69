package room_test

import (
	"testing"

	"tttd/protocol"
	"tttd/room"
)

func TestABareRegistryRefusesWhatItCannotRun(t *testing.T) {
	rooms := room.NewRegistry(room.Config{})
	defer rooms.Close()
	check := func(what string, err error) {
		t.Helper()
		if protocol.CodeOf(err) != protocol.CodeBadOptions {
			t.Errorf("%s: got %v, want bad_options", what, err)
		}
	}
	for what, setup := range map[string]room.Setup{
		"a bot":      {Options: protocol.Options{Opponent: protocol.OpponentBot}},
		"the crowd":  {Options: protocol.Options{Opponent: protocol.OpponentCrowd}},
		"a queue":    {Options: protocol.Options{Rotation: protocol.WinnerStays}},
		"an opening": {Options: protocol.Options{Opening: protocol.OpeningBalanced}},
		"a mode":     {Mode: "best_of_three"},
	} {
		_, err := rooms.Create(t.Context(), setup)
		check(what, err)
	}

	code, _ := rooms.Create(t.Context(), room.Setup{})
	ana, err := rooms.Join(t.Context(), code, room.Guest{Peer: deaf{}})
	if err != nil {
		t.Fatal(err)
	}
	check("calling a bot", rooms.Act(t.Context(), code, ana.Player, protocol.Command{Type: protocol.CommandCallBot}))
	balanced := &protocol.GameChange{Opening: protocol.OpeningBalanced}
	check("changing to an opening", rooms.Act(t.Context(), code, ana.Player, protocol.Command{Type: protocol.CommandReset, Options: balanced}))
}
