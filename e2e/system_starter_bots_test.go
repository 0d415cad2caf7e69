//go:build system && unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"tttd/engine"
	"tttd/internal/bots/runner"
	"tttd/internal/testkit/harness"
)

func TestSystemTheStartersPlayAsTheEngineDoes(t *testing.T) {
	t.Parallel()
	var moves bytes.Buffer
	var want []string
	random, endings := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for game := range 80 {
		for p := harness.Must(engine.New(engine.Rules{Variant: []engine.Variant{engine.Classic, engine.Ultimate}[game%2]})); p.Turn() != engine.None; {
			cell := p.Legal()[random.IntN(len(p.Legal()))]
			json.NewEncoder(&moves).Encode([]any{runner.StateOf(p, "", 1), cell})
			p = harness.Must(p.Play(p.Turn(), cell))
			end, over := p.Outcome()
			want = append(want, fmt.Sprint(p.Board(), " ", p.SmallBoards(), " ", strings.Trim(p.Turn().String(), "."), " ", p.Legal(), " ", strings.Trim(end.Winner.String(), ".")))
			endings[fmt.Sprint(game%2, over, end.Winner)] = true
		}
	}
	harness.Equal(t, len(endings), 8)

	script := strings.Replace(string(harness.Must(os.ReadFile("../examples/starters/bot.mjs"))), "choose(JSON.parse(line))", "answerOf(play(...JSON.parse(line)))", 1)
	for _, cmd := range []*exec.Cmd{
		exec.Command(harness.FindProgram(t, "python3"), "-B", "-c", `import sys, json; sys.path.append("../examples/starters"); import bot
for line in sys.stdin: print(json.dumps(bot.play(*json.loads(line))))`),
		exec.Command(harness.FindProgram(t, "node"), "--input-type=module", "-e", "const answerOf = JSON.stringify;"+script),
	} {
		cmd.Stdin = bytes.NewReader(moves.Bytes())
		answers := json.NewDecoder(bytes.NewReader(harness.Must(cmd.Output())))
		for _, wanted := range want {
			var got struct {
				Board, Turn, Winner string
				Small               string `json:"small_boards"`
				Legal               []int
			}
			answers.Decode(&got)
			if text := fmt.Sprint(got.Board, " ", got.Small, " ", got.Turn, " ", got.Legal, " ", got.Winner); text != wanted {
				t.Fatalf("%s: got %s, want %s", cmd.Path, text, wanted)
			}
		}
	}
}

func TestSystemADuelMeasuresAStarter(t *testing.T) {
	t.Parallel()
	starter := harness.FindProgram(t, "python3") + " ../examples/starters/bot.py"
	var result struct {
		Wins, Draws, Losses int
		High                float64 `json:"elo_high"`
		LostGame            string  `json:"lost_game"`
	}
	if err := json.Unmarshal([]byte(harness.RunSucceeds(t, nil, "duel", "--variant", "Ultimate", "--games", "10", "--json", starter, "4")), &result); err != nil {
		t.Fatal(err)
	}
	harness.Equal(t, [3]bool{result.Wins+result.Draws+result.Losses == 10, result.High != 0, result.LostGame != ""}, [3]bool{true, true, true})
	harness.Contains(t, harness.RunSucceeds(t, nil, "duel", "--variant", "gomoku", "--games", "2", "Medium", "gomocup:"+engineStyle+"=plain "+harness.Must(os.Executable())), "2 won, 0 drawn, 0 lost")
	harness.Contains(t, harness.RunFails(t, nil, "duel", "9", "hard"), `"9" is no level from 1 to 8`)
}
