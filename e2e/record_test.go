//go:build unix

package e2e

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// The stored tournaments are stopped with this long still to run.
const aDayMS = 86_400_000

// A recording gathers a data set. No answer in it may show what expires.
type recording struct {
	site
	dataSet
	ana, bo client.Client
	paths   []string
}

func TestRecordTheNewestReleasesData(t *testing.T) {
	if _, err := os.Stat(newestRelease.answers()); err == nil || !*record {
		t.Skip("it runs once for a release, with -record")
	}
	dir := t.TempDir()
	p := startProcess(t, "--data", dir, "--host-token", hostToken)
	r := &recording{site: p.site, ana: p.person("Ana"), bo: p.person("李雷 🎉")}
	r.Tokens = map[string]string{idOf(r.ana): r.ana.Token, idOf(r.bo): r.bo.Token}
	r.roomsOfEveryVariant()
	r.roomsWithSpectators()
	r.runningRoundRobin()
	r.finishedKnockout()
	r.pausedArena()
	r.gamesFromOpenings()
	r.people()
	p.stop()
	p.start()

	r.Answers = r.answersTo(hostToken, r.paths...)
	for token := range r.OwnAnswers {
		r.OwnAnswers[token] = r.answersTo(token, "me", "me/games", "me/rivals")
	}
	p.stop()
	r.ok(os.MkdirAll(filepath.Dir(newestRelease.answers()), 0o755))
	r.pack(newestRelease.sqliteData(), must(os.ReadFile(datadir.DatabasePath(dir))))
	r.pack(newestRelease.postgresData(), asPostgresDump(t, dir))
	r.ok(os.WriteFile(newestRelease.answers(), must(json.MarshalIndent(r.dataSet, "", " ")), 0o644))
}

func (r *recording) answersTo(token string, paths ...string) map[string]any {
	answers := map[string]any{}
	for _, path := range paths {
		answers["/api/v1/"+path] = decode[any](r.ask(token, "GET", path, ""))
	}
	return answers
}

func (r *recording) keepRoom(code string) {
	r.paths = append(r.paths, "rooms/"+code, "rooms/"+code+"/games")
}

func (r *recording) keepTournament(e event) {
	r.paths = append(r.paths, "tournaments/"+e.code)
	for player, who := range e.entrants {
		r.Tokens[player] = who.Token
	}
}

func (r *recording) roomsOfEveryVariant() {
	for _, options := range []protocol.Options{
		{Rated: true, Listed: true}, {Variant: "misere", Rated: true, First: "X"}, {Variant: "vanishing"}, {Variant: "gomoku"},
		{Variant: "custom", Width: 5, Height: 4, K: 3}, {Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 1000}}, {Variant: "ultimate"},
	} {
		if options.Listed { // so that quick match's tables have rows
			must(r.ana.QuickMatch(patient(r), options))
			r.Room = must(r.bo.QuickMatch(patient(r), options)).Room
			must(r.ana.QuickMatch(patient(r), protocol.Options{Variant: "gomoku"}))
		} else {
			r.Room = r.room(options)
		}
		first, second := r.join(r.ana, r.Room), r.join(r.bo, r.Room)
		r.play(first, second, 1, 3, 2, 6)
		if options.Variant != "ultimate" {
			r.do(second, protocol.CommandResign)
		}
		r.keepRoom(r.Room)
	}
	botRoom := r.room(protocol.Options{Opponent: "bot", Level: "hard", Moves: &[]int{4, 0}})
	r.paths = append(r.paths, "games/"+must(r.ana.Play(patient(r), botRoom, firstLegal)).GameID)
	r.keepRoom(botRoom)
}

func (r *recording) roomsWithSpectators() {
	table := r.room(protocol.Options{Rotation: protocol.WinnerStays})
	winner, loser := r.pair(table)
	next := r.join(r.person("Cy"), table)
	r.do(next, protocol.CommandQueue)
	r.play(winner, loser, 0, 3, 1, 4, 2)
	r.wait(next, inGame(2))
	r.play(next, nil, 4)
	r.keepRoom(table)

	crowd := r.room(protocol.Options{Opponent: protocol.OpponentCrowd})
	r.play(r.join(r.person("Di"), crowd), nil, 4)
	r.keepRoom(crowd)
}

