package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/protocol"
)

type rehearseCommand struct {
	serverFlag
	Entrants int              `default:"16" help:"How many bots enter, from 2 to 128, or to 1000 in an arena."`
	Format   protocol.Format  `default:"knockout" help:"knockout, round_robin, swiss or arena."`
	Variant  protocol.Variant `default:"classic" enum:"${variants}" help:"One of ${variants}."`
	Think    time.Duration    `default:"600ms" help:"About how long a move takes. With 0 it runs flat out."`
	Duration time.Duration    `default:"2m" help:"How long an arena pairs for."`
	Evening  bool             `help:"Play the guests of the evening that the host starts, in place of a tournament of their own."`
}

func (c *rehearseCommand) Validate() error {
	most := protocol.MaxEntrants
	if c.isArena() {
		most = protocol.MaxArenaEntrants
	}
	if c.Entrants < 2 || c.Entrants > most || c.Think < 0 {
		return fmt.Errorf("--entrants must be from 2 to %d, and --think cannot be negative", most)
	}
	return nil
}

func (c *rehearseCommand) isArena() bool {
	return c.Evening || strings.EqualFold(string(c.Format), string(protocol.Arena))
}

func (c *rehearseCommand) options() protocol.TournamentOptions {
	options := protocol.TournamentOptions{
		Name: "Rehearsal", Format: c.Format, Options: protocol.Options{Variant: c.Variant},
		PauseMS: new(5 * c.Think.Milliseconds()), Unrated: true,
	}
	if c.isArena() {
		options.DurationMS = c.Duration.Milliseconds()
	}
	return options
}

func (c *rehearseCommand) Run(ctx context.Context) error {
	if c.Evening {
		return c.attendEvening(ctx)
	}
	round := 0
	finished, err := rehearsal.Rehearsal{
		Server: client.Client{URL: c.url()}, Entrants: c.Entrants, Think: c.Think,
		Options: c.options(),
		OnOpen: func(invite protocol.TournamentInvite) {
			fmt.Printf("The tournament is at %s\nWatch it at %s/wall?tournament=%s\n", invite.URL, strings.TrimSuffix(c.url(), "/"), invite.Tournament)
		},
		OnProgress: func(t protocol.Tournament) {
			if t.Round != round && !c.isArena() {
				round = t.Round
				fmt.Printf("Round %d of %d\n", t.Round, t.Rounds)
			}
		},
	}.Run(ctx)
	switch {
	case ctx.Err() != nil:
		fmt.Println("Stopped.")
	case err != nil:
		return fmt.Errorf("rehearse at %s: %w", c.url(), err)
	case len(finished.Podium) == 0:
		fmt.Println("It ended with no champion.")
	default:
		fmt.Printf("%s is the champion. The games were not rated.\n", finished.Podium[0].Name)
	}
	return nil
}

func (c *rehearseCommand) attendEvening(ctx context.Context) error {
	fmt.Println("Waiting for an evening. Start one on the host's page.")
	err := rehearsal.Rehearsal{
		Server: client.Client{URL: strings.TrimSuffix(c.url(), "/")}, Entrants: c.Entrants, Think: c.Think,
		OnOpen: func(invite protocol.TournamentInvite) {
			fmt.Printf("%d guests are on their way to %s\n", c.Entrants, invite.URL)
		},
		OnProgress: func(protocol.Tournament) {},
	}.AttendEvening(ctx)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("rehearse at %s: %w", c.url(), err)
	}
	fmt.Println("The guests have gone home.")
	return nil
}
