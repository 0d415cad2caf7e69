package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/internal/party/tournament"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// An evening is a party evening under test. The embedded Tournament is its arena.
type evening struct {
	harness.Tournament
	guests map[string]client.Client // by the name that each is shown under
}

func hostsTournament(s harness.Server, code string) harness.Tournament {
	return harness.Tournament{Server: s, Code: code, Path: "/api/v1/tournaments/" + code, Organiser: s.Redirect(client.Client{Token: harness.HostToken}), Entrants: map[string]client.Client{}}
}

func beginEvening(s harness.Server, options string, names ...string) evening {
	s.Helper()
	p := evening{hostsTournament(s, harness.Decode[protocol.EveningInvite](s.MustAPI(harness.HostToken, "POST", "evenings", options)).Evening), map[string]client.Client{}}
	for _, name := range names {
		who := s.NewClient(name)
		p.Entrants[harness.Must(who.Enter(harness.Context(s), p.Code))] = who
	}
	for _, row := range p.Until(anyTime).Standings {
		p.guests[row.Name] = p.Entrants[row.Player]
	}
	return p
}

func (p evening) now() protocol.Evening {
	return harness.Decode[protocol.Evening](p.Get("/api/v1/evenings/" + p.Code))
}

func (p evening) press(from, to protocol.Step) harness.Response {
	return p.API(harness.HostToken, "POST", "evenings/"+p.Code+"/steps", fmt.Sprintf(`{"from":%q,"to":%q}`, from, to))
}

func (p evening) goTo(step protocol.Step) protocol.Evening {
	p.Helper()
	return harness.Decode[protocol.Evening](p.press(p.now().Step, step))
}

func (p evening) playOff() harness.Tournament {
	playOff := hostsTournament(p.Server, p.now().PlayOff)
	playOff.Entrants = p.Entrants
	return playOff
}

// winAll gives every match to whichever of its players comes first in names, until nothing is left
// to play.
func (p evening) winAll(part harness.Tournament, names ...string) {
	part.Until(func(t protocol.Tournament) bool {
		for _, m := range t.Matches {
			best := slices.IndexFunc(names, func(name string) bool { return slices.Contains(m.Players, harness.PlayerID(p.guests[name])) })
			if m.Status != protocol.StatusFinished {
				p.OutcomeAs(harness.HostToken, "POST", fmt.Sprint(part.Path, "/matches/", m.Match, "/settle"), `{"winner":"`+harness.PlayerID(p.guests[names[best]])+`"}`)
			}
		}
		return harness.TournamentOver(t)
	})
}

// playArena gives each guest one game, which is won as in winAll, and then ends the arena.
func (p evening) playArena(names ...string) {
	for _, who := range p.guests {
		defer p.DialPersonal(who).WS.CloseNow()
	}
	p.goTo(protocol.StepArena)
	for _, m := range p.Until(func(t protocol.Tournament) bool { return len(t.Matches) >= len(p.guests)/2 }).Matches {
		opener, other := p.JoinMatch(m)
		opener.Close()
		other.Close()
	}
	p.Manage("POST", "/finish", "")
	p.winAll(p.Tournament, names...)
}

func (p evening) phoneOf(name string) (frame screen.EveningScreen) {
	page := p.DialScreen("evening", "tournament="+p.Code+"&player="+harness.PlayerID(p.guests[name]), "")
	defer page.WS.CloseNow()
	harness.FollowScreen(page, func(f screen.EveningScreen) bool { frame = f; return f.Type == screen.FrameEvening })
	return frame
}

func (p evening) cardOf(name string) tournament.Keepsake {
	return harness.Decode[tournament.Keepsake](onOwnRoute(p.Server, p.guests[name].Token, "GET", "tournaments/"+p.Code+"/keepsake", ""))
}

func waitForWall(s harness.Server, query string, holds func(wall.Projection) bool) {
	s.Helper()
	page := s.DialScreen("wall", query, "")
	defer page.WS.CloseNow()
	harness.FollowScreen(page, holds)
}

