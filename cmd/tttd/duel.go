package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"tttd/engine"
	"tttd/internal/bots/duel"
	"tttd/internal/bots/runner"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

type duelCommand struct {
	Variant  string `default:"classic" help:"One of ${variants}, or custom."`
	Width    int    `help:"Of a custom board."`
	Height   int    `help:"Of a custom board."`
	K        int    `name:"k" help:"How many in a row win on a custom board."`
	Games    int    `default:"100" help:"How many to play. Each opening is played twice, with sides swapped."`
	Openings string `default:"balanced" placeholder:"FILE" help:"A file with one on each line, as h8i9j10 or as -2,-2, -2,-3. Or none. Default: balanced."`
	Seed     uint64 `default:"1" help:"For the built-in bots' dice."`
	programFlags
	JSON bool   `name:"json" help:"Print the result as JSON."`
	A    string `arg:"" help:"A level (1 to 8, easy, medium, hard), a command in quotes, or gomocup: and a command."`
	B    string `arg:"" help:"Its opponent, in the same way."`
}

func (c *duelCommand) Validate() error { return c.check(c.Games) }

func (c *duelCommand) Run(ctx context.Context) error {
	options, err := protocol.Options{Variant: protocol.Variant(c.Variant), Width: c.Width, Height: c.Height, K: c.K}.Normalize()
	if err != nil {
		return err
	}
	start, _ := engine.New(options.Rules()) // Normalize has checked the rules
	contest := duel.Duel{Games: c.Games, Seed: c.Seed, AtOnce: runtime.GOMAXPROCS(0)}
	if contest.Openings, err = c.openings(start); err != nil {
		return err
	}
	for _, side := range []struct {
		typed  string
		player *duel.Player
	}{{c.A, &contest.A}, {c.B, &contest.B}} {
		if level, err := protocol.ParseLevel(side.typed); err == nil && side.typed != "" {
			*side.player = duel.Bot(level)
			continue
		}
		program, err := c.startProgram(ctx, side.typed, start)
		switch {
		case ctx.Err() != nil && err != nil:
			return errors.New("stopped")
		case err != nil && !strings.ContainsAny(side.typed, " :./"):
			return fmt.Errorf("%q is no level from 1 to 8, and %w", side.typed, err)
		case err != nil:
			return fmt.Errorf("%s: %w", side.typed, err)
		}
		defer program.Stop()
		*side.player, contest.AtOnce = duel.FromThinker(program.Thinker(ctx)), 1
	}

	bar := progress("Playing", c.Games)
	contest.OnGame = func() { _ = bar.Add(1) }
	result, stopped := contest.Play(ctx)
	_ = bar.Finish()
	if stopped != nil {
		stopped = fmt.Errorf("stopped after %d games", result.Games())
	}
	return errors.Join(stopped, c.print(result, len(contest.Openings)))
}

// startProgram runs one side's command in a shell. The prefix "gomocup:" marks a gomoku engine.
func (c *duelCommand) startProgram(ctx context.Context, typed string, start engine.Position) (*runner.Player, error) {
	prefix, command, _ := strings.Cut(typed, ":")
	isEngine := strings.EqualFold(strings.TrimSpace(prefix), "gomocup")
	if !isEngine {
		command = typed
	}
	return c.program(runner.InShell(command), isEngine).Start(ctx, runner.StateOf(start, "", 0))
}

// openings returns the positions from which the games start, as --openings asks.
func (c *duelCommand) openings(start engine.Position) (openings []engine.Position, err error) {
	switch protocol.Opening(strings.ToLower(c.Openings)) {
	case protocol.OpeningNone:
		return []engine.Position{start}, nil
	case protocol.OpeningBalanced:
		for _, moves := range search.Openings(start.Rules()) {
			p, _ := engine.New(start.Rules(), moves...) // the built-in openings are legal
			openings = append(openings, p)
		}
		return openings, nil
	}
	file, err := os.Open(c.Openings)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if openings, err = duel.ReadOpenings(file, start.Rules()); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Openings, err)
	}
	return openings, nil
}

func (c *duelCommand) print(r duel.Result, openings int) error {
	if r.Games() == 0 {
		return nil
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	fmt.Printf("%s against %s: %d won, %d drawn, %d lost\nScore %.1f%%, %s. The side to move scored %.1f%%.\n",
		c.A, c.B, r.Wins, r.Draws, r.Losses, 100*r.Score, eloInWords(r), 100*r.MoverScore)
	if r.WinsByFault+r.LossesByFault > 0 {
		fmt.Printf("A program's fault decided %d of the wins, and %d of the losses.\n", r.WinsByFault, r.LossesByFault)
	}
	if r.OpeningsRepeated {
		fmt.Printf("After %d games the openings came round again. If neither player uses chance, the interval is wider than it looks.\n", 2*openings)
	}
	if r.LostGame != "" {
		fmt.Printf("A lost game, up to its last move. To look at it, paste this under \"Clock and more\":\n%s\n", r.LostGame)
	}
	return nil
}

func eloInWords(r duel.Result) string {
	switch {
	case r.EloHigh == nil:
		return fmt.Sprintf("Elo %+.0f or more (95%% sure)", *r.EloLow)
	case r.EloLow == nil:
		return fmt.Sprintf("Elo %+.0f or less (95%% sure)", *r.EloHigh)
	}
	return fmt.Sprintf("Elo %+.0f, from %+.0f to %+.0f (95%% sure)", *r.Elo, *r.EloLow, *r.EloHigh)
}
