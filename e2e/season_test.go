package e2e

import (
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/transport/limit"
	"tttd/internal/views/screen"
	"tttd/protocol"
	"tttd/server"
)

// eveningOf begins an evening, and enters people who may have been to an earlier one.
func eveningOf(s harness.Server, options string, guests ...client.Client) evening {
	p := beginEvening(s, options)
	for _, who := range guests {
		p.Entrants[harness.Must(who.Enter(harness.Context(s), p.Code))], p.guests[who.Name] = who, who
	}
	return p
}

// playRound plays an arena of one game for each guest, and returns the ids of the winners.
func (p evening) playRound() (winners []string) {
	for _, who := range p.guests {
		defer p.DialPersonal(who).WS.CloseNow()
	}
	p.goTo(protocol.StepArena)
	matches := p.Until(func(t protocol.Tournament) bool { return len(t.Matches) >= len(p.guests)/2 }).Matches
	for _, m := range matches {
		opener, other := p.JoinMatch(m)
		p.Play(opener, other, 0, 3, 1, 4, 2)
		opener.Close()
		other.Close()
		winners = append(winners, m.Players[0])
	}
	p.Manage("POST", "/finish", "")
	p.Until(harness.TournamentOver)
	return winners
}

// settleEvening gives everybody the points for coming, in no time.
func (p evening) settleEvening() {
	p.goTo(protocol.StepPlayOff)
	p.winAll(p.playOff(), slices.Sorted(maps.Keys(p.guests))...)
	p.goTo(protocol.StepOver)
}

// seasonText returns a season's name, and its rows in the order of their names.
func seasonText(s harness.Server, query string) string {
	season := harness.Decode[protocol.Season](s.Get("/api/v1/season" + query))
	var rows []string
	for _, row := range season.Standings {
		rows = append(rows, fmt.Sprintf("%s #%d %d in %d", row.Name, row.Rank, row.Points, row.Evenings))
	}
	slices.Sort(rows)
	return season.Name + ": " + strings.Join(rows, ", ")
}

func waitForSeason(s harness.Server, query, want string) {
	s.Helper()
	s.Eventually(want, func() bool { return seasonText(s, query) == want })
}

func TestEveningsAddUpToASeasonThatTheHostCanEnd(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		harness.Equal(d, seasonText(d.Other, ""), "Season 1: ")
		ana, bo, cy := d.NewClient("Ana"), d.NewClient("Bo"), d.NewClient("=Cy")
		first := eveningOf(d.Server, `{}`, ana, bo)
		first.settleEvening()
		eveningOf(d.Server, `{}`, ana, cy).settleEvening()
		eveningOf(d.Server, `{"off_season":true}`, ana, bo).settleEvening()
		calledOff := eveningOf(d.Server, `{}`, ana, bo)
		calledOff.goTo(protocol.StepOver)
		const table = "Season 1: =Cy #2 10 in 1, Ana #1 20 in 2, Bo #2 10 in 1"
		harness.Equal(d, seasonText(d.Other, ""), table)
		harness.Contains(d, d.Other.Get("/api/v1/season.csv").Body, "rank,name,points,evenings,player", "1,Ana,20,2,"+harness.PlayerID(ana), "2,'=Cy,10,1,")
		found := harness.Decode[protocol.KnownPlayers](d.MustAPI(harness.HostToken, "GET", "players?name=ana", "")).Players[0]
		harness.Equal(d, fmt.Sprint(found.Evenings, found.LastCameAt.After(first.now().BeganAt)), "3 true")

		harness.Equal(d, d.API(ana.Token, "POST", "season", `{"name":"Mine"}`).Outcome(), "403 forbidden")
		harness.Equal(d, d.API(harness.HostToken, "POST", "season", `{"name":" "}`).Outcome(), "400 bad_name")
		for range 2 {
			d.MustAPI(harness.HostToken, "POST", "season", `{"name":" Spring "}`)
		}
		eveningOf(d.Server, `{}`, bo, cy).settleEvening()
		harness.Equal(d, seasonText(d.Other, ""), "Spring: =Cy #1 10 in 1, Bo #1 10 in 1")
		harness.Equal(d, seasonText(d.Other, "?season=1"), table)
		harness.Equal(d, d.Get("/api/v1/season?season=3").Outcome(), "404 not_found")

		harness.Equal(d, d.API(ana.Token, "PATCH", "evenings/"+first.Code, `{"off_season":true}`).Outcome(), "403 forbidden")
		d.MustAPI(harness.HostToken, "PATCH", "evenings/"+first.Code, `{"off_season":true}`)
		harness.Equal(d, seasonText(d.Other, "?season=1"), "Season 1: =Cy #1 10 in 1, Ana #1 10 in 1")
		d.MustAPI(cy.Token, "DELETE", "me", "")
		waitForSeason(d.Other, "", "Spring: Bo #1 10 in 1")
		d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(bo), `{"removed":true}`)
		waitForSeason(d.Other, "", "Spring: ")
	})
}