func TestRehearsedGuestsGoThroughAWholeEveningAndARestart(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		wentHome := make(chan error, 1)
		guests := rehearsal.Rehearsal{Server: s.NewClient(""), Entrants: 6, Think: 200 * time.Millisecond}
		go func() { wentHome <- guests.Attend(s.Context(), harness.Must(guests.AwaitEvening(s.Context()))) }()
		harness.Equal(s, s.API(protocol.NewToken(), "POST", "evenings", `{}`).Outcome(), "403 forbidden")
		p := beginEvening(s, `{"teams":["Red","Blue"],"duration_ms":20000,"options":{"variant":"vanishing"}}`)
		harness.Equal(s, beginEvening(s, `{}`).Code, p.Code)
		s.Advance(15 * time.Second)
		waitForRemote(s, func(f screen.RemoteScreen) bool { return f.KnowGame == 6 && f.Absent == 0 })

		p.goTo(protocol.StepLearn)
		s.Restart()
		harness.Equal(s, fmt.Sprint(p.goTo(protocol.StepArena).NextSteps), "[over]")
		s.Advance(4 * time.Second)
		harness.Equal(s, len(p.Until(anyTime).Matches), 0)
		for _, step := range []protocol.Step{protocol.StepPlayOff, protocol.StepPodium} {
			s.Advance(5 * time.Minute)
			harness.Equal(s, p.now().NextSteps[0], step)
			harness.Equal(s, p.now().Champion, "")
			p.goTo(step)
		}
		waitForWall(s, "", func(f wall.Projection) bool { return len(f.Podium) == 3 && len(f.Teams) == 2 })
		crowd := p.goTo(protocol.StepCrowd).CrowdRoom
		s.Advance(20 * time.Second)
		harness.Equal(s, s.RoomState(crowd).Ply > 1, true)
		p.goTo(protocol.StepOver)
		s.OK(<-wentHome)
		harness.Equal(s, s.Get("/api/v1/rooms/"+crowd).Status, 404)
		waitForWall(s, "", func(f wall.Projection) bool { return f.Tournament == nil && f.Crowd == "" })
		harness.NotEqual(s, beginEvening(s, `{}`).Code, p.Code)
	})
}

func TestARefusedStepChangesNothing(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		refuses := func(p evening, from, to protocol.Step, reason string) {
			d.Helper()
			everything := func() string {
				return fmt.Sprint(p.now(), p.Get(p.Path).Body, p.Get("/api/v1/tournaments/"+p.now().PlayOff).Body)
			}
			before, got := everything(), p.press(from, to)
			harness.Equal(d, fmt.Sprint(got.Status, " ", got.ErrorReason()), "409 "+reason)
			harness.Equal(d, everything(), before)
		}
		alone := beginEvening(d.Server, `{}`, "Ana")
		refuses(alone, protocol.StepGather, protocol.StepPlayOff, "too_few")
		refuses(alone, protocol.StepGather, protocol.StepPodium, "not_played")
		refuses(alone, protocol.StepLearn, protocol.StepArena, "moved_on")
		harness.Equal(d, alone.press(protocol.StepGather, "nap").Outcome(), "400 bad_request")
		harness.Equal(d, alone.press("Gather", " WARM-UP").Status, 200)
		refuses(alone, protocol.StepWarmUp, protocol.StepLearn, "moved_on")
		alone.goTo(protocol.StepOver)

		skipped := beginEvening(d.Server, `{}`, "Ana", "Bo", "Cy", "Di", "Ed")
		harness.Equal(d, skipped.API(harness.HostToken, "POST", "tournaments/"+skipped.Code+"/play-off", `{"entrants":2}`).Outcome(), "400 bad_options")
		harness.Equal(d, fmt.Sprint(skipped.goTo(protocol.StepPlayOff).NextSteps), "[over]")
		harness.Equal(d, skipped.playOff().Until(anyTime).Entrants, 5)
		refuses(skipped, protocol.StepPlayOff, protocol.StepCrowd, "not_played")
	})
}

func TestAnArenaIsNotSkippedIfThatWouldDropSomebody(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		p := beginEvening(s, `{}`, slices.Repeat([]string{""}, protocol.MaxEntrants+1)...)
		harness.Equal(s, p.press(protocol.StepGather, protocol.StepPlayOff).ErrorReason(), "too_many")
	}, harness.NoRateLimits)
}

