package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func (sim *simulation) checkThatNobodyHasTwoMatches() {
	plays := map[string]int{}
	for _, m := range sim.latestTournament().Matches {
		for _, id := range m.Players {
			if m.Status == protocol.StatusFinished {
				continue
			}
			if other, busy := plays[id]; busy {
				sim.Fatalf("%s has two seats in play, in matches %d and %d", id, other, m.Match)
			}
			plays[id] = m.Match
		}
	}
}

// checkThatTheSeekerWasFree is for the quick match that somebody has just been given.
func (sim *simulation) checkThatTheSeekerWasFree(room string, asker *phone) {
	seated := sim.Get("/api/v1/rooms/" + room).Body
	for _, p := range sim.phones {
		if p.guest == asker.guest || p.conn == nil || p.room == room || !strings.Contains(seated, p.id) {
			continue
		}
		other := p.conn.State()
		movedThere := len(p.conn.Welcome().Marks) > 0 && p.movedIn == other.GameID
		if other.Status == protocol.StatusPlaying && movedThere && p.movedAt.After(p.askedAt) && time.Since(p.movedAt) < time.Minute {
			sim.Errorf("%s has two seats in play: paired in %s while playing in %s", p.name, room, p.room)
		}
	}
}

func (sim *simulation) checkThatNoAckedMoveIsMissing() {
	harness.NotEqual(sim, len(sim.acked), 0)
	stored := map[string][]int{}
	for _, move := range sim.acked {
		if stored[move.game] == nil {
			stored[move.game] = harness.Decode[protocol.Game](sim.Get("/api/v1/games/" + move.game)).Moves
		}
		if moves := stored[move.game]; len(moves) <= move.ply || moves[move.ply] != move.cell {
			sim.Fatalf("the acked move %+v is missing from %v", move, moves)
		}
	}
}

// checkResults checks a finished tournament's standings against its exported games, and its podium
// against its standings.
func (sim *simulation) checkResults(code string) {
	path := "/api/v1/tournaments/" + code
	t := harness.Decode[protocol.Tournament](sim.Get(path))
	gamesWon, gamesOfMatch := map[string]int{}, map[int]int{}
	for line := range strings.Lines(sim.Get(path + "/games.ndjson").Body) {
		if game := harness.Decode[protocol.MatchGame](harness.Response{Body: line}); game.Counted {
			gamesOfMatch[game.Match]++
			if winner := game.Result.Winner; winner != "" {
				gamesWon[game.Players.Of(winner).Player]++
			}
		}
	}
	for _, m := range t.Matches {
		if m.Games != gamesOfMatch[m.Match] {
			sim.Errorf("%s: %d games are exported for %s, whose room has %s", t.Format, gamesOfMatch[m.Match], protocol.Encode(m),
				sim.Get("/api/v1/rooms/"+*m.Room+"/games").Body)
		}
	}
	table := harness.ParseCSV(sim.Get(path + "/standings.csv").Body)
	for i, row := range t.Standings {
		if row.GamesWon != gamesWon[row.Player] {
			sim.Errorf("%s: %d won games are exported for %s", t.Format, gamesWon[row.Player], protocol.Encode(row))
		}
		harness.Equal(sim, table[i]["rank"]+" "+table[i]["name"]+" "+table[i]["points"], fmt.Sprint(row.Rank, " ", row.Name, " ", row.Points))
	}
	for place, winner := range t.Podium {
		if row := t.Standings[place]; winner.Player != row.Player || row.Unplaced {
			sim.Errorf("%s: place %d of the podium is %s's, and of the table %s", t.Format, place+1, winner.Name, protocol.Encode(row))
		}
	}
	harness.Equal(sim, t.Champion != nil, len(t.Podium) > 0)
	checkTeamPoints(sim.Server, t)
}

// publicAnswers has what a stranger who knows every player's and game's id is told, by path.
func (sim *simulation) publicAnswers() map[string]string {
	paths := []string{"rooms?limit=100", "lobby", "leaderboard?limit=100", "leaderboard.csv?variant=misere", "tournaments?status=finished"}
	for _, who := range sim.players {
		paths = append(paths, "players/"+who.id, "players/"+who.id+"/games")
	}
	for _, move := range sim.acked {
		paths = append(paths, "games/"+move.game)
	}
	answers := sim.answersTo(paths)
	answers["wall/ws"] = string(sim.Dial("/api/v1/wall/ws").Read())
	return answers
}

func (sim *simulation) answersTo(paths []string) map[string]string {
	slices.Sort(paths)
	answers := map[string]string{}
	for _, path := range slices.Compact(paths) {
		answers[path] = sim.Get("/api/v1/" + path).Body
	}
	return answers
}

// answersByCode has what is told to somebody who knows every code.
func (sim *simulation) answersByCode() map[string]string {
	var paths []string
	for _, code := range sim.rooms {
		paths = append(paths, "rooms/"+code, "rooms/"+code+"/games")
	}
	for _, code := range sim.tournaments {
		paths = append(paths, "tournaments/"+code, "tournaments/"+code+"/standings.csv", "tournaments/"+code+"/games.csv")
	}
	return sim.answersTo(paths)
}

func (sim *simulation) checkThatNoOldNameShows(answers map[string]string) {
	names := regexp.MustCompile(simulatedName)
	for path, body := range answers {
		for _, name := range names.FindAllString(body, -1) {
			if !slices.ContainsFunc(sim.players, func(who *guest) bool { return who.name == name }) {
				sim.Fatalf("%s has the old name %s: %s", path, name, body)
			}
		}
	}
}

func (sim *simulation) checkThatNoUnlistedCodeShows(answers map[string]string) {
	for _, code := range sim.tournaments {
		for _, m := range harness.Decode[protocol.Tournament](sim.Get("/api/v1/tournaments/" + code)).Matches {
			if m.Room != nil {
				sim.unlisted[*m.Room] = sim.unlisted[code]
			}
		}
	}
	for path, body := range answers {
		for code, unlisted := range sim.unlisted {
			if unlisted && strings.Contains(body, code) {
				sim.Fatalf("%s has the unlisted code %s: %s", path, code, body)
			}
		}
	}
}
