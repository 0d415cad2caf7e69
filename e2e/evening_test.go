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
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// A party is an evening under test. Its event is its arena.
type evening struct {
	Tournament
	guests map[string]client.Client // by the name that each is shown under
}

func hostsTournament(s Server, code string) Tournament {
	return Tournament{Server: s, Code: code, Path: "/api/v1/tournaments/" + code, Organiser: s.Redirect(client.Client{Token: HostToken}), Entrants: map[string]client.Client{}}
}

func beginEvening(s Server, options string, names ...string) evening {
	s.Helper()
	p := evening{hostsTournament(s, Decode[protocol.EveningInvite](s.MustAPI(HostToken, "POST", "evenings", options)).Evening), map[string]client.Client{}}
	for _, name := range names {
		who := s.NewClient(name)
		p.Entrants[Must(who.Enter(Context(s), p.Code))] = who
	}
	for _, row := range p.Until(anyTime).Standings {
		p.guests[row.Name] = p.Entrants[row.Player]
	}
	return p
}

func (p evening) now() protocol.Evening {
	return Decode[protocol.Evening](p.Get("/api/v1/evenings/" + p.Code))
}

func (p evening) press(from, to protocol.Step) Response {
	return p.API(HostToken, "POST", "evenings/"+p.Code+"/steps", fmt.Sprintf(`{"from":%q,"to":%q}`, from, to))
}

func (p evening) goTo(step protocol.Step) protocol.Evening {
	p.Helper()
	return Decode[protocol.Evening](p.press(p.now().Step, step))
}

func (p evening) playOff() Tournament {
	playOff := hostsTournament(p.Server, p.now().PlayOff)
	playOff.Entrants = p.Entrants
	return playOff
}

// winAll gives every match to whichever of its players comes first among some names, until nothing is left to play.
func (p evening) winAll(part Tournament, names ...string) {
	part.Until(func(t protocol.Tournament) bool {
		for _, m := range t.Matches {
			best := slices.IndexFunc(names, func(name string) bool { return slices.Contains(m.Players, PlayerID(p.guests[name])) })
			if m.Status != protocol.StatusFinished {
				p.OutcomeAs(HostToken, "POST", fmt.Sprint(part.Path, "/matches/", m.Match, "/settle"), `{"winner":"`+PlayerID(p.guests[names[best]])+`"}`)
			}
		}
		return TournamentOver(t)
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
	page := p.DialScreen("evening", "tournament="+p.Code+"&player="+PlayerID(p.guests[name]), "")
	defer page.WS.CloseNow()
	FollowScreen(page, func(f screen.EveningScreen) bool { frame = f; return f.Type == screen.FrameEvening })
	return frame
}

func (p evening) cardOf(name string) tournament.Keepsake {
	return Decode[tournament.Keepsake](onOwnRoute(p.Server, p.guests[name].Token, "GET", "tournaments/"+p.Code+"/keepsake", ""))
}

func waitForWall(s Server, query string, holds func(wall.Projection) bool) {
	s.Helper()
	page := s.DialScreen("wall", query, "")
	defer page.WS.CloseNow()
	FollowScreen(page, holds)
}

func TestRehearsedGuestsGoThroughAWholeEveningAndARestart(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		wentHome := make(chan error, 1)
		guests := rehearsal.Rehearsal{
			Server: s.NewClient(""), Entrants: 6, Think: 200 * time.Millisecond, OnOpen: func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
		}
		go func() { wentHome <- guests.AttendEvening(s.Context()) }()
		Equal(s, s.API(protocol.NewToken(), "POST", "evenings", `{}`).Outcome(), "403 forbidden")
		p := beginEvening(s, `{"teams":["Red","Blue"],"duration_ms":20000,"options":{"variant":"vanishing"}}`)
		Equal(s, beginEvening(s, `{}`).Code, p.Code)
		s.Advance(15 * time.Second)
		waitForRemote(s, func(f screen.RemoteScreen) bool { return f.KnowGame == 6 && f.Absent == 0 })

		p.goTo(protocol.StepLearn)
		s.Restart()
		Equal(s, fmt.Sprint(p.goTo(protocol.StepArena).NextSteps), "[over]")
		s.Advance(4 * time.Second)
		Equal(s, len(p.Until(anyTime).Matches), 0)
		for _, step := range []protocol.Step{protocol.StepPlayOff, protocol.StepPodium} {
			s.Advance(5 * time.Minute)
			Equal(s, p.now().NextSteps[0], step)
			Equal(s, p.now().Champion, "")
			p.goTo(step)
		}
		waitForWall(s, "", func(f wall.Projection) bool { return len(f.Podium) == 3 && len(f.Teams) == 2 })
		crowd := p.goTo(protocol.StepCrowd).CrowdRoom
		s.Advance(20 * time.Second)
		Equal(s, s.RoomState(crowd).Ply > 1, true)
		p.goTo(protocol.StepOver)
		s.OK(<-wentHome)
		Equal(s, s.Get("/api/v1/rooms/"+crowd).Status, 404)
		waitForWall(s, "", func(f wall.Projection) bool { return f.Tournament == nil && f.Crowd == "" })
		NotEqual(s, beginEvening(s, `{}`).Code, p.Code)
	})
}

