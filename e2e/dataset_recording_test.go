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
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// The stored tournaments are stopped with this long still to run.
const aDayMS = 86_400_000

// A recording gathers a data set. No answer in it may show what expires.
type recording struct {
	harness.Server
	dataSet
	ana, bo client.Client
	paths   []string
}

func TestRecordTheNewestReleasesData(t *testing.T) {
	if _, err := os.Stat(newestRelease.answers()); err == nil || !*record {
		t.Skip("it runs once for a release, with -record")
	}
	dir := t.TempDir()
	p := harness.StartProcess(t, "--data", dir, "--host-token", harness.HostToken)
	r := &recording{Server: p.Server, ana: p.NewClient("Ana"), bo: p.NewClient("李雷 🎉")}
	r.Tokens = map[string]string{harness.PlayerID(r.ana): r.ana.Token, harness.PlayerID(r.bo): r.bo.Token}
	r.roomsOfEveryVariant()
	r.roomsWithSpectators()
	r.runningRoundRobin()
	r.finishedKnockout()
	r.pausedArena()
	r.gamesFromOpenings()
	r.seasonsOfEvenings()
	r.progress()
	r.people()
	p.Stop()
	p.Start()

	r.Answers = r.answersTo(harness.HostToken, r.paths...)
	for token := range r.OwnAnswers {
		r.OwnAnswers[token] = r.answersTo(token, "me", "me/games", "me/rivals")
	}
	p.Stop()
	r.OK(os.MkdirAll(filepath.Dir(newestRelease.answers()), 0o755))
	r.pack(newestRelease.sqliteData(), harness.Must(os.ReadFile(datadir.DatabasePath(dir))))
	r.pack(newestRelease.postgresData(), asPostgresDump(t, dir))
	r.OK(os.WriteFile(newestRelease.answers(), harness.Must(json.MarshalIndent(r.dataSet, "", " ")), 0o644))
}

func (r *recording) answersTo(token string, paths ...string) map[string]any {
	answers := map[string]any{}
	for _, path := range paths {
		answers["/api/v1/"+path] = harness.Decode[any](r.API(token, "GET", path, ""))
	}
	return answers
}

func (r *recording) keepRoom(code string) {
	r.paths = append(r.paths, "rooms/"+code, "rooms/"+code+"/games")
}

func (r *recording) keepTournament(tour harness.Tournament) {
	r.paths = append(r.paths, "tournaments/"+tour.Code)
	for player, who := range tour.Entrants {
		r.Tokens[player] = who.Token
	}
}

func (r *recording) roomsOfEveryVariant() {
	for _, options := range []protocol.Options{
		{Rated: true, Listed: true}, {Variant: "misere", Rated: true, First: "X"}, {Variant: "vanishing"}, {Variant: "gomoku"},
		{Variant: "custom", Width: 5, Height: 4, K: 3}, {Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 1000}}, {Variant: "ultimate"},
	} {
		if options.Listed { // so that quick match's tables have rows
			harness.Must(r.ana.QuickMatch(harness.Context(r), options))
			r.Room = harness.Must(r.bo.QuickMatch(harness.Context(r), options)).Room
			harness.Must(r.ana.QuickMatch(harness.Context(r), protocol.Options{Variant: "gomoku"}))
		} else {
			r.Room = r.CreateRoom(options)
		}
		first, second := r.Join(r.ana, r.Room), r.Join(r.bo, r.Room)
		r.Play(first, second, 1, 3, 2, 6)
		if options.Variant != "ultimate" {
			r.Do(second, protocol.CommandResign)
		}
		r.keepRoom(r.Room)
	}
	botRoom := r.CreateRoom(protocol.Options{Opponent: "bot", Level: "hard", Moves: &[]int{4, 0}})
	r.paths = append(r.paths, "games/"+harness.Must(r.ana.Play(harness.Context(r), botRoom, harness.FirstLegal)).GameID)
	r.keepRoom(botRoom)
}

func (r *recording) roomsWithSpectators() {
	table := r.CreateRoom(protocol.Options{Rotation: protocol.WinnerStays})
	winner, loser := r.JoinPair(table)
	next := r.Join(r.NewClient("Cy"), table)
	r.Do(next, protocol.CommandQueue)
	r.Play(winner, loser, 0, 3, 1, 4, 2)
	r.Wait(next, harness.InGame(2))
	r.Play(next, nil, 4)
	r.keepRoom(table)

	crowd := r.CreateRoom(protocol.Options{Opponent: protocol.OpponentCrowd})
	r.Play(r.Join(r.NewClient("Di"), crowd), nil, 4)
	r.keepRoom(crowd)
}

func (r *recording) runningRoundRobin() {
	tour := r.CreateTournament(protocol.TournamentOptions{Name: "Cup", Format: protocol.RoundRobin, NoShowMS: aDayMS}, "Cy", "Di", "Eve", "Fay")
	round := tour.Begin().Matches
	tour.Manage("POST", "/matches/1/settle", "")
	opener, other := tour.JoinMatch(round[1])
	tour.Play(opener, other, 0, 3, 1, 4, 2)
	tour.Wait(opener, harness.InGame(2))
	tour.Play(other, opener, 4)
	r.Tournament = tour.Code
	r.keepTournament(tour)
	r.keepRoom(*round[1].Room)
}