func (r *recording) runningRoundRobin() {
	e := r.organise(protocol.TournamentOptions{Name: "Cup", Format: protocol.RoundRobin, NoShowMS: aDayMS}, "Cy", "Di", "Eve", "Fay")
	round := e.begin().Matches
	e.manage("POST", "/matches/1/settle", "")
	opener, other := e.attend(round[1])
	e.play(opener, other, 0, 3, 1, 4, 2)
	e.wait(opener, inGame(2))
	e.play(other, opener, 4)
	r.Tournament = e.code
	r.keepTournament(e)
	r.keepRoom(*round[1].Room)
}

func (r *recording) finishedKnockout() {
	e := r.organise(protocol.TournamentOptions{Name: "Bots", Format: protocol.Knockout, Bronze: true, TieBreak: protocol.Vanishing,
		Openings: protocol.Openings{List: []protocol.Moves{{Names: "b2"}, {Names: "a1 b2"}}},
	})
	for _, level := range []string{"easy", "2", "medium", "hard"} {
		r.succeed(e.organiser.Token, "POST", "tournaments/"+e.code+"/bots", `{"level":"`+level+`"}`)
	}
	e.begin()
	e.until(over)
	r.keepTournament(e)
	r.paths = append(r.paths, "tournaments")
}

func (r *recording) pausedArena() {
	e := r.organise(protocol.TournamentOptions{Name: "Arena", Format: protocol.Arena, DurationMS: aDayMS, Teams: []string{"Red", "Blue"}}, "Gus", "Hal")
	for _, who := range e.entrants {
		r.personal(who)
	}
	e.begin()
	opener, other := e.attend(e.until(func(t protocol.Tournament) bool { return len(t.Matches) > 0 }).Matches[0])
	e.play(opener, other, 0, 3, 1, 4)
	e.manage("POST", "/pause", "")
	e.play(opener, other, 2)
	e.until(func(t protocol.Tournament) bool { return t.Matches[0].Status == protocol.StatusFinished })
	r.Arena = e.code
	r.keepTournament(e)
}

func (r *recording) gamesFromOpenings() {
	code := r.room(protocol.Options{Variant: protocol.Custom, Width: 20, Height: 20, K: 5, Opening: protocol.OpeningBalanced, Opponent: "bot", Level: "3"})
	kim := r.join(r.person("Kim"), code)
	r.do(kim, protocol.CommandResign)
	r.keepRoom(code)
}

func (r *recording) people() {
	r.succeed(r.ana.Token, "PATCH", "me", `{"face":17}`)
	erased, removed, secondDevice := r.person("Ida"), r.person("Jo"), r.person("")
	r.keepRoom(r.ratedWin(erased, removed, protocol.Vanishing).Room)
	r.succeed(erased.Token, "DELETE", "me", "")
	r.succeed(hostToken, "PATCH", "players/"+idOf(removed), `{"removed":true}`)
	equal(r, r.adopt(secondDevice, r.code(r.ana.Token, "me/link").Code).status, 200)
	r.RecoveryCode = r.code(r.ana.Token, "me/recovery").Code
	r.OwnAnswers = map[string]map[string]any{secondDevice.Token: nil}
	r.RemovedToken = removed.Token

	ana := "players/" + idOf(r.ana)
	r.succeed(hostToken, "PATCH", ana, `{"name":"Anna"}`)
	r.succeed(hostToken, "PATCH", "host", `{"chat":false}`)
	r.paths = append(r.paths, ana, ana+"/games", "leaderboard?variant=classic", "leaderboard?variant=misere", "leaderboard?variant=vanishing")
}

func (r *recording) pack(path string, content []byte) {
	file := must(os.Create(path))
	packer := gzip.NewWriter(file)
	must(packer.Write(content))
	r.ok(packer.Close())
	r.ok(file.Close())
}

func asPostgresDump(t *testing.T, dataDir string) (statements []byte) {
	database := pgtest.Database(t)
	must(datadir.Copy(t.Context(), dataDir, database))
	dump := must(exec.Command("pg_dump", "--column-inserts", "--no-owner", "--no-privileges", database).Output())
	for line := range strings.Lines(string(dump)) {
		if !strings.HasPrefix(line, `\`) && !strings.HasPrefix(line, "--") { // those are for psql and for people
			statements = append(statements, line...)
		}
	}
	return statements
}
