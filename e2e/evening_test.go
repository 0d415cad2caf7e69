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
type party struct {
	event
	guests map[string]client.Client // by the name that each is shown under
}

func (s site) eventAt(code string) event {
	return event{site: s, code: code, path: "/api/v1/tournaments/" + code, organiser: s.at(client.Client{Token: hostToken}), entrants: map[string]client.Client{}}
}

func (s site) beginEvening(options string, names ...string) party {
	s.Helper()
	p := party{s.eventAt(decode[protocol.EveningInvite](s.succeed(hostToken, "POST", "evenings", options)).Evening), map[string]client.Client{}}
	for _, name := range names {
		who := s.person(name)
		p.entrants[must(who.Enter(patient(s), p.code))] = who
	}
	for _, row := range p.until(anyTime).Standings {
		p.guests[row.Name] = p.entrants[row.Player]
	}
	return p
}

func (p party) now() protocol.Evening {
	return decode[protocol.Evening](p.get("/api/v1/evenings/" + p.code))
}

func (p party) press(from, to protocol.Step) answer {
	return p.ask(hostToken, "POST", "evenings/"+p.code+"/steps", fmt.Sprintf(`{"from":%q,"to":%q}`, from, to))
}

func (p party) goTo(step protocol.Step) protocol.Evening {
	p.Helper()
	return decode[protocol.Evening](p.press(p.now().Step, step))
}

func (p party) playOff() event {
	playOff := p.eventAt(p.now().PlayOff)
	playOff.entrants = p.entrants
	return playOff
}

// winAll gives every match to whichever of its players comes first among some names, until nothing is left to play.
func (p party) winAll(part event, names ...string) {
	part.until(func(t protocol.Tournament) bool {
		for _, m := range t.Matches {
			best := slices.IndexFunc(names, func(name string) bool { return slices.Contains(m.Players, idOf(p.guests[name])) })
			if m.Status != protocol.StatusFinished {
				p.as(hostToken, "POST", fmt.Sprint(part.path, "/matches/", m.Match, "/settle"), `{"winner":"`+idOf(p.guests[names[best]])+`"}`)
			}
		}
		return over(t)
	})
}

// playArena gives each guest one game, which is won as in winAll, and then ends the arena.
func (p party) playArena(names ...string) {
	for _, who := range p.guests {
		defer p.personal(who).ws.CloseNow()
	}
	p.goTo(protocol.StepArena)
	for _, m := range p.until(func(t protocol.Tournament) bool { return len(t.Matches) >= len(p.guests)/2 }).Matches {
		opener, other := p.attend(m)
		opener.Close()
		other.Close()
	}
	p.manage("POST", "/finish", "")
	p.winAll(p.event, names...)
}

func (p party) phoneOf(name string) (frame screen.EveningScreen) {
	page := p.page("evening", "tournament="+p.code+"&player="+idOf(p.guests[name]), "")
	defer page.ws.CloseNow()
	followScreen(page, func(f screen.EveningScreen) bool { frame = f; return f.Type == screen.FrameEvening })
	return frame
}

func (p party) cardOf(name string) tournament.Keepsake {
	return decode[tournament.Keepsake](p.onOwnRoute(p.guests[name].Token, "GET", "tournaments/"+p.code+"/keepsake", ""))
}

func (s site) wallOnce(query string, holds func(wall.Projection) bool) {
	s.Helper()
	page := s.page("wall", query, "")
	defer page.ws.CloseNow()
	followScreen(page, holds)
}

