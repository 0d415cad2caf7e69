package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// chatSeenBy returns the earlier lines that a newcomer to a room is shown.
func chatSeenBy(s harness.Server, code string) string {
	var lines []string
	var mu sync.Mutex
	s.JoinWith(s.NewClient(""), code, client.JoinOptions{Watch: true, OnFrame: func(frame any) {
		mu.Lock()
		defer mu.Unlock()
		if line, ok := frame.(*protocol.Chat); ok {
			lines = append(lines, line.Name+": "+line.Text)
		}
	}})
	mu.Lock()
	defer mu.Unlock()
	return strings.Join(lines, "\n")
}

func chatAsSpectator(s harness.Server, who client.Client) (code string, listener *harness.Socket) {
	code = s.CreateRoom(protocol.Options{})
	listener = s.DialAndJoin(code, "")
	speaker := s.JoinWith(who, code, client.JoinOptions{Watch: true})
	s.OK(speaker.Do(harness.Context(s), protocol.Command{Type: protocol.CommandChat, Text: "boo"}))
	speaker.Close()
	return code, listener
}

func TestTheHostsRenamingAndRemovalReachEverythingAndCanBeUndone(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		rude, bo := d.NewClient("Rudename"), d.NewClient("Bo")
		paths, cup := leaveTraces(d, rude, bo)
		open := d.CreateTournament(protocol.TournamentOptions{}, "Cy")
		harness.Must(rude.Enter(harness.Context(d), open.Code))
		paths = append(paths, "tournaments/"+open.Code)
		chatRoom, listener := chatAsSpectator(d.Server, rude)
		change := func(body string) { d.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(rude), body) }
		found := harness.Decode[protocol.KnownPlayers](d.Other.MustAPI(harness.HostToken, "GET", "players?name=DENA", "")).Players
		harness.Equal(d, fmt.Sprint(found), fmt.Sprint([]protocol.KnownPlayer{{Player: harness.PlayerID(rude), Name: "Rudename"}}))

		change(`{"name":"Polite"}`)
		checkNamedIn(d, 0, "Rudename", paths)
		harness.Follow(listener, func(s *protocol.Speaker) bool { return s.Name == "Polite" })
		harness.Equal(d, chatSeenBy(d.Other, chatRoom), "Polite: boo")
		harness.Equal(d, d.API(rude.Token, "PATCH", "me", `{"name":"Rudename"}`).ErrorReason(), "named_by_host")
		change(`{"name":""}`)
		checkNamedIn(d, len(paths), "Rudename", paths)

		inPlay := d.CreateRoom(protocol.Options{Rated: true})
		his, hers := d.Join(rude, inPlay), d.Join(bo, inPlay)
		d.Play(his, hers, 0, 4)
		d.Eventually("the match's game is rated", func() bool {
			return strings.Count(d.Get("/api/v1/players/"+harness.PlayerID(rude)+"/games").Body, "game_id") == 3
		})
		before := d.Get("/api/v1/players/" + harness.PlayerID(rude)).Body
		change(`{"removed":true}`)
		harness.Equal(d, reasonOf(untilClosed(d.Server, his)), "removed")
		harness.Equal(d, d.Wait(hers, harness.GameOver).Result.Reason, protocol.ReasonRemoved)
		d.Eventually("the name is nowhere", func() bool { return len(pathsWith(d.Other, "Rudename", paths)) == 0 })
		harness.Follow(listener, func(s *protocol.Speaker) bool { return s.Hidden })
		harness.Equal(d, chatSeenBy(d.Other, chatRoom), "")
		harness.Equal(d, cup.Until(func(protocol.Tournament) bool { return true }).Entrants, 3)

		change(`{"removed":false}`)
		harness.Follow(listener, func(s *protocol.Speaker) bool { return !s.Hidden })
		harness.Equal(d, chatSeenBy(d.Other, chatRoom), "Rudename: boo")
		harness.Equal(d, harness.Decode[protocol.Tournament](d.Get(open.Path)).Entrants, 2)
		cup.Until(func(t protocol.Tournament) bool { return t.Entrants == 4 && len(harness.UnfinishedMatches(t)) == 2 })
		d.PlayRatedWin(d.NewClient("Fay"), d.NewClient("Gus"), protocol.Gomoku) // games are counted in order
		harness.Equal(d, d.Get("/api/v1/players/"+harness.PlayerID(rude)).Body, before)
	})
}

