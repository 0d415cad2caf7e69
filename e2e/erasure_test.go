package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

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

func filesWith(s harness.Server, text string) (found []string) {
	for _, path := range harness.Must(filepath.Glob(filepath.Join(s.Config().DataDir, "*"))) {
		if bytes.Contains(harness.Must(os.ReadFile(path)), []byte(text)) {
			found = append(found, filepath.Base(path))
		}
	}
	return found
}

func TestErasedNamesLeaveTheFilesWithinSeconds(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		people := []client.Client{s.NewClient("Secretname"), s.NewClient("Othersecret")}
		leaveTraces(harness.Deployment{Server: s, Other: s}, people[0], people[1])
		s.Restart() // which moves the log into the database
		s.PlayRatedWin(people[0], people[1], protocol.Classic)
		for _, who := range people {
			harness.Contains(s, fmt.Sprint(filesWith(s, who.Name)), "tttd.db")
			s.MustAPI(who.Token, "DELETE", "me", "")
			s.Advance(3 * time.Second)
			harness.Equal(s, fmt.Sprint(filesWith(s, who.Name)), "[]")
		}
	})
}

func TestAnErasureLeavesNoRowForEver(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		s.MustAPI(protocol.NewToken(), "DELETE", "me", "")
		harness.Equal(s, s.CountRows("players"), 0)

		known := protocol.NewToken()
		s.MustAPI(known, "PATCH", "me", `{"name":"Ana"}`)
		s.MustAPI(known, "DELETE", "me", "")
		harness.Equal(s, s.CountRows("players"), 1)
		s.Stop()
		time.Sleep(31 * 24 * time.Hour)
		s.Start()
		s.Advance(time.Second)
		harness.Equal(s, s.CountRows("players"), 0)
	})
}