func TestRehearsedGuestsGoThroughAWholeEveningAndARestart(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		wentHome := make(chan error, 1)
		guests := rehearsal.Rehearsal{
			Server: s.person(""), Entrants: 6, Think: 200 * time.Millisecond, OnOpen: func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
		}
		go func() { wentHome <- guests.AttendEvening(s.Context()) }()
		equal(s, s.ask(protocol.NewToken(), "POST", "evenings", `{}`).outcome(), "403 forbidden")
		p := s.beginEvening(`{"teams":["Red","Blue"],"duration_ms":20000,"options":{"variant":"vanishing"}}`)
		equal(s, s.beginEvening(`{}`).code, p.code)
		s.pass(15 * time.Second)
		s.remoteOnce(func(f screen.RemoteScreen) bool { return f.KnowGame == 6 && f.Absent == 0 })

		p.goTo(protocol.StepLearn)
		s.restart()
		equal(s, fmt.Sprint(p.goTo(protocol.StepArena).NextSteps), "[over]")
		s.pass(4 * time.Second)
		equal(s, len(p.until(anyTime).Matches), 0)
		for _, step := range []protocol.Step{protocol.StepPlayOff, protocol.StepPodium} {
			s.pass(5 * time.Minute)
			equal(s, p.now().NextSteps[0], step)
			equal(s, p.now().Champion, "")
			p.goTo(step)
		}
		s.wallOnce("", func(f wall.Projection) bool { return len(f.Podium) == 3 && len(f.Teams) == 2 })
		crowd := p.goTo(protocol.StepCrowd).CrowdRoom
		s.pass(20 * time.Second)
		equal(s, s.state(crowd).Ply > 1, true)
		p.goTo(protocol.StepOver)
		s.ok(<-wentHome)
		equal(s, s.get("/api/v1/rooms/"+crowd).status, 404)
		s.wallOnce("", func(f wall.Projection) bool { return f.Tournament == nil && f.Crowd == "" })
		differs(s, s.beginEvening(`{}`).code, p.code)
	})
}

func TestARefusedStepChangesNothing(t *testing.T) {
	inWorld(t, func(w world) {
		refuses := func(p party, from, to protocol.Step, reason string) {
			w.Helper()
			everything := func() string {
				return fmt.Sprint(p.now(), p.get(p.path).body, p.get("/api/v1/tournaments/"+p.now().PlayOff).body)
			}
			before, got := everything(), p.press(from, to)
			equal(w, fmt.Sprint(got.status, " ", got.reason()), "409 "+reason)
			equal(w, everything(), before)
		}
		alone := w.beginEvening(`{}`, "Ana")
		refuses(alone, protocol.StepGather, protocol.StepPlayOff, "too_few")
		refuses(alone, protocol.StepGather, protocol.StepPodium, "not_played")
		refuses(alone, protocol.StepLearn, protocol.StepArena, "moved_on")
		equal(w, alone.press(protocol.StepGather, "nap").outcome(), "400 bad_request")
		equal(w, alone.press("Gather", " WARM-UP").status, 200)
		refuses(alone, protocol.StepWarmUp, protocol.StepLearn, "moved_on")
		alone.goTo(protocol.StepOver)

		skipped := w.beginEvening(`{}`, "Ana", "Bo", "Cy", "Di", "Ed")
		equal(w, skipped.ask(hostToken, "POST", "tournaments/"+skipped.code+"/play-off", `{"entrants":2}`).outcome(), "400 bad_options")
		equal(w, fmt.Sprint(skipped.goTo(protocol.StepPlayOff).NextSteps), "[over]")
		equal(w, skipped.playOff().until(anyTime).Entrants, 5)
		refuses(skipped, protocol.StepPlayOff, protocol.StepCrowd, "not_played")
	})
}

func TestAnArenaIsNotSkippedIfThatWouldDropSomebody(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		p := s.beginEvening(`{}`, slices.Repeat([]string{""}, protocol.MaxEntrants+1)...)
		equal(s, p.press(protocol.StepGather, protocol.StepPlayOff).reason(), "too_many")
	}, noRateLimits)
}

func TestOfTwoRemotesOneWinsAndARepeatChangesNothing(t *testing.T) {
	everywhere(t, func(w world) {
		for range 5 {
			codes := make(chan string, 1)
			go func() { codes <- w.other.beginEvening(`{}`).code }()
			p := w.beginEvening(`{}`, "Ana", "Bo")
			equal(w, <-codes, p.code)
			second, statuses := p, make(chan int, 1)
			second.site = w.other
			go func() { statuses <- second.press(protocol.StepGather, protocol.StepArena).status }()
			equal(w, p.press(protocol.StepGather, protocol.StepPlayOff).status+<-statuses, 200+409)

			taken := p.now()
			equal(w, fmt.Sprint(decode[protocol.Evening](p.press(protocol.StepGather, taken.Step))), fmt.Sprint(taken))
			part := w.eventAt(cmp.Or(taken.PlayOff, p.code))
			equal(w, part.until(anyTime).Status, protocol.TournamentRunning)
			equal(w, second.press(protocol.StepLearn, protocol.StepOver).status, 200)
			equal(w, part.until(anyTime).Status, protocol.TournamentFinished)
		}
	})
}

