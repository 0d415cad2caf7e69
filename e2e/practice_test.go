package e2e

import (
	"testing"

	"tttd/protocol"
)

func TestAHintIsForPracticeOnly(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		for options, cell := range map[string]int{
			`{"opponent":"bot","moves":[0,3,1,4]}`:                               2,
			`{"opponent":"local","variant":"gomoku","moves":[0,20,1,40,2,60,3]}`: 4,
		} {
			code := Decode[protocol.Invite](d.Request("POST", "/api/v1/rooms", options)).Room
			ana := d.Join(d.NewClient("Ana"), code)
			path := "/api/v1/rooms/" + code + "/hint"
			Equal(d, Decode[protocol.Hint](d.Other.Get(path)), protocol.Hint{Cell: cell, Game: 1, Ply: ana.State().Ply})
			d.Do(ana, protocol.CommandResign)
			Equal(d, d.Other.Get(path).Outcome(), "409 conflict")
		}
		code := d.CreateRoom(protocol.Options{})
		d.JoinPair(code)
		Equal(d, d.Get("/api/v1/rooms/"+code+"/hint").Outcome(), "403 forbidden")
	})
}

func TestAChangedGameAndItsClocksReachTheStoreAndTheBot(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		ana := d.Join(d.NewClient("Ana"), d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Easy, OpponentOpens: true}))
		d.Wait(ana, AtPly(1))
		clock := &protocol.TimeControl{InitialMS: 600_000, IncrementMS: 5000}
		d.OK(ana.Do(Context(d), protocol.Command{Type: protocol.CommandReset, Options: &protocol.GameChange{Variant: protocol.Gomoku, Clock: clock, First: protocol.X}}))
		for ply := 0; ply < 6; ply += 2 {
			state := d.Wait(ana, AtPly(ply))
			d.OK(ana.Do(Context(d), state.Move(state.Legal[0])))
		}
		d.Wait(ana, AtPly(6))
		game := Decode[protocol.Game](d.Other.Get("/api/v1/games/" + ana.State().GameID))
		Equal(d, game.Variant, protocol.Gomoku)
		Equal(d, *game.Clock, *clock)
		Equal(d, len(game.Moves), 6)
	})
}

func TestAReplayNamesWhoHeldASeatBefore(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		code, leaver := d.CreateRoom(protocol.Options{}), d.NewClient("Ana")
		ana, bo := d.Join(leaver, code), d.Join(d.NewClient("Bo"), code)
		d.Play(ana, bo, 0, 3)
		d.Do(ana, protocol.CommandStand)
		d.Play(d.Join(d.NewClient("Cy"), code), bo, 1, 4, 2)
		earlier := func() protocol.Player {
			return Decode[protocol.Game](d.Other.Get("/api/v1/games/" + bo.State().GameID)).Handovers[0].From
		}
		Equal(d, earlier(), protocol.Player{Player: PlayerID(leaver), Name: "Ana", Appearance: faceOf(leaver)})
		d.MustAPI(leaver.Token, "DELETE", "me", "")
		Equal(d, earlier(), protocol.Player{Name: "Former player", Appearance: protocol.Appearance{Gone: protocol.GoneErased}})
	})
}
