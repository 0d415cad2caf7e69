package e2e

import (
	"testing"

	"tttd/protocol"
)

func TestAHintIsForPracticeOnly(t *testing.T) {
	inWorld(t, func(w world) {
		for options, cell := range map[string]int{
			`{"opponent":"bot","moves":[0,3,1,4]}`:                               2,
			`{"opponent":"local","variant":"gomoku","moves":[0,20,1,40,2,60,3]}`: 4,
		} {
			code := decode[protocol.Invite](w.request("POST", "/api/v1/rooms", options)).Room
			ana := w.join(w.person("Ana"), code)
			path := "/api/v1/rooms/" + code + "/hint"
			equal(w, decode[protocol.Hint](w.other.get(path)), protocol.Hint{Cell: cell, Game: 1, Ply: ana.State().Ply})
			w.do(ana, protocol.CommandResign)
			equal(w, w.other.get(path).outcome(), "409 conflict")
		}
		code := w.room(protocol.Options{})
		w.pair(code)
		equal(w, w.get("/api/v1/rooms/"+code+"/hint").outcome(), "403 forbidden")
	})
}

func TestAChangedGameAndItsClocksReachTheStoreAndTheBot(t *testing.T) {
	inWorld(t, func(w world) {
		ana := w.join(w.person("Ana"), w.room(protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Easy, OpponentOpens: true}))
		w.wait(ana, atPly(1))
		clock := &protocol.TimeControl{InitialMS: 600_000, IncrementMS: 5000}
		w.ok(ana.Do(patient(w), protocol.Command{Type: protocol.CommandReset, Options: &protocol.GameChange{Variant: protocol.Gomoku, Clock: clock, First: protocol.X}}))
		for ply := 0; ply < 6; ply += 2 {
			state := w.wait(ana, atPly(ply))
			w.ok(ana.Do(patient(w), state.Move(state.Legal[0])))
		}
		w.wait(ana, atPly(6))
		game := decode[protocol.Game](w.other.get("/api/v1/games/" + ana.State().GameID))
		equal(w, game.Variant, protocol.Gomoku)
		equal(w, *game.Clock, *clock)
		equal(w, len(game.Moves), 6)
	})
}

func TestAReplayNamesWhoHeldASeatBefore(t *testing.T) {
	inWorld(t, func(w world) {
		code, leaver := w.room(protocol.Options{}), w.person("Ana")
		ana, bo := w.join(leaver, code), w.join(w.person("Bo"), code)
		w.play(ana, bo, 0, 3)
		w.do(ana, protocol.CommandStand)
		w.play(w.join(w.person("Cy"), code), bo, 1, 4, 2)
		earlier := func() protocol.Player {
			return decode[protocol.Game](w.other.get("/api/v1/games/" + bo.State().GameID)).Handovers[0].From
		}
		equal(w, earlier(), protocol.Player{Player: idOf(leaver), Name: "Ana", Appearance: faceOf(leaver)})
		w.succeed(leaver.Token, "DELETE", "me", "")
		equal(w, earlier(), protocol.Player{Name: "Former player", Appearance: protocol.Appearance{Gone: protocol.GoneErased}})
	})
}
