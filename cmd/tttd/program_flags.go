package main

import (
	"fmt"
	"os"
	"time"

	"tttd/internal/bots/runner"
)

const maxGames, maxWait = 1_000_000, time.Hour

// programFlags are the time limits for somebody's own bot program, in tttd bot and tttd duel.
type programFlags struct {
	MoveTime  time.Duration `default:"10s" help:"How long a program may take for a move."`
	StartTime time.Duration `default:"30s" help:"How long a program may take to start up."`
}

func (f programFlags) check(games int) error {
	if games < 1 || games > maxGames || min(f.MoveTime, f.StartTime) < time.Millisecond || max(f.MoveTime, f.StartTime) > maxWait {
		return fmt.Errorf("--games must be from 1 to %d, and --move-time and --start-time from 1ms to %v", maxGames, maxWait)
	}
	return nil
}

func (f programFlags) program(command runner.Command, gomocup bool) runner.Program {
	return runner.Program{Command: command, Gomocup: gomocup, MoveTime: f.MoveTime, StartTime: f.StartTime, Stderr: os.Stderr}
}
