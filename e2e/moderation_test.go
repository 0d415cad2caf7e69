package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"tttd/client"
	"tttd/protocol"
)

// chatSeenBy returns the earlier lines that a newcomer to a room is shown.
func chatSeenBy(s Server, code string) string {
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

func chatAsSpectator(s Server, who client.Client) (code string, listener *Socket) {
	code = s.CreateRoom(protocol.Options{})
	listener = s.DialAndJoin(code, "")
	speaker := s.JoinWith(who, code, client.JoinOptions{Watch: true})
	s.OK(speaker.Do(Context(s), protocol.Command{Type: protocol.CommandChat, Text: "boo"}))
	speaker.Close()
	return code, listener
}

func TestTheHostsRenamingAndRemovalReachEverythingAndCanBeUndone(t *testing.T) {
	OnSQLiteAndCluster(t, func(d Deployment) {
		rude, bo := d.NewClient("Rudename"), d.NewClient("Bo")
		paths, cup := leaveTraces(d, rude, bo)
		open := d.CreateTournament(protocol.TournamentOptions{}, "Cy")
		Must(rude.Enter(Context(d), open.Code))
		paths = append(paths, "tournaments/"+open.Code)
		chatRoom, listener := chatAsSpectator(d.Server, rude)
		change := func(body string) { d.MustAPI(HostToken, "PATCH", "players/"+PlayerID(rude), body) }
		found := Decode[protocol.KnownPlayers](d.Other.MustAPI(HostToken, "GET", "players?name=DENA", "")).Players
		Equal(d, fmt.Sprint(found), fmt.Sprint([]protocol.KnownPlayer{{Player: PlayerID(rude), Name: "Rudename"}}))

		change(`{"name":"Polite"}`)
		checkNamedIn(d, 0, "Rudename", paths)
		Follow(listener, func(s *protocol.Speaker) bool { return s.Name == "Polite" })
		Equal(d, chatSeenBy(d.Other, chatRoom), "Polite: boo")
		Equal(d, d.API(rude.Token, "PATCH", "me", `{"name":"Rudename"}`).ErrorReason(), "named_by_host")
		change(`{"name":""}`)
		checkNamedIn(d, len(paths), "Rudename", paths)

		inPlay := d.CreateRoom(protocol.Options{Rated: true})
		his, hers := d.Join(rude, inPlay), d.Join(bo, inPlay)
		d.Play(his, hers, 0, 4)
		d.Eventually("the match's game is rated", func() bool {
			return strings.Count(d.Get("/api/v1/players/"+PlayerID(rude)+"/games").Body, "game_id") == 3
		})
		before := d.Get("/api/v1/players/" + PlayerID(rude)).Body
		change(`{"removed":true}`)
		Equal(d, reasonOf(untilClosed(d.Server, his)), "removed")
		Equal(d, d.Wait(hers, GameOver).Result.Reason, protocol.ReasonRemoved)
		d.Eventually("the name is nowhere", func() bool { return len(pathsWith(d.Other, "Rudename", paths)) == 0 })
		Follow(listener, func(s *protocol.Speaker) bool { return s.Hidden })
		Equal(d, chatSeenBy(d.Other, chatRoom), "")
		Equal(d, cup.Until(func(protocol.Tournament) bool { return true }).Entrants, 3)

		change(`{"removed":false}`)
		Follow(listener, func(s *protocol.Speaker) bool { return !s.Hidden })
		Equal(d, chatSeenBy(d.Other, chatRoom), "Rudename: boo")
		Equal(d, Decode[protocol.Tournament](d.Get(open.Path)).Entrants, 2)
		cup.Until(func(t protocol.Tournament) bool { return t.Entrants == 4 && len(UnfinishedMatches(t)) == 2 })
		d.PlayRatedWin(d.NewClient("Fay"), d.NewClient("Gus"), protocol.Gomoku) // games are counted in order
		Equal(d, d.Get("/api/v1/players/"+PlayerID(rude)).Body, before)
	})
}

func UnfinishedMatches(t protocol.Tournament) []protocol.Match {
	return slices.DeleteFunc(slices.Clone(t.Matches), func(m protocol.Match) bool { return m.Status == protocol.StatusFinished })
}

func TestAnErasedNameIsInNoTableAndNoAnswer(t *testing.T) {
	for _, by := range []string{"self", "host"} {
		t.Run(by, func(t *testing.T) {
			OnSQLiteAndCluster(t, func(d Deployment) {
				ana, bo := d.NewClient("Secretname"), d.NewClient("Bo")
				paths, cup := leaveTraces(d, ana, bo)
				chatRoom, listener := chatAsSpectator(d.Server, ana)
				d.MustAPI(HostToken, "DELETE", "rooms/"+d.Join(ana, d.CreateRoom(protocol.Options{})).State().Room, "")
				d.QuickMatch(ana, protocol.Options{})
				takenOut := d.CreateTournament(protocol.TournamentOptions{})
				takenOut.Manage("DELETE", "/players/"+Must(ana.Enter(Context(d), takenOut.Code)), "")
				inPlay := d.CreateRoom(protocol.Options{Rated: true})
				hers, his := d.Other.Join(d.Other.Redirect(ana), inPlay), d.Join(bo, inPlay)
				d.Play(hers, his, 0, 4)
				recovery, bosRating := newDeviceCode(d.Server, ana.Token, "me/recovery").Code, d.Get("/api/v1/players/"+PlayerID(bo)).Body
				Equal(d, fmt.Sprint(d.TablesWith("Secretname")), "[players]")

				if by == "self" {
					d.MustAPI(ana.Token, "DELETE", "me", "")
				} else {
					d.MustAPI(HostToken, "DELETE", "players/"+PlayerID(ana), "")
				}
				Equal(d, fmt.Sprint(d.TablesWith("Secretname"), d.TablesWith(PlayerID(ana))), "[] [players]")
				checkNamedIn(d, 0, "Secretname", paths)
				Equal(d, reasonOf(untilClosed(d.Server, hers)), "erased")
				Follow(listener, func(s *protocol.Speaker) bool { return s.Hidden })
				Equal(d, chatSeenBy(d.Other, chatRoom), "")
				Equal(d, adoptCode(d.Server, d.NewClient(""), recovery).Status, 404)
				Equal(d, strings.Count(d.API(bo.Token, "GET", "me/games", "").Body, "Former player"), 3)
				Equal(d, d.Get("/api/v1/players/"+PlayerID(bo)).Body, bosRating)
				Equal(d, Decode[protocol.Tournament](d.Get(cup.Path)).Entrants, 3)

				// A browser that still has the name is told, and a program starts afresh.
				stale := d.DialRoom(d.CreateRoom(protocol.Options{}))
				stale.Send(`{"type":"join","token":"` + ana.Token + `","name_if_new":"Secretname"}`)
				Follow(stale, func(r *protocol.Refusal) bool { return r.Reason == "erased" })
				ana.Name = "Fresh"
				Equal(d, d.Join(ana, d.CreateRoom(protocol.Options{})).Welcome().Player, PlayerID(ana))
				Equal(d, len(Decode[protocol.OwnRoomList](d.API(ana.Token, "GET", "me/rooms", "")).Rooms), 1)
				checkNamedIn(d, 0, "Fresh", paths[3:])
			})
		})
	}
}

func TestOnlyPlayChangesARatingAndTheRoomSaysWhatHappened(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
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
			Equal(s, tour.Wait(rooms[i], GameOver).Result.Reason, want)
		}
		Equal(s, tour.OutcomeAs(tour.Entrants[quits].Token, "DELETE", tour.Path+"/players/"+quits, ""), "200")
		Equal(s, tour.Wait(rooms[3], GameOver).Result.Reason, protocol.ReasonResigned)
		tour.Eventually("the last is rated", func() bool { return tour.Get("/api/v1/players/"+quits).Status == 200 })
		Equal(s, len(Decode[protocol.Leaderboard](tour.Get("/api/v1/leaderboard")).Players), 2)

		Equal(s, tour.API(tour.Entrants[takenOut].Token, "POST", "tournaments/"+tour.Code+"/players", "").ErrorReason(), "barred")
		Equal(s, tour.OutcomeAs(tour.Entrants[takenOut].Token, "DELETE", tour.Path+"/barred/"+takenOut, ""), "403 forbidden")
		tour.Manage("DELETE", "/barred/"+takenOut, "")
		tour.Until(func(t protocol.Tournament) bool {
			m := t.Matches[2]
			return m.Decided == "" && *m.Room != *round[2].Room && len(t.Barred) == 0
		})
	})
}
