package runner

// A manager for the Gomocup protocol: https://plastovicka.github.io/protocl2en.htm

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"tttd/protocol"
)

const (
	// The protocol does not count an engine's start against its first turn.
	timeToStart = 20 * time.Second
	// An engine aims at the limit that it is told, so it may be a little late.
	lateness = time.Second
	// On a clock it is told of this much less than it has, for the way to the server.
	networkMS = 100
)

// gomocup plays one game with one run of an engine, as RESTART is optional.
type gomocup struct {
	log io.Writer
	// game is "" until the engine has been sent START. It knows moves.
	game  string
	moves []int
}

func (*gomocup) check(o protocol.Options) error {
	if o.Variant == protocol.Gomoku || o.Variant == protocol.Custom && o.K == 5 {
		return nil
	}
	return fmt.Errorf("a Gomocup engine plays five in a row, and the game here is %s", o.Variant)
}

func (g *gomocup) canContinue(state protocol.State) bool {
	return g.game == "" || g.game == state.GameID && state.Ply > 0 && slices.Equal(g.moves, state.Moves[:state.Ply-1])
}

func (*gomocup) farewell() string { return "END\r\n" }

func (g *gomocup) ask(ctx context.Context, p *program, state protocol.State, limit time.Duration) (int, error) {
	if err := g.check(protocol.Options{Variant: state.Variant, K: state.K}); err != nil {
		return 0, err
	}
	asked := time.Now()
	if g.game == "" {
		if err := g.begin(ctx, p, state, limit); err != nil {
			return 0, err
		}
	}
	left := int64(math.MaxInt32)
	if state.Clock != nil {
		left = timeLeft(state) - time.Since(asked).Milliseconds() - networkMS
	}
	p.send(commands(fmt.Sprint("INFO time_left ", left)) + g.position(state))

	ctx, cancel := context.WithTimeout(ctx, limit+lateness)
	defer cancel()
	cell, err := g.readMove(ctx, p, state)
	g.moves = append(slices.Clone(state.Moves), cell)
	return cell, err
}

func commands(lines ...string) string { return strings.Join(lines, "\r\n") + "\r\n" }

func (g *gomocup) begin(ctx context.Context, p *program, state protocol.State, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeToStart)
	defer cancel()
	if state.Width == state.Height {
		p.send(commands(fmt.Sprint("START ", state.Width)))
	} else {
		p.send(commands(fmt.Sprintf("RECTSTART %d,%d", state.Width, state.Height)))
	}
	for {
		word, line, err := g.readAnswer(ctx, p)
		if err != nil {
			return err
		}
		if word == "OK" {
			break
		}
		fmt.Fprintln(g.log, line) // some greet first
	}
	var wholeGame int64
	if state.Clock != nil {
		wholeGame = timeLeft(state)
	}
	g.game = state.GameID
	p.send(commands(fmt.Sprint("INFO timeout_turn ", limit.Milliseconds()), fmt.Sprint("INFO timeout_match ", wholeGame),
		"INFO max_memory 0", "INFO game_type 1", "INFO rule 0"))
	return nil
}

// position returns the command that brings the engine up to date, and asks for its move.
func (g *gomocup) position(state protocol.State) string {
	at := func(cell int) string { return fmt.Sprintf("%d,%d", cell%state.Width, cell/state.Width) }
	if state.Ply == 0 {
		return commands("BEGIN")
	}
	if len(g.moves) == state.Ply-1 {
		return commands("TURN " + at(state.Moves[state.Ply-1]))
	}
	board := []string{"BOARD"}
	for ply, cell := range state.Moves {
		const own = 1
		board = append(board, fmt.Sprintf("%s,%d", at(cell), own+(state.Ply-ply)%2))
	}
	return commands(append(board, "DONE")...)
}

func (g *gomocup) readMove(ctx context.Context, p *program, state protocol.State) (int, error) {
	for {
		word, line, err := g.readAnswer(ctx, p)
		if err != nil {
			return 0, err
		}
		if word == "SUGGEST" {
			p.send(commands("PLAY " + strings.TrimSpace(line[len(word):])))
			continue
		}
		var x, y int
		if _, err := fmt.Sscanf(strings.Join(strings.Fields(line), ""), "%d,%d\n", &x, &y); err != nil {
			return 0, fmt.Errorf("it answered %.80q, which is not a move such as 7,7", line)
		}
		if x < 0 || x >= state.Width || y < 0 || y >= state.Height {
			return 0, fmt.Errorf("it answered %d,%d, which is off the board", x, y)
		}
		return y*state.Width + x, nil
	}
}

// readAnswer passes on the engine's messages, and returns its next other line with that line's first word in capitals.
func (g *gomocup) readAnswer(ctx context.Context, p *program) (word, line string, err error) {
	for {
		line, err = p.next(ctx)
		if err != nil {
			return "", "", err
		}
		switch word = strings.ToUpper(strings.Fields(line)[0]); word {
		case "MESSAGE", "DEBUG":
			fmt.Fprintln(g.log, line)
		case "ERROR", "UNKNOWN":
			return "", "", fmt.Errorf("it answered %.200q", line)
		default:
			return word, line, nil
		}
	}
}