func TestOfTwoRemotesOneWinsAndARepeatChangesNothing(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		for range 5 {
			codes := make(chan string, 1)
			go func() { codes <- beginEvening(d.Other, `{}`).Code }()
			p := beginEvening(d.Server, `{}`, "Ana", "Bo")
			harness.Equal(d, <-codes, p.Code)
			second, statuses := p, make(chan int, 1)
			second.Server = d.Other
			go func() { statuses <- second.press(protocol.StepGather, protocol.StepArena).Status }()
			harness.Equal(d, p.press(protocol.StepGather, protocol.StepPlayOff).Status+<-statuses, 200+409)

			taken := p.now()
			harness.Equal(d, fmt.Sprint(harness.Decode[protocol.Evening](p.press(protocol.StepGather, taken.Step))), fmt.Sprint(taken))
			part := hostsTournament(d.Server, cmp.Or(taken.PlayOff, p.Code))
			harness.Equal(d, part.Until(anyTime).Status, protocol.TournamentRunning)
			harness.Equal(d, second.press(protocol.StepLearn, protocol.StepOver).Status, 200)
			harness.Equal(d, part.Until(anyTime).Status, protocol.TournamentFinished)
		}
	})
}

func TestAnEveningHoldsTheWallUnlessSomethingElseIsChosen(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		earlier := harness.Decode[protocol.TournamentInvite](d.MustAPI(harness.HostToken, "POST", "tournaments", "")).Tournament
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":"`+earlier+`"}`)
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Bo")
		p.goTo(protocol.StepPodium)
		d.CreateTournament(protocol.TournamentOptions{}, "Cy")
		side := harness.Decode[protocol.TournamentInvite](d.MustAPI(harness.HostToken, "POST", "tournaments", "")).Tournament
		d.Advance(3 * time.Hour)
		hasPodium := func(f wall.Projection) bool {
			return len(f.Podium) == 2 && f.Podium[0].Name == "Bo" && f.Evening == p.Code
		}
		hasSide := func(f wall.Projection) bool { return f.Tournament != nil && f.Tournament.Tournament == side }
		waitForWall(d.Server, "", hasPodium)
		waitForWall(d.Server, "tournament="+side, hasSide)
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":"`+side+`"}`)
		waitForWall(d.Server, "", hasSide)
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":""}`)
		waitForWall(d.Server, "", hasPodium)

		crowd := p.goTo(protocol.StepCrowd).CrowdRoom
		p.Manage("POST", "/announce", `{"text":"Last orders"}`)
		waitForWall(d.Server, "", func(f wall.Projection) bool { return f.Crowd == crowd && f.Announcement == "Last orders" })
		harness.FollowScreen(d.DialScreen("next", "tournament="+p.Code, ""), func(f screen.NextScreen) bool { return f.Announcement == "Last orders" })
		harness.FollowScreen(d.DialScreen("me", "", p.guests["Ana"].Token), func(f screen.MeScreen) bool { return f.Announcement == "Last orders" })
	})
}

func TestAGuestHasOneNameAndACardForTheWholeEvening(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{"teams":["Red","Blue"]}`, "Sam", "Sam", "Bo", "Cy", "Di", "Ed")
		order := []string{"Sam 2", "Bo", "Cy", "Di", "Ed", "Sam"}
		p.playArena(order...)
		var chosen []string
		for _, name := range order[:4] {
			chosen = append(chosen, harness.PlayerID(p.guests[name]))
		}
		d.MustAPI(harness.HostToken, "POST", "evenings/"+p.Code+"/steps", `{"from":"arena","to":"play_off","players":`+string(protocol.Encode(chosen))+`}`)
		p.winAll(p.playOff(), order...)
		harness.Equal(d, p.phoneOf("Ed").IsRevealed, false)
		harness.Equal(d, p.goTo(protocol.StepPodium).Podium[0].Name, "Sam 2")
		d.Advance(6*time.Second + 4*time.Second*time.Duration(len(p.now().Awards)))
		harness.Equal(d, len(p.phoneOf("Ed").Podium), 0)
		d.Advance(2 * time.Second)
		harness.Equal(d, p.phoneOf("Ed").Podium[0].Name, "Sam 2")
		harness.Equal(d, harness.ParseCSV(d.Get(p.playOff().Path + "/standings.csv").Body)[0]["name"], "Sam 2")

		var feats []string
		for _, name := range order[:4] {
			feats = append(feats, p.cardOf(name).Feat)
		}
		slices.Sort(feats)
		harness.Equal(d, fmt.Sprint(feats, p.cardOf("Sam 2").Feat, p.cardOf("Sam").BeforePlayOff), "[champion play_off second third]championtrue")
		harness.Contains(d, d.Get("/api/v1/rooms/"+p.goTo(protocol.StepCrowd).CrowdRoom).Body, `"Sam 2"`)
		harness.Contains(d, d.Get("/t/"+p.now().PlayOff).Body, `data-page="evening"`, `data-evening="`+p.Code)

		p.goTo(protocol.StepOver)
		next := beginEvening(d.Server, `{}`)
		d.Advance(2 * time.Second)
		harness.Equal(d, p.phoneOf("Ed").Next, next.Code)
		harness.FollowScreen(d.DialScreen("me", "lists", p.guests["Ed"].Token), func(f screen.MeScreen) bool {
			return f.Own != nil && len(f.Own.Evenings) == 1 && f.Own.Evenings[0].Evening == p.Code
		})
	})
}

