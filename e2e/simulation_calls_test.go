package e2e

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// lookEvery is shorter than the shortest deadline, an arena's ten seconds to come.
const lookEvery = 8 * time.Second

// A warning is a deadline in one player's calls, about one game.
type warning struct{ player, room, game string }

// pass is [harness.Server.Advance], with a look at everybody's calls now and then.
func (sim *simulation) pass(length time.Duration) {
	for end := time.Now().Add(length); ; sim.noteWarnings() {
		if next := sim.lookedAt.Add(lookEvery); next.Before(end) {
			sim.Advance(time.Until(next))
		} else {
			sim.Advance(time.Until(end))
			return
		}
	}
}

func (sim *simulation) noteWarnings() {
	sim.lookedAt = time.Now()
	for _, p := range sim.phones {
		for _, call := range callsOf(sim.Server, client.Client{Token: p.token}) {
			if call.DueMS > 0 {
				game := strings.Split(call.ID, ":")[1]
				sim.warnings[warning{p.id, call.Room, game}] = time.Now().Add(time.Duration(call.DueMS) * time.Millisecond)
			}
		}
	}
}

// wanderOff goes to a page that is no room's.
func (sim *simulation) wanderOff(p *phone) {
	p.leaveRoom()
	p.room = ""
}

func (sim *simulation) everyoneClaimsWhatTheyCan(*phone) {
	for _, p := range sim.phones {
		sim.try(p, protocol.Command{Type: protocol.CommandClaimWin})
	}
}

func (sim *simulation) checkThatEveryLoserByADeadlineWasWarned() {
	losses := 0
	for _, game := range sim.everyGame() {
		result := cmp.Or(game.Result, new(protocol.Result))
		if result.Winner == "" || result.Reason != protocol.ReasonTimeout && result.Reason != protocol.ReasonAbandoned {
			continue
		}
		loser := game.Players.Of(result.Winner.Other()).Player
		if !slices.ContainsFunc(sim.phones, func(p *phone) bool { return p.id == loser }) {
			continue // no phone was left to warn
		}
		losses++
		due, warned := sim.warnings[warning{loser, game.Room, strconv.Itoa(game.Game)}]
		if !warned || due.Sub(*game.EndedAt) > 2*time.Second {
			sim.Errorf("a game was lost with no warning of its deadline, or with one for %v: %s", due, protocol.Encode(game))
		}
	}
	sim.Logf("%d games were lost by a deadline", losses)
}

func (sim *simulation) everyGame() (games []protocol.Game) {
	for _, code := range sim.tournaments {
		for _, m := range harness.Decode[protocol.Tournament](sim.Get("/api/v1/tournaments/" + code)).Matches {
			if m.Room != nil {
				sim.learnOf(*m.Room)
			}
		}
	}
	for _, code := range sim.rooms {
		if answer := sim.API(harness.HostToken, "GET", "rooms/"+code+"/games?limit=100", ""); answer.Status == http.StatusOK {
			games = append(games, harness.Decode[protocol.GameList](answer).Games...)
		}
	}
	return games
}

func (sim *simulation) checkThatNoCallWasPushedTwice() {
	pushes := 0
	for _, phone := range sim.subscribers {
		isPushed := map[string]bool{}
		for _, message := range phone.Messages() {
			if pushes++; isPushed[message.Call] {
				sim.Errorf("a call was pushed twice: %+v", message)
			}
			isPushed[message.Call] = true
		}
	}
	harness.NotEqual(sim, pushes, 0)
	sim.Logf("%d calls were pushed", pushes)
}