func TestAGuestsCardSaysHowTheyHaveMovedInTheSeason(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana, bo, cy, di := d.NewClient("Ana"), d.NewClient("Bo"), d.NewClient("Cy"), d.NewClient("Di")
		eveningOf(d.Server, `{}`, ana, bo, cy).settleEvening()
		d.Advance(time.Hour)
		eveningOf(d.Server, `{}`, ana, bo).settleEvening()
		d.Advance(time.Hour)
		p := eveningOf(d.Server, `{}`, cy, di)
		p.settleEvening()
		harness.Equal(d, string(protocol.Encode(p.phoneOf("Cy").Season)), `{"gained":10,"points":20,"rank":1,"climbed":2}`)
		harness.Equal(d, string(protocol.Encode(p.phoneOf("Di").Season)), `{"gained":10,"points":10,"rank":4}`)

		page := d.DialScreen("evening", "tournament="+p.Code+"&player="+harness.PlayerID(cy), "")
		page.Read()
		d.MustAPI(harness.HostToken, "PATCH", "evenings/"+p.Code, `{"off_season":true}`)
		harness.FollowScreen(page, func(f screen.EveningScreen) bool { return f.OffSeason && f.Season == nil })
	})
}

func TestASeasonOutlastsTheHistoryOfItsEvenings(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		p := eveningOf(s, `{}`, s.NewClient("Ana"), s.NewClient("Bo"))
		p.settleEvening()
		for range 3 {
			s.StayDownFor(100 * 24 * time.Hour)
			s.Advance(2 * time.Hour)
		}
		harness.Equal(s, s.Get(p.Path).Status, 404)
		harness.Equal(s, seasonText(s, ""), "Season 1: Ana #1 10 in 1, Bo #1 10 in 1")
	}, func(c *app.Config) { c.Retention = 24 * time.Hour })
}

// A club is a model of who has earned what, to which a server's season is held.
type club struct {
	harness.Server
	dice     *rand.Rand
	members  []client.Client
	joined   int
	evenings []*clubEvening
}

type clubEvening struct {
	evening
	points    map[string]int // by player id
	offSeason bool
}

func (c *club) meet() {
	for ; len(c.members) < 6; c.joined++ {
		c.members = append(c.members, c.NewClient(fmt.Sprint("Member ", c.joined)))
	}
	c.dice.Shuffle(len(c.members), func(i, j int) { c.members[i], c.members[j] = c.members[j], c.members[i] })
	guests := c.members[:2+2*c.dice.IntN(2)]
	met := &clubEvening{evening: eveningOf(c.Server, `{}`, guests...), points: map[string]int{}}
	for _, who := range guests {
		met.points[harness.PlayerID(who)] = 10
	}
	for _, winner := range met.playRound() {
		met.points[winner]++
	}
	met.goTo(pick(c.dice, []protocol.Step{protocol.StepPodium, protocol.StepOver}))
	c.perhapsCrash()
	met.goTo(protocol.StepOver)
	c.evenings = append(c.evenings, met)
}

