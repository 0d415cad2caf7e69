package e2e

import (
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestAHintIsForPracticeOnly(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		for options, cell := range map[string]int{
			`{"opponent":"bot","moves":[0,3,1,4]}`:                               2,
			`{"opponent":"local","variant":"gomoku","moves":[0,20,1,40,2,60,3]}`: 4,
		} {
			code := harness.Decode[protocol.Invite](d.Request("POST", "/api/v1/rooms", options)).Room
			ana := d.Join(d.NewClient("Ana"), code)
			path := "/api/v1/rooms/" + code + "/hint"
			harness.Equal(d, harness.Decode[protocol.Hint](d.Other.Get(path)), protocol.Hint{Cell: cell, Game: 1, Ply: ana.State().Ply})
			d.Do(ana, protocol.CommandResign)
			harness.Equal(d, d.Other.Get(path).Outcome(), "409 conflict")
		}
		code := d.CreateRoom(protocol.Options{})
		d.JoinPair(code)
		harness.Equal(d, d.Get("/api/v1/rooms/"+code+"/hint").Outcome(), "403 forbidden")
	})
}

func TestAChangedGameAndItsClocksReachTheStoreAndTheBot(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana := d.Join(d.NewClient("Ana"), d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Easy, OpponentOpens: true}))
		d.Wait(ana, harness.AtPly(1))
		clock := &protocol.TimeControl{InitialMS: 600_000, IncrementMS: 5000}
		d.OK(ana.Do(harness.Context(d), protocol.Command{Type: protocol.CommandReset, Options: &protocol.GameChange{Variant: protocol.Gomoku, Clock: clock, First: protocol.X}}))
		for ply := 0; ply < 6; ply += 2 {
			state := d.Wait(ana, harness.AtPly(ply))
			d.OK(ana.Do(harness.Context(d), state.Move(state.Legal[0])))
		}
		d.Wait(ana, harness.AtPly(6))
		game := harness.Decode[protocol.Game](d.Other.Get("/api/v1/games/" + ana.State().GameID))
		harness.Equal(d, game.Variant, protocol.Gomoku)
		harness.Equal(d, *game.Clock, *clock)
		harness.Equal(d, len(game.Moves), 6)
	})
}

func TestAReplayNamesWhoHeldASeatBefore(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		code, leaver := d.CreateRoom(protocol.Options{}), d.NewClient("Ana")
		ana, bo := d.Join(leaver, code), d.Join(d.NewClient("Bo"), code)
		d.Play(ana, bo, 0, 3)
		d.Do(ana, protocol.CommandStand)
		d.Play(d.Join(d.NewClient("Cy"), code), bo, 1, 4, 2)
		earlier := func() protocol.Player {
			return harness.Decode[protocol.Game](d.Other.Get("/api/v1/games/" + bo.State().GameID)).Handovers[0].From
		}
		harness.Equal(d, earlier(), protocol.Player{Player: harness.PlayerID(leaver), Name: "Ana", Appearance: faceOf(leaver)})
		d.MustAPI(leaver.Token, "DELETE", "me", "")
		harness.Equal(d, earlier(), protocol.Player{Name: "Former player", Appearance: protocol.Appearance{Gone: protocol.GoneErased}})
	})
}
