package e2e

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/mode"
	"tttd/internal/views/wall"
	"tttd/protocol"
	"tttd/room"
)

func TestAQueueKeepsItsOrderAndNamesAndCallsWhoeverIsElsewhere(t *testing.T) {
	inWorld(t, func(w world) {
		code := w.room(protocol.Options{Rotation: protocol.WinnerStays})
		ana, bo := w.pair(code)
		cy, erased := w.other.person("Cy"), w.other.person("Erasmus")
		for _, who := range []client.Client{cy, erased} {
			conn := w.other.join(who, code)
			w.do(conn, protocol.CommandQueue)
			conn.Close()
		}
		w.succeed(hostToken, "PATCH", "players/"+idOf(cy), `{"name":"Cyril"}`)
		w.succeed(erased.Token, "DELETE", "me", "")
		w.wait(ana, func(s protocol.State) bool { return len(s.Queue) == 1 && s.Queue[0].Name == "Cyril" })
		equal(w, fmt.Sprint(w.tablesWith("Erasmus")), "[]")

		me := w.other.personal(cy)
		w.do(bo, protocol.CommandResign)
		follow(me, func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == code })
		w.play(w.other.join(cy, code), ana, 4)
		follow(me, func(me *protocol.Me) bool { return me.Call == nil })
	})
}

func TestAQueueSurvivesAKillAndProgramsTakeTheirTurns(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{Rotation: protocol.WinnerStays})
		_, bo := s.pair(code)
		cy := s.person("Cy")
		s.do(s.join(cy, code), protocol.CommandQueue)
		s.do(s.join(s.person("Di"), code), protocol.CommandQueue)
		s.do(bo, protocol.CommandResign)
		s.crash()
		s.startServer()

		seated := must(cy.Play(patient(s), code, client.PlayOptions{Strategy: firstLegal.Strategy, Until: atPly(1)}))
		equal(s, seated.Seats.Of(seated.First).Name+seated.Queue[0].Name+seated.Queue[1].Name+seated.BestRun.Name, "CyDiBoAna")
		queued := func(s protocol.State) bool { return len(s.Queue) == 3 }
		equal(s, must(s.person("Ed").Play(patient(s), code, client.PlayOptions{Strategy: firstLegal.Strategy, Until: queued})).Queue[2].Name, "Ed")
	})
}

func TestEveryonePlaysTheChampion(t *testing.T) {
	inWorld(t, func(w world) {
		e := w.organise(protocol.TournamentOptions{Options: protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000}}}, "Ana", "Bo")
		equal(w, w.as(e.organiser.Token, "POST", e.path+"/crowd", ""), "409 conflict")
		e.begin()
		champion := e.entrants[*e.settleAll().Champion]
		equal(w, w.as(champion.Token, "POST", e.path+"/crowd", ""), "403 forbidden")
		code := decode[protocol.Invite](w.succeed(e.organiser.Token, "POST", "tournaments/"+e.code+"/crowd", "")).Room
		equal(w, decode[protocol.Invite](w.other.succeed(hostToken, "POST", "tournaments/"+e.code+"/crowd", "")).Room, code)
		projector := w.other.page("wall", "", "")
		followScreen(projector, func(f wall.Projection) bool { return f.Crowd == code })

		var voting sync.WaitGroup
		for _, at := range []site{w.site, w.other} {
			voting.Go(func() { must(at.person("").Play(patient(w), code, firstLegal)) })
		}
		follow(w.other.personal(champion), func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == code })
		end := must(champion.Play(patient(w), code, firstLegal))
		voting.Wait()
		equal(w, fmt.Sprint(end.Moves, end.Rated, end.Seats.X.Crowd), "[0 1 2 3 4 5 6] false true")
		followScreen(projector, func(f wall.Projection) bool { return f.Crowd == "" && len(f.Podium) > 0 })
	})
}

func TestATallyCrossesNodes(t *testing.T) {
	everywhere(t, func(w world) {
		code := w.room(protocol.Options{Opponent: protocol.OpponentCrowd, OpponentOpens: true, VoteMS: 600_000})
		ana := w.join(w.person("Ana"), code)
		undecided, voter := w.watch(code), w.other.watch(code)
		w.ok(voter.Do(patient(w), voter.State().Vote(4)))
		for _, conn := range []*client.Conn{ana, undecided, voter} {
			w.eventually("the tally comes", func() bool { return fmt.Sprint(conn.Votes().Votes, conn.Votes().Voters) == "[{4 1}] 2" })
		}
	})
}

func TestOptionsThatDoNotGoWithAQueueOrTheCrowdAreRefused(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for _, body := range []string{
			`{"rotation":"sometimes"}`, `{"rotation":"winner_stays","opponent":"bot"}`, `{"vote_ms":5000}`, `{"opponent":"crowd","vote_ms":99}`,
			`{"opponent":"crowd","rated":true}`, `{"opponent":"crowd","clock":{"initial_ms":9000}}`,
		} {
			equal(s, s.request("POST", "/api/v1/rooms", body).outcome(), "400 bad_options")
		}
		equal(s, s.as(protocol.NewToken(), "POST", "/api/v1/match", `{"rotation":"winner_stays"}`), "400 bad_options")
		equal(s, s.as(protocol.NewToken(), "POST", "/api/v1/tournaments", `{"options":{"rotation":"winner_stays"}}`), "400 bad_options")
	})
}

type countingPeer struct {
	deafPeer
	frames *atomic.Int64
}

func (p countingPeer) Send([]byte) { p.frames.Add(1) }

// BenchmarkVotes leaves out the sockets. All but one of the voters change their vote without pause.
func BenchmarkVotes(b *testing.B) {
	for _, voters := range []int{500, 5000} {
		b.Run(fmt.Sprint(voters, " voters"), func(b *testing.B) {
			rooms, ctx := room.NewRegistry(room.Config{NewMode: mode.New}), context.Background()
			defer rooms.Close()
			options := protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentCrowd, OpponentOpens: true, VoteMS: time.Hour.Milliseconds()}
			code := must(rooms.Create(ctx, mode.Setup(options)))
			must(rooms.Join(ctx, code, room.Guest{Peer: deafPeer{}}))
			var frames atomic.Int64
			sessions := make([]*room.Session, voters)
			for i := range sessions {
				sessions[i] = must(rooms.Join(ctx, code, room.Guest{Watch: true, Peer: countingPeer{frames: &frames}}))
			}
			frames.Store(0)
			answers := make(chan error, 1)
			for i := 0; b.Loop(); i++ {
				sessions[i%(voters-1)].Do(protocol.Command{Type: protocol.CommandVote, Cell: new(i % 225)}, func(err error) { answers <- err })
				if err := <-answers; err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(frames.Load()-int64(b.N))/float64(voters)/b.Elapsed().Seconds(), "tallies/s")
		})
	}
}