func TestAnEveningHoldsTheWallUnlessSomethingElseIsChosen(t *testing.T) {
	inWorld(t, func(w world) {
		earlier := decode[protocol.TournamentInvite](w.succeed(hostToken, "POST", "tournaments", "")).Tournament
		w.succeed(hostToken, "PATCH", "host", `{"wall":"`+earlier+`"}`)
		p := w.beginEvening(`{}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Bo")
		p.goTo(protocol.StepPodium)
		w.organise(protocol.TournamentOptions{}, "Cy")
		side := decode[protocol.TournamentInvite](w.succeed(hostToken, "POST", "tournaments", "")).Tournament
		w.pass(3 * time.Hour)
		hasPodium := func(f wall.Projection) bool {
			return len(f.Podium) == 2 && f.Podium[0].Name == "Bo" && f.Evening == p.code
		}
		hasSide := func(f wall.Projection) bool { return f.Tournament != nil && f.Tournament.Tournament == side }
		w.wallOnce("", hasPodium)
		w.wallOnce("tournament="+side, hasSide)
		w.succeed(hostToken, "PATCH", "host", `{"wall":"`+side+`"}`)
		w.wallOnce("", hasSide)
		w.succeed(hostToken, "PATCH", "host", `{"wall":""}`)
		w.wallOnce("", hasPodium)

		crowd := p.goTo(protocol.StepCrowd).CrowdRoom
		p.manage("POST", "/announce", `{"text":"Last orders"}`)
		w.wallOnce("", func(f wall.Projection) bool { return f.Crowd == crowd && f.Announcement == "Last orders" })
		followScreen(w.page("next", "tournament="+p.code, ""), func(f screen.NextScreen) bool { return f.Announcement == "Last orders" })
		followScreen(w.page("me", "", p.guests["Ana"].Token), func(f screen.MeScreen) bool { return f.Announcement == "Last orders" })
	})
}

func TestAGuestHasOneNameAndACardForTheWholeEvening(t *testing.T) {
	inWorld(t, func(w world) {
		p := w.beginEvening(`{"teams":["Red","Blue"]}`, "Sam", "Sam", "Bo", "Cy", "Di", "Ed")
		order := []string{"Sam 2", "Bo", "Cy", "Di", "Ed", "Sam"}
		p.playArena(order...)
		var chosen []string
		for _, name := range order[:4] {
			chosen = append(chosen, idOf(p.guests[name]))
		}
		w.succeed(hostToken, "POST", "evenings/"+p.code+"/steps", `{"from":"arena","to":"play_off","players":`+string(protocol.Encode(chosen))+`}`)
		p.winAll(p.playOff(), order...)
		equal(w, p.phoneOf("Ed").IsRevealed, false)
		equal(w, p.goTo(protocol.StepPodium).Podium[0].Name, "Sam 2")
		w.pass(6 * time.Second)
		equal(w, len(p.phoneOf("Ed").Podium), 0)
		w.pass(2 * time.Second)
		equal(w, p.phoneOf("Ed").Podium[0].Name, "Sam 2")
		equal(w, readTable(w.get(p.playOff().path + "/standings.csv").body)[0]["name"], "Sam 2")

		var feats []string
		for _, name := range order[:4] {
			feats = append(feats, p.cardOf(name).Feat)
		}
		slices.Sort(feats)
		equal(w, fmt.Sprint(feats, p.cardOf("Sam 2").Feat, p.cardOf("Sam").BeforePlayOff), "[champion play_off second third]championtrue")
		contains(w, w.get("/api/v1/rooms/"+p.goTo(protocol.StepCrowd).CrowdRoom).body, `"Sam 2"`)
		contains(w, w.get("/t/"+p.now().PlayOff).body, `data-page="evening"`, `data-evening="`+p.code)

		p.goTo(protocol.StepOver)
		next := w.beginEvening(`{}`)
		w.pass(2 * time.Second)
		equal(w, p.phoneOf("Ed").Next, next.code)
		followScreen(w.page("me", "lists", p.guests["Ed"].Token), func(f screen.MeScreen) bool {
			return f.Own != nil && len(f.Own.Evenings) == 1 && f.Own.Evenings[0].Evening == p.code
		})
	})
}

func TestALeaderWhoRestsQualifiesAndSomebodyRemovedIsNoChampion(t *testing.T) {
	inWorld(t, func(w world) {
		p := w.beginEvening(`{}`, "Ana", "Bo")
		for _, who := range p.guests {
			w.personal(who)
		}
		p.goTo(protocol.StepArena)
		p.attend(p.until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0])
		w.succeed(p.guests["Ana"].Token, "POST", "tournaments/"+p.code+"/players/"+idOf(p.guests["Ana"])+"/rest", `{"resting":true}`)
		p.manage("POST", "/finish", "")
		p.winAll(p.event, "Ana")
		first := w.remoteOnce(func(f screen.RemoteScreen) bool { return len(f.Candidates) == 2 }).Candidates[0]
		equal(w, fmt.Sprint(first.Name, " ", first.Seeded), "Ana true")

		p.goTo(protocol.StepPlayOff)
		playOff := p.playOff()
		w.succeed(hostToken, "PATCH", "players/"+idOf(p.guests["Ana"]), `{"removed":true}`)
		playOff.until(over)
		equal(w, p.goTo(protocol.StepPodium).Champion, idOf(p.guests["Bo"]))
	})
}

