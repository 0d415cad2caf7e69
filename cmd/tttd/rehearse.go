package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tttd/client"
	"tttd/internal/rehearsal"
	"tttd/protocol"
)

type rehearseCommand struct {
	serverFlag
	Entrants int              `default:"16" help:"How many bots enter, from 2 to 128."`
	Format   protocol.Format  `default:"knockout" help:"knockout, round_robin or swiss."`
	Variant  protocol.Variant `default:"classic" enum:"${variants}" help:"One of ${variants}."`
	Think    time.Duration    `default:"600ms" help:"About how long a move takes. With 0 it runs flat out."`
}

func (c *rehearseCommand) Validate() error {
	if c.Entrants < 2 || c.Entrants > protocol.MaxEntrants || c.Think < 0 {
		return fmt.Errorf("--entrants must be from 2 to %d, and --think cannot be negative", protocol.MaxEntrants)
	}
	return nil
}

func (c *rehearseCommand) Run(ctx context.Context) error {
	round := 0
	finished, err := rehearsal.Rehearsal{
		Server: client.Client{URL: c.url()}, Entrants: c.Entrants, Think: c.Think,
		Options: protocol.TournamentOptions{
			Name: "Rehearsal", Format: c.Format, Options: protocol.Options{Variant: c.Variant},
			PauseMS: new(5 * c.Think.Milliseconds()), Unrated: true,
		},
		OnOpen: func(invite protocol.TournamentInvite) {
			fmt.Printf("The tournament is at %s\nWatch it at %s/wall\n", invite.URL, strings.TrimSuffix(c.url(), "/"))
		},
		OnProgress: func(t protocol.Tournament) {
			if t.Round != round {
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
	default:
		fmt.Printf("%s is the champion. The games were not rated.\n", finished.Standings[0].Name)
	}
	return nil
}