func TestALeaderWhoRestsQualifiesAndSomebodyRemovedIsNoChampion(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		for _, who := range p.guests {
			d.DialPersonal(who)
		}
		p.goTo(protocol.StepArena)
		p.JoinMatch(p.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		d.MustAPI(p.guests["Ana"].Token, "POST", "tournaments/"+p.Code+"/players/"+harness.PlayerID(p.guests["Ana"])+"/rest", `{"resting":true}`)
		p.Manage("POST", "/finish", "")
		p.winAll(p.Tournament, "Ana")
		first := waitForRemote(d.Server, func(f screen.RemoteScreen) bool { return len(f.Candidates) == 2 }).Candidates[0]
		harness.Equal(d, fmt.Sprint(first.Name, " ", first.Seeded), "Ana true")

		p.goTo(protocol.StepPlayOff)
		playOff := p.playOff()
		d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(p.guests["Ana"]), `{"removed":true}`)
		playOff.Until(harness.TournamentOver)
		harness.Equal(d, p.goTo(protocol.StepPodium).Champion, harness.PlayerID(p.guests["Bo"]))
	})
}

func TestARunningPlayOffIsSkippedForTheArenasPodium(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo", "Cy", "Di")
		p.playArena("Ana", "Bo", "Cy", "Di")
		leader, second := p.Until(harness.TournamentOver).Standings[0], p.Until(harness.TournamentOver).Standings[1]
		p.goTo(protocol.StepPlayOff)
		playOff := p.playOff()
		harness.Equal(d, p.goTo(protocol.StepPodium).Champion, leader.Player)
		harness.Equal(d, playOff.Until(harness.TournamentOver).CalledOff, true)
		d.MustAPI(harness.HostToken, "PATCH", "players/"+leader.Player, `{"removed":true}`)
		harness.Equal(d, p.now().Champion, second.Player)
	})
}

func TestAfterASkippedArenaNobodyIsInATeam(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{"teams":["Red","Blue"]}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Ana")
		p.goTo(protocol.StepOver)
		card, phone := p.cardOf("Bo"), p.phoneOf("Bo")
		harness.Equal(d, fmt.Sprint(card.Feat, card.Team, card.Rank, phone.Part.Teams, phone.Arena), "second<nil> 2 [] <nil>")
	})
}

func TestThePodiumIsFinalOnceTheHostHasGoneOnFromIt(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		setRemoved := func(name string, removed bool) {
			d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(p.guests[name]), fmt.Sprintf(`{"removed":%t}`, removed))
		}
		p.playArena("Ana", "Bo")
		setRemoved("Ana", true)
		harness.Equal(d, p.goTo(protocol.StepCrowd).Champion, harness.PlayerID(p.guests["Bo"]))
		harness.Equal(d, protocol.CodeOf(d.Join(p.guests["Bo"], p.now().CrowdRoom).Do(d.Context(), protocol.Command{Type: protocol.CommandStand})), protocol.CodeForbidden)
		setRemoved("Ana", false)
		harness.Equal(d, p.now().Champion, harness.PlayerID(p.guests["Bo"]))

		p.Manage("POST", "/announce", `{"text":"Pizza"}`)
		harness.Equal(d, p.goTo(protocol.StepOver).Announcement, "")
		setRemoved("Bo", true)
		harness.Equal(d, p.now().Champion, harness.PlayerID(p.guests["Bo"]))
	})
}
