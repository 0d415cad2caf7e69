package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"tttd/client"
	"tttd/internal/runner"
	"tttd/protocol"
)

const mostGames, longestMove = 1_000_000, time.Hour

type botCommand struct {
	serverFlag
	Name       string        `required:"" help:"The bot's name, of up to 24 characters."`
	Room       string        `placeholder:"CODE" xor:"place" required:"" help:"Play in this room."`
	Tournament string        `placeholder:"CODE" xor:"place" required:"" help:"Enter this tournament, and play until its end."`
	Stay       bool          `help:"After the tournament, stay for any play-off, until Ctrl-C."`
	Games      int           `default:"1" help:"How many games to play in a room."`
	Protocol   string        `default:"lines" enum:"lines,gomocup" help:"lines: a state as JSON in, a cell out. gomocup: a gomoku engine."`
	MoveTime   time.Duration `default:"10s" help:"How long the program may take for a move."`
	TokenFile  string        `placeholder:"FILE" help:"Where the bot's secret is kept. Default: a file for each server and name, in the user's settings."`
	Command    []string      `arg:"" help:"The program and its arguments, after --."`
}

func (c *botCommand) Validate() error {
	if c.Games < 1 || c.Games > mostGames || c.MoveTime < time.Millisecond || c.MoveTime > longestMove {
		return fmt.Errorf("--games must be from 1 to %d, and --move-time from 1ms to %v", mostGames, longestMove)
	}
	return nil
}

func (c *botCommand) Run(ctx context.Context) error {
	me, err := c.player()
	if err != nil {
		return err
	}
	shared, done := runner.UseToken(c.TokenFile)
	defer done()
	if shared {
		fmt.Fprintf(os.Stderr, "tttd: warning: %s is already playing from this computer, and the two of you are one player. "+
			"If that is somebody else's bot, stop and choose another --name.\n", me.Name)
	}
	r := &runner.Runner{Client: me, Command: c.Command, Gomocup: c.Protocol == "gomocup", MoveTime: c.MoveTime, Stdout: os.Stdout, Stderr: os.Stderr}
	if c.Room != "" {
		err = r.PlayRoom(ctx, c.Room, c.Games)
	} else {
		err = r.PlayTournament(ctx, c.Tournament)
	}
	if err == nil && c.Stay {
		return r.StayForPlayOffs(ctx)
	}
	if ctx.Err() != nil {
		return errors.New("stopped; the same command carries on as the same player")
	}
	return err
}

func (c *botCommand) player() (me client.Client, err error) {
	me = client.Client{URL: c.url(), Program: true}
	me.Name, err = protocol.CleanName(c.Name)
	if err == nil && c.TokenFile == "" {
		c.TokenFile, err = runner.UsualTokenFile(me.URL, me.Name)
	}
	if err == nil {
		me.Token, err = runner.KeepToken(c.TokenFile)
	}
	return me, err
}
