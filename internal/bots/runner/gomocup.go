package runner

// The manager's side of the Gomocup protocol, which gomoku engines speak:
// https://plastovicka.github.io/protocl2en.htm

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
	// lateAllowance is how far an engine may overrun its limit. Engines aim at the limit that they
	// are told, so they can be a little late.
	lateAllowance = time.Second
	// networkMargin is taken off the server's time before an engine is told it, so that the move
	// has time to reach the server.
	networkMargin = 100 * time.Millisecond
	// timeToRestart is how long an engine has to answer RESTART. The command is optional, and some
	// engines ignore what they do not know.
	timeToRestart = 2 * time.Second
)

// gomocup is the [dialect] of a Gomocup engine. An engine keeps its own board, so gomocup tracks
// what the engine has been told.
type gomocup struct {
	*process
	log           io.Writer
	width, height int
	// restarts is set if the engine is taken to understand RESTART.
	restarts bool
	// game is the id of the game on the engine's board, or "" while that board is empty, and moves
	// has the moves that the engine knows.
	game  string
	moves []int
}

func checkFiveInARow(variant protocol.Variant, k int) error {
	if variant == protocol.Gomoku || variant == protocol.Custom && k == 5 {
		return nil
	}
	return fmt.Errorf("a Gomocup engine plays five in a row, and the game here is %s", variant)
}

func (g *gomocup) greet(ctx context.Context, game protocol.State) error {
	if err := checkFiveInARow(game.Variant, game.K); err != nil {
		return err
	}
	g.width, g.height = game.Width, game.Height
	return g.expectOK(ctx, g.startCommand())
}

func (g *gomocup) startCommand() string {
	if g.width == g.height {
		return fmt.Sprint("START ", g.width)
	}
	return fmt.Sprintf("RECTSTART %d,%d", g.width, g.height)
}

func (g *gomocup) adviceOnSilence() string {
	if g.width != g.height {
		return " to " + g.startCommand() + ". Many engines play only on a square board"
	}
	return " to " + g.startCommand() + ", which it must answer with OK"
}

// expectOK sends a command, and waits for the engine to answer OK.
func (g *gomocup) expectOK(ctx context.Context, command string) error {
	g.send(commands(command))
	for {
		word, line, err := g.readAnswer(ctx)
		if err != nil || word == "OK" {
			return err
		}
		// Some engines print a greeting first.
		fmt.Fprintln(g.log, line)
	}
}

func (g *gomocup) playsAgain(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, timeToRestart)
	defer cancel()
	return g.expectOK(ctx, "RESTART") == nil
}

func (g *gomocup) canContinue(state protocol.State) bool {
	sameBoard := g.width == state.Width && g.height == state.Height && checkFiveInARow(state.Variant, state.K) == nil
	return sameBoard && (g.game == "" || g.restarts || g.follows(state))
}

// follows reports whether the engine's board is that of the state, but for the last move.
func (g *gomocup) follows(state protocol.State) bool {
	return g.game == state.GameID && state.Ply > 0 && slices.Equal(g.moves, state.Moves[:state.Ply-1])
}

func (*gomocup) farewell() string { return commands("END") }

func (g *gomocup) ask(ctx context.Context, state protocol.State, limit time.Duration) (int, error) {
	if g.game != "" && !g.follows(state) {
		g.send(commands("RESTART"))
		g.game, g.moves = "", nil
	}
	if g.game == "" {
		g.send(gameInfo(state))
	}
	g.send(turnInfo(state, limit) + g.position(state))

	ctx, cancel := context.WithTimeout(ctx, min(limit+lateAllowance, timeToMove(state)))
	defer cancel()
	cell, err := g.readMove(ctx, state)
	g.game, g.moves = state.GameID, append(slices.Clone(state.Moves), cell)
	return cell, err
}

// commands ends each line with CR LF, as the protocol asks.
func commands(lines ...string) string { return strings.Join(lines, "\r\n") + "\r\n" }

// gameInfo returns the INFO commands that come before a game. It leaves out max_memory, as an
// engine that is told of no limit takes all the memory that it can.
func gameInfo(state protocol.State) string {
	var wholeGame int64 // no limit
	if state.Clock != nil {
		wholeGame = max(1, timeLeft(state).Milliseconds())
	}
	const againstPerson, againstProgram = 0, 1
	kind := againstPerson
	if other := state.Seats.Of(state.Turn.Other()); other != nil && (other.Program || other.Bot != "") {
		kind = againstProgram
	}
	return commands(fmt.Sprint("INFO timeout_match ", wholeGame), fmt.Sprint("INFO game_type ", kind), "INFO rule 0")
}

// turnInfo returns the INFO commands that tell the engine its time for this move and for the game.
func turnInfo(state protocol.State, limit time.Duration) string {
	left := int64(math.MaxInt32) // no limit
	if state.Clock != nil {
		left = max(1, (timeLeft(state) - networkMargin).Milliseconds())
	}
	turn := max(1, min(limit, timeToMove(state)-networkMargin).Milliseconds())
	return commands(fmt.Sprint("INFO timeout_turn ", min(turn, left)), fmt.Sprint("INFO time_left ", left))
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

func (g *gomocup) readMove(ctx context.Context, state protocol.State) (int, error) {
	for {
		word, line, err := g.readAnswer(ctx)
		if err != nil {
			return 0, err
		}
		if word == "OK" { // to RESTART
			continue
		}
		if word == "SUGGEST" {
			g.send(commands("PLAY " + strings.TrimSpace(line[len(word):])))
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

// readAnswer returns the engine's next line, and that line's first word in capitals. It logs and
// skips MESSAGE and DEBUG lines, and fails on ERROR and UNKNOWN.
func (g *gomocup) readAnswer(ctx context.Context) (word, line string, err error) {
	for {
		line, err = g.next(ctx)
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
