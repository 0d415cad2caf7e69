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
func (s site) chatSeenBy(code string) string {
	var lines []string
	var mu sync.Mutex
	s.enter(s.person(""), code, client.JoinOptions{Watch: true, OnFrame: func(frame any) {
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

func (s site) sayFromTheStands(who client.Client) (code string, listener *rawSocket) {
	code = s.room(protocol.Options{})
	listener = s.dialAndJoin(code, "")
	speaker := s.enter(who, code, client.JoinOptions{Watch: true})
	s.ok(speaker.Do(patient(s), protocol.Command{Type: protocol.CommandChat, Text: "boo"}))
	speaker.Close()
	return code, listener
}

func TestTheHostsRenamingAndRemovalReachEverythingAndCanBeUndone(t *testing.T) {
	everywhere(t, func(w world) {
		rude, bo := w.person("Rudename"), w.person("Bo")
		paths, cup := w.leaveTraces(rude, bo)
		open := w.organise(protocol.TournamentOptions{}, "Cy")
		must(rude.Enter(patient(w), open.code))
		paths = append(paths, "tournaments/"+open.code)
		chatRoom, listener := w.sayFromTheStands(rude)
		change := func(body string) { w.succeed(hostToken, "PATCH", "players/"+idOf(rude), body) }
		found := decode[protocol.KnownPlayers](w.other.succeed(hostToken, "GET", "players?name=DENA", "")).Players
		equal(w, fmt.Sprint(found), fmt.Sprint([]protocol.KnownPlayer{{Player: idOf(rude), Name: "Rudename"}}))

		change(`{"name":"Polite"}`)
		w.namedIn(0, "Rudename", paths)
		follow(listener, func(s *protocol.Speaker) bool { return s.Name == "Polite" })
		equal(w, w.other.chatSeenBy(chatRoom), "Polite: boo")
		equal(w, w.ask(rude.Token, "PATCH", "me", `{"name":"Rudename"}`).reason(), "named_by_host")
		change(`{"name":""}`)
		w.namedIn(len(paths), "Rudename", paths)

		inPlay := w.room(protocol.Options{Rated: true})
		his, hers := w.join(rude, inPlay), w.join(bo, inPlay)
		w.play(his, hers, 0, 4)
		w.eventually("the match's game is rated", func() bool { return strings.Count(w.get("/api/v1/players/"+idOf(rude)+"/games").body, "game_id") == 3 })
		before := w.get("/api/v1/players/" + idOf(rude)).body
		change(`{"removed":true}`)
		equal(w, reasonOf(w.untilClosed(his)), "removed")
		equal(w, w.wait(hers, finished).Result.Reason, protocol.ReasonRemoved)
		w.eventually("the name is nowhere", func() bool { return len(w.other.answersWith("Rudename", paths)) == 0 })
		follow(listener, func(s *protocol.Speaker) bool { return s.Hidden })
		equal(w, w.other.chatSeenBy(chatRoom), "")
		equal(w, cup.until(func(protocol.Tournament) bool { return true }).Entrants, 3)

		change(`{"removed":false}`)
		follow(listener, func(s *protocol.Speaker) bool { return !s.Hidden })
		equal(w, w.other.chatSeenBy(chatRoom), "Rudename: boo")
		equal(w, decode[protocol.Tournament](w.get(open.path)).Entrants, 2)
		cup.until(func(t protocol.Tournament) bool { return t.Entrants == 4 && len(unfinished(t)) == 2 })
		w.ratedWin(w.person("Fay"), w.person("Gus"), protocol.Gomoku) // games are counted in order
		equal(w, w.get("/api/v1/players/"+idOf(rude)).body, before)
	})
}

func unfinished(t protocol.Tournament) []protocol.Match {
	return slices.DeleteFunc(slices.Clone(t.Matches), func(m protocol.Match) bool { return m.Status == protocol.StatusFinished })
}

func TestAnErasedNameIsInNoTableAndNoAnswer(t *testing.T) {
	for _, by := range []string{"self", "host"} {
		t.Run(by, func(t *testing.T) {
			everywhere(t, func(w world) {
				ana, bo := w.person("Secretname"), w.person("Bo")
				paths, cup := w.leaveTraces(ana, bo)
				chatRoom, listener := w.sayFromTheStands(ana)
				w.succeed(hostToken, "DELETE", "rooms/"+w.join(ana, w.room(protocol.Options{})).State().Room, "")
				w.match(ana, protocol.Options{})
				takenOut := w.organise(protocol.TournamentOptions{})
				takenOut.manage("DELETE", "/players/"+must(ana.Enter(patient(w), takenOut.code)), "")
				inPlay := w.room(protocol.Options{Rated: true})
				hers, his := w.other.join(w.other.at(ana), inPlay), w.join(bo, inPlay)
				w.play(hers, his, 0, 4)
				recovery, bosRating := w.code(ana.Token, "me/recovery").Code, w.get("/api/v1/players/"+idOf(bo)).body
				equal(w, fmt.Sprint(w.tablesWith("Secretname")), "[players]")

				if by == "self" {
					w.succeed(ana.Token, "DELETE", "me", "")
				} else {
					w.succeed(hostToken, "DELETE", "players/"+idOf(ana), "")
				}
				equal(w, fmt.Sprint(w.tablesWith("Secretname"), w.tablesWith(idOf(ana))), "[] [players]")
				w.namedIn(0, "Secretname", paths)
				equal(w, reasonOf(w.untilClosed(hers)), "erased")
				follow(listener, func(s *protocol.Speaker) bool { return s.Hidden })
				equal(w, w.other.chatSeenBy(chatRoom), "")
				equal(w, w.adopt(w.person(""), recovery).status, 404)
				equal(w, strings.Count(w.ask(bo.Token, "GET", "me/games", "").body, "Former player"), 3)
				equal(w, w.get("/api/v1/players/"+idOf(bo)).body, bosRating)
				equal(w, decode[protocol.Tournament](w.get(cup.path)).Entrants, 3)

				// A browser that still has the name is told, and a program starts afresh.
				stale := w.dial(w.room(protocol.Options{}))
				stale.send(`{"type":"join","token":"` + ana.Token + `","name_if_new":"Secretname"}`)
				follow(stale, func(r *protocol.Refusal) bool { return r.Reason == "erased" })
				ana.Name = "Fresh"
				equal(w, w.join(ana, w.room(protocol.Options{})).Welcome().Player, idOf(ana))
				equal(w, len(decode[protocol.OwnRoomList](w.ask(ana.Token, "GET", "me/rooms", "")).Rooms), 1)
				w.namedIn(0, "Fresh", paths[3:])
			})
		})
	}
}

func TestOnlyPlayChangesARatingAndTheRoomSaysWhatHappened(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D", "E", "F", "G", "H", "I", "J")
		round := e.begin().Matches
		var rooms []*client.Conn
		for _, m := range round[:4] {
			opener, other := e.attend(m)
			e.play(opener, other, 0, 4)
			rooms = append(rooms, opener)
		}
		e.manage("POST", "/matches/1/settle", `{"winner":"`+round[0].Players[0]+`"}`)
		e.manage("POST", "/matches/2/settle", "")
		takenOut, quits := round[2].Players[1], round[3].Players[1]
		e.manage("DELETE", "/players/"+takenOut, "")
		for i, want := range []protocol.Reason{protocol.ReasonSettled, protocol.ReasonSettled, protocol.ReasonRemoved} {
			equal(s, e.wait(rooms[i], finished).Result.Reason, want)
		}
		equal(s, e.as(e.entrants[quits].Token, "DELETE", e.path+"/players/"+quits, ""), "200")
		equal(s, e.wait(rooms[3], finished).Result.Reason, protocol.ReasonResigned)
		e.eventually("the last is rated", func() bool { return e.get("/api/v1/players/"+quits).status == 200 })
		equal(s, len(decode[protocol.Leaderboard](e.get("/api/v1/leaderboard")).Players), 2)

		equal(s, e.ask(e.entrants[takenOut].Token, "POST", "tournaments/"+e.code+"/players", "").reason(), "barred")
		equal(s, e.as(e.entrants[takenOut].Token, "DELETE", e.path+"/barred/"+takenOut, ""), "403 forbidden")
		e.manage("DELETE", "/barred/"+takenOut, "")
		e.until(func(t protocol.Tournament) bool {
			m := t.Matches[2]
			return m.Decided == "" && *m.Room != *round[2].Room && len(t.Barred) == 0
		})
	})
}