func (r *recording) finishedKnockout() {
	tour := r.CreateTournament(protocol.TournamentOptions{Name: "Bots", Format: protocol.Knockout, Bronze: true, TieBreak: protocol.Vanishing,
		Openings: protocol.Openings{List: []protocol.Moves{{Names: "b2"}, {Names: "a1 b2"}}},
	})
	for _, level := range []string{"easy", "2", "medium", "hard"} {
		r.MustAPI(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/bots", `{"level":"`+level+`"}`)
	}
	tour.Begin()
	tour.Until(harness.TournamentOver)
	r.keepTournament(tour)
	r.paths = append(r.paths, "tournaments")
}

func (r *recording) pausedArena() {
	tour := r.CreateTournament(protocol.TournamentOptions{Name: "Arena", Format: protocol.Arena, DurationMS: aDayMS, Teams: []string{"Red", "Blue"}}, "Gus", "Hal")
	for _, who := range tour.Entrants {
		r.DialPersonal(who)
	}
	tour.Begin()
	opener, other := tour.JoinMatch(tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) > 0 }).Matches[0])
	tour.Play(opener, other, 0, 3, 1, 4)
	tour.Manage("POST", "/pause", "")
	tour.Play(opener, other, 2)
	tour.Until(func(t protocol.Tournament) bool { return t.Matches[0].Status == protocol.StatusFinished })
	r.Arena = tour.Code
	r.keepTournament(tour)
}

func (r *recording) gamesFromOpenings() {
	code := r.CreateRoom(protocol.Options{Variant: protocol.Custom, Width: 20, Height: 20, K: 5, Opening: protocol.OpeningBalanced, Opponent: "bot", Level: "3"})
	kim := r.Join(r.NewClient("Kim"), code)
	r.Do(kim, protocol.CommandResign)
	r.keepRoom(code)
}

// seasonsOfEvenings leaves a season that has ended with an evening of two games, teams and picks,
// and a second season whose only evening does not count.
func (r *recording) seasonsOfEvenings() {
	guests := []client.Client{r.NewClient("Lu"), r.NewClient("Max"), r.NewClient("Noor"), r.NewClient("Oli")}
	p := eveningOf(r.Server, `{"name":"Club","variants":["vanishing","misere"],"teams":["Purple","Blue"],"unrated":true}`, guests...)
	p.playRound()
	p.beginPlayOff("Lu", "Max")
	p.pick("Noor", 1, 0)
	p.pick("Oli", 1, 1)
	p.winAll(p.playOff(), "Lu")
	p.goTo(protocol.StepOver)
	r.keepTournament(p.Tournament)
	r.MustAPI(harness.HostToken, "POST", "season", `{"name":"Spring"}`)
	second := eveningOf(r.Server, `{"off_season":true}`, guests[:2]...)
	second.settleEvening()
	r.paths = append(r.paths, "evenings/"+p.Code, "evenings/"+second.Code, "tournaments/"+p.now().PlayOff, "season", "season?season=1", "players?name=Noor")
}

func (r *recording) progress() {
	achieve(r.Server, r.ana, "beaten.gomoku.1", "learnt.gomoku")
	miss(r.Server, r.ana, dateIn(0))
	solve(r.Server, r.ana, dateIn(0), dateIn(0))
	r.Progress = harness.Decode[map[string]any](onOwnRoute(r.Server, r.ana.Token, "GET", "progress", ""))
	delete(r.Progress, "puzzles")
}

func (r *recording) people() {
	r.MustAPI(r.ana.Token, "PATCH", "me", `{"face":17}`)
	erased, removed, secondDevice := r.NewClient("Ida"), r.NewClient("Jo"), r.NewClient("")
	r.keepRoom(r.PlayRatedWin(erased, removed, protocol.Vanishing).Room)
	r.MustAPI(erased.Token, "DELETE", "me", "")
	r.MustAPI(harness.HostToken, "PATCH", "players/"+harness.PlayerID(removed), `{"removed":true}`)
	harness.Equal(r, adoptCode(r.Server, secondDevice, newDeviceCode(r.Server, r.ana.Token, "me/link").Code).Status, 200)
	r.RecoveryCode = newDeviceCode(r.Server, r.ana.Token, "me/recovery").Code
	r.OwnAnswers = map[string]map[string]any{secondDevice.Token: nil}
	r.RemovedToken = removed.Token

	ana := "players/" + harness.PlayerID(r.ana)
	r.MustAPI(harness.HostToken, "PATCH", ana, `{"name":"Anna"}`)
	r.MustAPI(harness.HostToken, "PATCH", "host", `{"chat":false}`)
	r.paths = append(r.paths, ana, ana+"/games", "leaderboard?variant=classic", "leaderboard?variant=misere", "leaderboard?variant=vanishing")
}

func (r *recording) pack(path string, content []byte) {
	file := harness.Must(os.Create(path))
	packer := gzip.NewWriter(file)
	harness.Must(packer.Write(content))
	r.OK(packer.Close())
	r.OK(file.Close())
}

func asPostgresDump(t *testing.T, dataDir string) (statements []byte) {
	database := pgtest.Database(t)
	harness.Must(datadir.Copy(t.Context(), dataDir, database))
	dump := harness.Must(exec.Command("pg_dump", "--column-inserts", "--no-owner", "--no-privileges", database).Output())
	for line := range strings.Lines(string(dump)) {
		// Backslash commands are for psql, and comments for people.
		if !strings.HasPrefix(line, `\`) && !strings.HasPrefix(line, "--") {
			statements = append(statements, line...)
		}
	}
	return statements
}
