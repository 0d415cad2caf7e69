package e2e

import (
	"fmt"
	"sync"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func TestAQueueKeepsItsOrderAndNamesAndCallsWhoeverIsElsewhere(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		code := d.CreateRoom(protocol.Options{Rotation: protocol.WinnerStays})
		ana, bo := d.JoinPair(code)
		cy, erased := d.Other.NewClient("Cy"), d.Other.NewClient("Erasmus")
		for _, who := range []client.Client{cy, erased} {
			conn := d.Other.Join(who, code)
			d.Do(conn, protocol.CommandQueue)
			conn.Close()
		}
		d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(cy), `{"name":"Cyril"}`)
		d.MustAPI(erased.Token, "DELETE", "me", "")
		d.Wait(ana, func(s protocol.State) bool { return len(s.Queue) == 1 && s.Queue[0].Name == "Cyril" })
		harness.Equal(d, fmt.Sprint(d.TablesWith("Erasmus")), "[]")

		me := d.Other.DialPersonal(cy)
		d.Do(bo, protocol.CommandResign)
		harness.Follow(me, func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == code })
		d.Play(d.Other.Join(cy, code), ana, 4)
		harness.Follow(me, func(me *protocol.Me) bool { return me.Call == nil })
	})
}

func TestAQueueSurvivesAKillAndProgramsTakeTheirTurns(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{Rotation: protocol.WinnerStays})
		_, bo := s.JoinPair(code)
		cy := s.NewClient("Cy")
		s.Do(s.Join(cy, code), protocol.CommandQueue)
		s.Do(s.Join(s.NewClient("Di"), code), protocol.CommandQueue)
		s.Do(bo, protocol.CommandResign)
		s.Crash()
		s.Start()

		seated := harness.Must(cy.Play(harness.Context(s), code, client.PlayOptions{Strategy: harness.FirstLegal.Strategy, Until: harness.AtPly(1)}))
		harness.Equal(s, seated.Seats.Of(seated.First).Name+seated.Queue[0].Name+seated.Queue[1].Name+seated.BestRun.Name, "CyDiBoAna")
		queued := func(s protocol.State) bool { return len(s.Queue) == 3 }
		harness.Equal(s, harness.Must(s.NewClient("Ed").Play(harness.Context(s), code, client.PlayOptions{Strategy: harness.FirstLegal.Strategy, Until: queued})).Queue[2].Name, "Ed")
	})
}

func TestEveryonePlaysTheChampion(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{Options: protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000}}}, "Ana", "Bo")
		harness.Equal(d, d.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/crowd", ""), "409 conflict")
		tour.Begin()
		champion := tour.Entrants[*tour.SettleAll().Champion]
		harness.Equal(d, d.OutcomeAs(champion.Token, "POST", tour.Path+"/crowd", ""), "403 forbidden")
		code := harness.Decode[protocol.Invite](d.MustAPI(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/crowd", "")).Room
		harness.Equal(d, harness.Decode[protocol.Invite](d.Other.MustAPI(harness.HostToken, "POST", "tournaments/"+tour.Code+"/crowd", "")).Room, code)
		projector := d.Other.DialScreen("wall", "", "")
		harness.FollowScreen(projector, func(f wall.Projection) bool { return f.Crowd == code })

		var voting sync.WaitGroup
		for _, at := range []harness.Server{d.Server, d.Other} {
			voting.Go(func() { harness.Must(at.NewClient("").Play(harness.Context(d), code, harness.FirstLegal)) })
		}
		harness.Follow(d.Other.DialPersonal(champion), func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == code })
		end := harness.Must(champion.Play(harness.Context(d), code, harness.FirstLegal))
		voting.Wait()
		harness.Equal(d, fmt.Sprint(end.Moves, end.Rated, end.Seats.X.Crowd), "[0 1 2 3 4 5 6] false true")
		harness.FollowScreen(projector, func(f wall.Projection) bool { return f.Crowd == "" && len(f.Podium) > 0 })
	})
}

func TestATallyCrossesNodes(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		code := d.CreateRoom(protocol.Options{Opponent: protocol.OpponentCrowd, OpponentOpens: true, VoteMS: 600_000})
		ana := d.Join(d.NewClient("Ana"), code)
		undecided, voter := d.Watch(code), d.Other.Watch(code)
		d.OK(voter.Do(harness.Context(d), voter.State().Vote(4)))
		for _, conn := range []*client.Conn{ana, undecided, voter} {
			d.Eventually("the tally comes", func() bool { return fmt.Sprint(conn.Votes().Votes, conn.Votes().Voters) == "[{4 1}] 2" })
		}
	})
}

func TestOptionsThatDoNotGoWithAQueueOrTheCrowdAreRefused(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for _, body := range []string{
			`{"rotation":"sometimes"}`, `{"rotation":"winner_stays","opponent":"bot"}`, `{"vote_ms":5000}`, `{"opponent":"crowd","vote_ms":99}`,
			`{"opponent":"crowd","rated":true}`, `{"opponent":"crowd","clock":{"initial_ms":9000}}`,
		} {
			harness.Equal(s, s.Request("POST", "/api/v1/rooms", body).Outcome(), "400 bad_options")
		}
		harness.Equal(s, s.OutcomeAs(protocol.NewToken(), "POST", "/api/v1/match", `{"rotation":"winner_stays"}`), "400 bad_options")
		harness.Equal(s, s.OutcomeAs(protocol.NewToken(), "POST", "/api/v1/tournaments", `{"options":{"rotation":"winner_stays"}}`), "400 bad_options")
	})
}