func TestAnErasedNameIsInNoTableAndNoAnswer(t *testing.T) {
	for _, by := range []string{"self", "host"} {
		t.Run(by, func(t *testing.T) {
			harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
				ana, bo := d.NewClient("Secretname"), d.NewClient("Bo")
				paths, cup := leaveTraces(d, ana, bo)
				chatRoom, listener := chatAsSpectator(d.Server, ana)
				d.MustAPI(harness.HostToken, "DELETE", "rooms/"+d.Join(ana, d.CreateRoom(protocol.Options{})).State().Room, "")
				d.QuickMatch(ana, protocol.Options{})
				takenOut := d.CreateTournament(protocol.TournamentOptions{})
				takenOut.Manage("DELETE", "/players/"+harness.Must(ana.Enter(harness.Context(d), takenOut.Code)), "")
				inPlay := d.CreateRoom(protocol.Options{Rated: true})
				hers, his := d.Other.Join(d.Other.Redirect(ana), inPlay), d.Join(bo, inPlay)
				d.Play(hers, his, 0, 4)
				recovery, bosRating := newDeviceCode(d.Server, ana.Token, "me/recovery").Code, d.Get("/api/v1/players/"+harness.PlayerID(bo)).Body
				harness.Equal(d, fmt.Sprint(d.TablesWith("Secretname")), "[players]")

				if by == "self" {
					d.MustAPI(ana.Token, "DELETE", "me", "")
				} else {
					d.MustAPI(harness.HostToken, "DELETE", "players/"+harness.PlayerID(ana), "")
				}
				harness.Equal(d, fmt.Sprint(d.TablesWith("Secretname"), d.TablesWith(harness.PlayerID(ana))), "[] [players]")
				checkNamedIn(d, 0, "Secretname", paths)
				harness.Equal(d, reasonOf(untilClosed(d.Server, hers)), "erased")
				harness.Follow(listener, func(s *protocol.Speaker) bool { return s.Hidden })
				harness.Equal(d, chatSeenBy(d.Other, chatRoom), "")
				harness.Equal(d, adoptCode(d.Server, d.NewClient(""), recovery).Status, 404)
				harness.Equal(d, strings.Count(d.API(bo.Token, "GET", "me/games", "").Body, "Former player"), 3)
				harness.Equal(d, d.Get("/api/v1/players/"+harness.PlayerID(bo)).Body, bosRating)
				harness.Equal(d, harness.Decode[protocol.Tournament](d.Get(cup.Path)).Entrants, 3)

				// A browser that still has the name is told, and a program starts afresh.
				stale := d.DialRoom(d.CreateRoom(protocol.Options{}))
				stale.Send(`{"type":"join","token":"` + ana.Token + `","name_if_new":"Secretname"}`)
				harness.Follow(stale, func(r *protocol.Refusal) bool { return r.Reason == "erased" })
				ana.Name = "Fresh"
				harness.Equal(d, d.Join(ana, d.CreateRoom(protocol.Options{})).Welcome().Player, harness.PlayerID(ana))
				harness.Equal(d, len(harness.Decode[protocol.OwnRoomList](d.API(ana.Token, "GET", "me/rooms", "")).Rooms), 1)
				checkNamedIn(d, 0, "Fresh", paths[3:])
			})
		})
	}
}

func TestOnlyPlayChangesARatingAndTheRoomSaysWhatHappened(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D", "E", "F", "G", "H", "I", "J")
		round := tour.Begin().Matches
		var rooms []*client.Conn
		for _, m := range round[:4] {
			opener, other := tour.JoinMatch(m)
			tour.Play(opener, other, 0, 4)
			rooms = append(rooms, opener)
		}
		tour.Manage("POST", "/matches/1/settle", `{"winner":"`+round[0].Players[0]+`"}`)
		tour.Manage("POST", "/matches/2/settle", "")
		takenOut, quits := round[2].Players[1], round[3].Players[1]
		tour.Manage("DELETE", "/players/"+takenOut, "")
		for i, want := range []protocol.Reason{protocol.ReasonSettled, protocol.ReasonSettled, protocol.ReasonRemoved} {
			harness.Equal(s, tour.Wait(rooms[i], harness.GameOver).Result.Reason, want)
		}
		harness.Equal(s, tour.OutcomeAs(tour.Entrants[quits].Token, "DELETE", tour.Path+"/players/"+quits, ""), "200")
		harness.Equal(s, tour.Wait(rooms[3], harness.GameOver).Result.Reason, protocol.ReasonResigned)
		tour.Eventually("the last is rated", func() bool { return tour.Get("/api/v1/players/"+quits).Status == 200 })
		harness.Equal(s, len(harness.Decode[protocol.Leaderboard](tour.Get("/api/v1/leaderboard")).Players), 2)

		harness.Equal(s, tour.API(tour.Entrants[takenOut].Token, "POST", "tournaments/"+tour.Code+"/players", "").ErrorReason(), "barred")
		harness.Equal(s, tour.OutcomeAs(tour.Entrants[takenOut].Token, "DELETE", tour.Path+"/barred/"+takenOut, ""), "403 forbidden")
		tour.Manage("DELETE", "/barred/"+takenOut, "")
		tour.Until(func(t protocol.Tournament) bool {
			m := t.Matches[2]
			return m.Decided == "" && *m.Room != *round[2].Room && len(t.Barred) == 0
		})
	})
}