func TestARefusedStepChangesNothing(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		refuses := func(p evening, from, to protocol.Step, reason string) {
			d.Helper()
			everything := func() string {
				return fmt.Sprint(p.now(), p.Get(p.Path).Body, p.Get("/api/v1/tournaments/"+p.now().PlayOff).Body)
			}
			before, got := everything(), p.press(from, to)
			Equal(d, fmt.Sprint(got.Status, " ", got.ErrorReason()), "409 "+reason)
			Equal(d, everything(), before)
		}
		alone := beginEvening(d.Server, `{}`, "Ana")
		refuses(alone, protocol.StepGather, protocol.StepPlayOff, "too_few")
		refuses(alone, protocol.StepGather, protocol.StepPodium, "not_played")
		refuses(alone, protocol.StepLearn, protocol.StepArena, "moved_on")
		Equal(d, alone.press(protocol.StepGather, "nap").Outcome(), "400 bad_request")
		Equal(d, alone.press("Gather", " WARM-UP").Status, 200)
		refuses(alone, protocol.StepWarmUp, protocol.StepLearn, "moved_on")
		alone.goTo(protocol.StepOver)

		skipped := beginEvening(d.Server, `{}`, "Ana", "Bo", "Cy", "Di", "Ed")
		Equal(d, skipped.API(HostToken, "POST", "tournaments/"+skipped.Code+"/play-off", `{"entrants":2}`).Outcome(), "400 bad_options")
		Equal(d, fmt.Sprint(skipped.goTo(protocol.StepPlayOff).NextSteps), "[over]")
		Equal(d, skipped.playOff().Until(anyTime).Entrants, 5)
		refuses(skipped, protocol.StepPlayOff, protocol.StepCrowd, "not_played")
	})
}

func TestAnArenaIsNotSkippedIfThatWouldDropSomebody(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		p := beginEvening(s, `{}`, slices.Repeat([]string{""}, protocol.MaxEntrants+1)...)
		Equal(s, p.press(protocol.StepGather, protocol.StepPlayOff).ErrorReason(), "too_many")
	}, NoRateLimits)
}

func TestOfTwoRemotesOneWinsAndARepeatChangesNothing(t *testing.T) {
	OnSQLiteAndCluster(t, func(d Deployment) {
		for range 5 {
			codes := make(chan string, 1)
			go func() { codes <- beginEvening(d.Other, `{}`).Code }()
			p := beginEvening(d.Server, `{}`, "Ana", "Bo")
			Equal(d, <-codes, p.Code)
			second, statuses := p, make(chan int, 1)
			second.Server = d.Other
			go func() { statuses <- second.press(protocol.StepGather, protocol.StepArena).Status }()
			Equal(d, p.press(protocol.StepGather, protocol.StepPlayOff).Status+<-statuses, 200+409)

			taken := p.now()
			Equal(d, fmt.Sprint(Decode[protocol.Evening](p.press(protocol.StepGather, taken.Step))), fmt.Sprint(taken))
			part := hostsTournament(d.Server, cmp.Or(taken.PlayOff, p.Code))
			Equal(d, part.Until(anyTime).Status, protocol.TournamentRunning)
			Equal(d, second.press(protocol.StepLearn, protocol.StepOver).Status, 200)
			Equal(d, part.Until(anyTime).Status, protocol.TournamentFinished)
		}
	})
}

