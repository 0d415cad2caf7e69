package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tttd/client"
	"tttd/internal/bots/runner"
	"tttd/protocol"
)

type botCommand struct {
	serverFlags
	Name       string `required:"" help:"The bot's name, of up to 24 characters."`
	Room       string `placeholder:"CODE" xor:"place" required:"" help:"Play in this room."`
	Tournament string `placeholder:"CODE" xor:"place" required:"" help:"Enter this tournament, and play until its end."`
	Stay       bool   `help:"After the tournament, stay for any play-off, until Ctrl-C."`
	Games      int    `default:"1" help:"How many games to play in a room."`
	Protocol   string `default:"lines" enum:"lines,gomocup" help:"lines: a state as JSON in, a cell out. gomocup: a gomoku engine."`
	programFlags
	TokenFile string   `placeholder:"FILE" help:"Where the bot's secret is kept. Default: a file for each server and name, in the user's settings."`
	Command   []string `arg:"" help:"The program and its arguments, after --."`
}

func (c *botCommand) Validate() error { return c.check(c.Games) }

func (c *botCommand) Run(ctx context.Context) error {
	me, err := c.player()
	if err != nil {
		return err
	}
	done, free := runner.LockToken(c.TokenFile, c.Room+c.Tournament)
	if !free {
		return fmt.Errorf("%s is already playing there from this computer; stop that one, or choose another --name", me.Name)
	}
	defer done()
	r := &runner.Runner{Client: me, Program: c.program(runner.Directly(c.Command), c.Protocol == "gomocup"), Stdout: os.Stdout}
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

// player returns a client for the bot. Its token is kept in a file, so that the bot is the same
// player at each run.
func (c *botCommand) player() (me client.Client, err error) {
	server, err := c.server()
	if err != nil {
		return me, err
	}
	me = client.Client{URL: server.URL, Program: true}
	me.Name, err = protocol.CleanName(c.Name)
	if err == nil && c.TokenFile == "" {
		c.TokenFile, err = runner.DefaultTokenFile(me.URL, me.Name)
	}
	if err == nil {
		me.Token, err = runner.LoadOrCreateToken(c.TokenFile)
	}
	return me, err
}
