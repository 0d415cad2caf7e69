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
		// Games are counted in order.
		d.PlayRatedWin(d.NewClient("Fay"), d.NewClient("Gus"), protocol.Gomoku)
		harness.Equal(d, d.Get("/api/v1/players/"+harness.PlayerID(rude)).Body, before)
	})
}