func TestAnEveningHoldsTheWallUnlessSomethingElseIsChosen(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		earlier := Decode[protocol.TournamentInvite](d.MustAPI(HostToken, "POST", "tournaments", "")).Tournament
		d.MustAPI(HostToken, "PATCH", "host", `{"wall":"`+earlier+`"}`)
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Bo")
		p.goTo(protocol.StepPodium)
		d.CreateTournament(protocol.TournamentOptions{}, "Cy")
		side := Decode[protocol.TournamentInvite](d.MustAPI(HostToken, "POST", "tournaments", "")).Tournament
		d.Advance(3 * time.Hour)
		hasPodium := func(f wall.Projection) bool {
			return len(f.Podium) == 2 && f.Podium[0].Name == "Bo" && f.Evening == p.Code
		}
		hasSide := func(f wall.Projection) bool { return f.Tournament != nil && f.Tournament.Tournament == side }
		waitForWall(d.Server, "", hasPodium)
		waitForWall(d.Server, "tournament="+side, hasSide)
		d.MustAPI(HostToken, "PATCH", "host", `{"wall":"`+side+`"}`)
		waitForWall(d.Server, "", hasSide)
		d.MustAPI(HostToken, "PATCH", "host", `{"wall":""}`)
		waitForWall(d.Server, "", hasPodium)

		crowd := p.goTo(protocol.StepCrowd).CrowdRoom
		p.Manage("POST", "/announce", `{"text":"Last orders"}`)
		waitForWall(d.Server, "", func(f wall.Projection) bool { return f.Crowd == crowd && f.Announcement == "Last orders" })
		FollowScreen(d.DialScreen("next", "tournament="+p.Code, ""), func(f screen.NextScreen) bool { return f.Announcement == "Last orders" })
		FollowScreen(d.DialScreen("me", "", p.guests["Ana"].Token), func(f screen.MeScreen) bool { return f.Announcement == "Last orders" })
	})
}

func TestAGuestHasOneNameAndACardForTheWholeEvening(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		p := beginEvening(d.Server, `{"teams":["Red","Blue"]}`, "Sam", "Sam", "Bo", "Cy", "Di", "Ed")
		order := []string{"Sam 2", "Bo", "Cy", "Di", "Ed", "Sam"}
		p.playArena(order...)
		var chosen []string
		for _, name := range order[:4] {
			chosen = append(chosen, PlayerID(p.guests[name]))
		}
		d.MustAPI(HostToken, "POST", "evenings/"+p.Code+"/steps", `{"from":"arena","to":"play_off","players":`+string(protocol.Encode(chosen))+`}`)
		p.winAll(p.playOff(), order...)
		Equal(d, p.phoneOf("Ed").IsRevealed, false)
		Equal(d, p.goTo(protocol.StepPodium).Podium[0].Name, "Sam 2")
		d.Advance(6 * time.Second)
		Equal(d, len(p.phoneOf("Ed").Podium), 0)
		d.Advance(2 * time.Second)
		Equal(d, p.phoneOf("Ed").Podium[0].Name, "Sam 2")
		Equal(d, ParseCSV(d.Get(p.playOff().Path + "/standings.csv").Body)[0]["name"], "Sam 2")

		var feats []string
		for _, name := range order[:4] {
			feats = append(feats, p.cardOf(name).Feat)
		}
		slices.Sort(feats)
		Equal(d, fmt.Sprint(feats, p.cardOf("Sam 2").Feat, p.cardOf("Sam").BeforePlayOff), "[champion play_off second third]championtrue")
		Contains(d, d.Get("/api/v1/rooms/"+p.goTo(protocol.StepCrowd).CrowdRoom).Body, `"Sam 2"`)
		Contains(d, d.Get("/t/"+p.now().PlayOff).Body, `data-page="evening"`, `data-evening="`+p.Code)

		p.goTo(protocol.StepOver)
		next := beginEvening(d.Server, `{}`)
		d.Advance(2 * time.Second)
		Equal(d, p.phoneOf("Ed").Next, next.Code)
		FollowScreen(d.DialScreen("me", "lists", p.guests["Ed"].Token), func(f screen.MeScreen) bool {
			return f.Own != nil && len(f.Own.Evenings) == 1 && f.Own.Evenings[0].Evening == p.Code
		})
	})
}