func TestARunningPlayOffIsSkippedForTheArenasPodium(t *testing.T) {
	inWorld(t, func(w world) {
		p := w.beginEvening(`{}`, "Ana", "Bo", "Cy", "Di")
		p.playArena("Ana", "Bo", "Cy", "Di")
		leader, second := p.until(over).Standings[0], p.until(over).Standings[1]
		p.goTo(protocol.StepPlayOff)
		playOff := p.playOff()
		equal(w, p.goTo(protocol.StepPodium).Champion, leader.Player)
		equal(w, playOff.until(over).CalledOff, true)
		w.succeed(hostToken, "PATCH", "players/"+leader.Player, `{"removed":true}`)
		equal(w, p.now().Champion, second.Player)
	})
}

func TestAfterASkippedArenaNobodyIsInATeam(t *testing.T) {
	inWorld(t, func(w world) {
		p := w.beginEvening(`{"teams":["Red","Blue"]}`, "Ana", "Bo")
		p.goTo(protocol.StepPlayOff)
		p.winAll(p.playOff(), "Ana")
		p.goTo(protocol.StepOver)
		card, phone := p.cardOf("Bo"), p.phoneOf("Bo")
		equal(w, fmt.Sprint(card.Feat, card.Team, card.Rank, phone.Part.Teams, phone.Arena), "second<nil> 2 [] <nil>")
	})
}

func TestThePodiumIsFinalOnceTheHostHasGoneOnFromIt(t *testing.T) {
	inWorld(t, func(w world) {
		p := w.beginEvening(`{}`, "Ana", "Bo")
		setRemoved := func(name string, removed bool) {
			w.succeed(hostToken, "PATCH", "players/"+idOf(p.guests[name]), fmt.Sprintf(`{"removed":%t}`, removed))
		}
		p.playArena("Ana", "Bo")
		setRemoved("Ana", true)
		equal(w, p.goTo(protocol.StepCrowd).Champion, idOf(p.guests["Bo"]))
		equal(w, protocol.CodeOf(w.join(p.guests["Bo"], p.now().CrowdRoom).Do(w.Context(), protocol.Command{Type: protocol.CommandStand})), protocol.CodeForbidden)
		setRemoved("Ana", false)
		equal(w, p.now().Champion, idOf(p.guests["Bo"]))

		p.manage("POST", "/announce", `{"text":"Pizza"}`)
		equal(w, p.goTo(protocol.StepOver).Announcement, "")
		setRemoved("Bo", true)
		equal(w, p.now().Champion, idOf(p.guests["Bo"]))
	})
}
