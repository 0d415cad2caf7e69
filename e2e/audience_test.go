package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// send posts to one of the evening's routes for pages, as a guest.
func (p evening) send(name, route, body string) harness.Response {
	return onOwnRoute(p.Server, p.guests[name].Token, "POST", "evenings/"+p.Code+"/"+route, body)
}

func (p evening) pick(name string, match, side int) harness.Response {
	return p.send(name, "picks", fmt.Sprintf(`{"match":%d,"side":%d}`, match, side))
}

func (p evening) nameOf(id string) string {
	for name, who := range p.guests {
		if harness.PlayerID(who) == id {
			return name
		}
	}
	return ""
}

// beginPlayOff starts a play-off of some guests after the arena, and returns its first match.
func (p evening) beginPlayOff(names ...string) protocol.Match {
	request := protocol.StepRequest{From: protocol.StepArena, To: protocol.StepPlayOff}
	for _, name := range names {
		request.Players = append(request.Players, harness.PlayerID(p.guests[name]))
	}
	p.MustAPI(harness.HostToken, "POST", "evenings/"+p.Code+"/steps", string(protocol.Encode(request)))
	return p.playOff().Until(func(t protocol.Tournament) bool { return len(t.Matches) > 0 }).Matches[0]
}

func TestTheAudiencePicksUntilTheFirstMoveAndTheWallShowsTheSplit(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{"pause_ms":0}`, "Ana", "Bo", "Cy", "Di")
		p.goTo(protocol.StepPlayOff)
		matches := p.playOff().Until(func(t protocol.Tournament) bool { return len(t.Matches) == 2 }).Matches
		player, one, other := p.nameOf(matches[0].Players[0]), p.nameOf(matches[1].Players[0]), p.nameOf(matches[1].Players[1])
		harness.Equal(d, p.pick(player, 1, 0).Outcome(), "403 forbidden")
		harness.Equal(d, p.pick(one, 1, 2).Outcome(), "400 bad_request")
		harness.Equal(d, p.pick(one, 3, 0).Outcome(), "400 bad_request")

		phone := d.Other.DialScreen("audience", "tournament="+p.now().PlayOff+"&player="+harness.PlayerID(p.guests[one]), "")
		p.pick(one, 1, 0)
		p.pick(one, 1, 1)
		p.pick(other, 1, 1)
		waitForWall(d.Other, "", func(f wall.Projection) bool { return len(f.Picks) == 2 && fmt.Sprint(f.Picks[0].Split) == "[0 2]" })

		opener, second := p.playOff().JoinMatch(matches[0])
		d.Play(opener, second, 4)
		harness.Equal(d, p.pick(one, 1, 0).ErrorReason(), "picks_closed")
		harness.Equal(d, p.pick(player, 2, 0).Status, 204)
		harness.FollowScreen(phone, func(f screen.AudienceScreen) bool {
			return len(f.Matches) == 2 && f.Matches[0].Game != nil && f.Matches[0].Game.Ply == 1 && *f.Matches[0].Pick == 1 && f.Matches[1].TakesPicks
		})
	})
}

func TestAPlayOffLeavesTimeToPickAndThenKeepsTheArenasPace(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{"variants":["classic","misere"]}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		final := p.playOff().Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0]
		p.playOff().JoinMatch(final)
		d.Advance(11 * time.Second)
		harness.Equal(d, d.RoomState(*final.Room).Status, protocol.StatusWaiting)
		d.Crash()
		d.Start()
		p.playOff().JoinMatch(final)
		d.Advance(13 * time.Second)
		harness.Equal(d, d.RoomState(*final.Room).Status, protocol.StatusPlaying)

		d.Advance(25 * time.Second)
		harness.Equal(d, p.playOff().Until(anyTime).Matches[0].Decided, "")
		d.Advance(10 * time.Second)
		harness.Equal(d, p.playOff().Until(anyTime).Matches[0].Decided, "stalled")
	})
}

func TestReactionsReachTheWallAtABoundedRate(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		harness.Equal(d, p.send("Ana", "reactions", `{"emoji":"<b>"}`).Outcome(), "400 bad_request")
		page := d.DialScreen("reactions", "tournament="+p.Code, "")
		page.Read()
		for range 300 {
			harness.Equal(d, p.send("Ana", "reactions", `{"emoji":"🔥"}`).Status, 204)
			d.Advance(10 * time.Millisecond)
		}
		d.Advance(time.Second)
		p.send("Bo", "reactions", `{"emoji":"👏"}`)
		shown := 0
		harness.FollowScreen(page, func(f screen.ReactionsScreen) bool {
			shown += strings.Count(fmt.Sprint(f.Emoji), "🔥")
			return fmt.Sprint(f.Emoji) == "[👏]"
		})
		if shown < 12 || shown > 26 {
			d.Errorf("the wall got %d of the 300 reactions of three seconds, want at most 8 a second, and not far fewer", shown)
		}

		d.MustAPI(harness.HostToken, "PATCH", "host", `{"chat":false}`)
		harness.Equal(d, p.send("Ana", "reactions", `{"emoji":"🔥"}`).Outcome(), "403 forbidden")
	})
}

func TestTheWallGivesAwardsThenThePodiumAndThenKeepsTheResultsUp(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{"name":"Thursday"}`, "Ana", "Bo", "Cy", "Di")
		p.playRound()
		leader := p.Until(harness.TournamentOver).Standings[0].Name
		final := p.beginPlayOff("Ana", "Bo")
		side := map[string]int{p.nameOf(final.Players[1]): 1}
		p.pick("Cy", 1, side["Ana"])
		p.pick("Di", 1, side["Bo"])
		p.winAll(p.playOff(), "Bo")
		harness.Equal(d, len(p.now().Awards), 0)

		page := d.DialScreen("wall", "", "")
		p.goTo(protocol.StepPodium)
		var shown []string
		harness.FollowScreen(page, func(f wall.Projection) bool {
			if f.Award != nil {
				harness.Equal(d, len(f.Podium)+len(p.phoneOf("Di").Awards), 0)
				shown = append(shown, fmt.Sprint(f.Award.Kind, " ", f.Award.Player.Name))
			}
			return f.Podium != nil
		})
		harness.Equal(d, fmt.Sprint(shown), "[arena "+leader+" guesser Di]")

		p.goTo(protocol.StepOver)
		harness.Equal(d, len(p.phoneOf("Di").Awards), 2)
		aGuests := d.CreateTournament(protocol.TournamentOptions{})
		d.StayDownFor(2 * time.Hour)
		waitForWall(d.Server, "", func(f wall.Projection) bool {
			return f.Closing != nil && f.Closing.Name == "Thursday" && f.Closing.Podium[0].Name == "Bo" && len(f.Closing.Awards) == 2 && f.Season != nil
		})
		d.StayDownFor(time.Hour)
		waitForWall(d.Server, "", func(f wall.Projection) bool { return f.Tournament != nil })
		d.MustAPI(harness.HostToken, "DELETE", "tournaments/"+aGuests.Code, "")
		waitForWall(d.Server, "", func(f wall.Projection) bool {
			return f.Closing == nil && f.Season != nil && len(f.Season.Standings) == 2
		})
	})
}