func TestALeaderWhoRestsQualifiesAndSomebodyRemovedIsNoChampion(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		for _, who := range p.guests {
			d.DialPersonal(who)
		}
		p.goTo(protocol.StepArena)
		p.JoinMatch(p.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		d.MustAPI(p.guests["Ana"].Token, "POST", "tournaments/"+p.Code+"/players/"+PlayerID(p.guests["Ana"])+"/rest", `{"resting":true}`)
		p.Manage("POST", "/finish", "")
		p.winAll(p.Tournament, "Ana")
		first := waitForRemote(d.Server, func(f screen.RemoteScreen) bool { return len(f.Candidates) == 2 }).Candidates[0]
		Equal(d, fmt.Sprint(first.Name, " ", first.Seeded), "Ana true")

		p.goTo(protocol.StepPlayOff)
		playOff := p.playOff()
		d.MustAPI(HostToken, "PATCH", "players/"+PlayerID(p.guests["Ana"]), `{"removed":true}`)
		playOff.Until(TournamentOver)
		Equal(d, p.goTo(protocol.StepPodium).Champion, PlayerID(p.guests["Bo"]))
	})
}

func TestARunningPlayOffIsSkippedForTheArenasPodium(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo", "Cy", "Di")
		p.playArena("Ana", "Bo", "Cy", "Di")
		leader, second := p.Until(TournamentOver).Standings[0], p.Until(TournamentOver).Standings[1]
		p.goTo(protocol.StepPlayOff)
		playOff := p.playOff()
		Equal(d, p.goTo(protocol.StepPodium).Champion, leader.Player)
		Equal(d, playOff.Until(TournamentOver).CalledOff, true)
		d.MustAPI(HostToken, "PATCH", "players/"+leader.Player, `{"removed":true}`)
		Equal(d, p.now().Champion, second.Player)
	})
}

func TestAfterASkippedArenaNobodyIsInATeam(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		p := beginEvening(d.Server, `{"teams":["Red","Blue"]}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Ana")
		p.goTo(protocol.StepOver)
		card, phone := p.cardOf("Bo"), p.phoneOf("Bo")
		Equal(d, fmt.Sprint(card.Feat, card.Team, card.Rank, phone.Part.Teams, phone.Arena), "second<nil> 2 [] <nil>")
	})
}

func TestThePodiumIsFinalOnceTheHostHasGoneOnFromIt(t *testing.T) {
	OnSQLite(t, func(d Deployment) {
		p := beginEvening(d.Server, `{}`, "Ana", "Bo")
		setRemoved := func(name string, removed bool) {
			d.MustAPI(HostToken, "PATCH", "players/"+PlayerID(p.guests[name]), fmt.Sprintf(`{"removed":%t}`, removed))
		}
		p.playArena("Ana", "Bo")
		setRemoved("Ana", true)
		Equal(d, p.goTo(protocol.StepCrowd).Champion, PlayerID(p.guests["Bo"]))
		Equal(d, protocol.CodeOf(d.Join(p.guests["Bo"], p.now().CrowdRoom).Do(d.Context(), protocol.Command{Type: protocol.CommandStand})), protocol.CodeForbidden)
		setRemoved("Ana", false)
		Equal(d, p.now().Champion, PlayerID(p.guests["Bo"]))

		p.Manage("POST", "/announce", `{"text":"Pizza"}`)
		Equal(d, p.goTo(protocol.StepOver).Announcement, "")
		setRemoved("Bo", true)
		Equal(d, p.now().Champion, PlayerID(p.guests["Bo"]))
	})
}