// link makes the first member's device the second's. Of two entries at one evening, the second
// member's own is kept, as each has played one game.
func (c *club) link() {
	gone, kept := harness.PlayerID(c.members[0]), harness.PlayerID(c.members[1])
	harness.Equal(c, adoptCode(c.Server, c.members[0], newDeviceCode(c.Server, c.members[1].Token, "me/link").Code).Status, 200)
	// Results follow only a player's last device, so nobody keeps two.
	c.MustAPI(c.members[1].Token, "DELETE", "me/devices", "")
	for _, met := range c.evenings {
		if met.points[kept] == 0 && met.points[gone] > 0 {
			met.points[kept] = met.points[gone]
		}
		delete(met.points, gone)
	}
	c.members = c.members[1:]
}

func (c *club) erase() {
	c.MustAPI(c.members[0].Token, "DELETE", "me", "")
	for _, met := range c.evenings {
		delete(met.points, harness.PlayerID(c.members[0]))
	}
	c.members = c.members[1:]
}

func (c *club) changeWhetherOneCounts() {
	if met := pick(c.dice, c.evenings); met.points != nil {
		met.offSeason = !met.offSeason
		c.MustAPI(harness.HostToken, "PATCH", "evenings/"+met.Code, fmt.Sprintf(`{"off_season":%t}`, met.offSeason))
	}
}

func (c *club) deleteOne() {
	if met := pick(c.dice, c.evenings); met.points != nil {
		c.MustAPI(harness.HostToken, "DELETE", "tournaments/"+met.Code, "")
		met.points = nil
	}
}

func (c *club) perhapsCrash() {
	if c.dice.IntN(3) == 0 {
		c.Crash()
		c.Start()
	}
}

func (c *club) checkSeason(after string) {
	type total struct{ points, evenings int }
	want, got := map[string]total{}, map[string]total{}
	for _, met := range c.evenings {
		for id, points := range met.points {
			if !met.offSeason {
				want[id] = total{want[id].points + points, want[id].evenings + 1}
			}
		}
	}
	for _, row := range harness.Decode[protocol.Season](c.Get("/api/v1/season")).Standings {
		got[row.Player] = total{row.Points, row.Evenings}
	}
	if !maps.Equal(got, want) {
		c.Fatalf("after %s, the season is\n%v, want\n%v", after, got, want)
	}
}

func TestTheSeasonEqualsItsEveningsThroughKillsLinksAndErasures(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			harness.OnFakeTime(t, func(s harness.Server) {
				c := &club{Server: s, dice: rand.New(rand.NewPCG(seed, 0))}
				changes := map[string]func(){"a link": c.link, "an erasure": c.erase, "the host's choice": c.changeWhetherOneCounts, "a deletion": c.deleteOne}
				for range 7 {
					c.meet()
					c.checkSeason("an evening")
					for range 2 {
						what := pick(c.dice, slices.Sorted(maps.Keys(changes)))
						changes[what]()
						c.perhapsCrash()
						c.Advance(5 * time.Second)
						c.checkSeason(what)
					}
				}
				harness.NotContains(s, s.Logs(), "level=ERROR")
			}, harness.NoRateLimits)
		})
	}
}

// BenchmarkSeason reads the table of thirty regulars, and has one evening counted again.
func BenchmarkSeason(b *testing.B) {
	config := app.Config{Addr: "127.0.0.1:0", Config: server.Config{DataDir: b.TempDir(), HostToken: harness.HostToken, Logger: slog.New(slog.DiscardHandler)}}
	config.Limits = limit.Default().Lifted()
	running := harness.Must(app.Start(b.Context(), config))
	defer running.Close()
	s := harness.Server{TB: b, URL: running.LocalURL()}
	var regulars []client.Client
	for n := range 30 {
		regulars = append(regulars, s.NewClient(fmt.Sprint("Regular ", n)))
	}
	held := 0
	for _, evenings := range []int{1, 500} {
		var last evening
		for ; held < evenings; held++ {
			last = eveningOf(s, `{"pause_ms":0}`, regulars...)
			last.settleEvening()
		}
		b.Run(fmt.Sprint("table of ", evenings), func(b *testing.B) {
			for b.Loop() {
				s.MustAPI("", "GET", "season", "")
			}
		})
		b.Run(fmt.Sprint("recount of ", evenings), func(b *testing.B) {
			for b.Loop() {
				s.MustAPI(harness.HostToken, "PATCH", "evenings/"+last.Code, `{"off_season":false}`)
			}
		})
	}
}
