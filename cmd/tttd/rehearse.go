package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/protocol"
)

type rehearseCommand struct {
	serverFlags
	Entrants  int              `default:"16" help:"How many made-up guests enter, from 2 to 128, or to 1000 in an arena."`
	Format    protocol.Format  `default:"knockout" help:"knockout, round_robin, swiss or arena."`
	Variant   protocol.Variant `default:"classic" enum:"${variants}" help:"One of ${variants}."`
	Think     time.Duration    `default:"600ms" help:"About how long a move takes. With 0 it runs flat out."`
	Duration  time.Duration    `default:"2m" help:"How long an arena pairs for."`
	Evening   bool             `help:"Play the guests of the evening that the host starts, in place of a tournament of their own. That evening is then a rehearsal, and is deleted when it ends."`
	HostToken string           `placeholder:"TOKEN" help:"The host's token, which --evening needs beside --url to make the evening a rehearsal."`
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
	server, err := c.server()
	if err != nil {
		return err
	}
	guests := rehearsal.Rehearsal{Server: client.Client{URL: server.URL, Token: protocol.NewToken()}, Entrants: c.Entrants, Think: c.Think}
	if c.Evening {
		err = attendEvening(ctx, guests, cmp.Or(server.HostToken, c.HostToken))
	} else {
		err = c.playTournament(ctx, guests)
	}
	if errors.Is(err, context.Canceled) {
		fmt.Println("Stopped.")
	} else if err != nil {
		return fmt.Errorf("rehearse at %s: %w", server.URL, err)
	}
	return nil
}

// playTournament has the guests play a tournament of their own, and deletes it however that ends.
func (c *rehearseCommand) playTournament(ctx context.Context, guests rehearsal.Rehearsal) error {
	code, round := "", 0
	guests.Options = c.options()
	guests.OnOpen = func(invite protocol.TournamentInvite) {
		code = invite.Tournament
		fmt.Printf("The tournament is at %s\nWatch it at %swall?tournament=%s\n", invite.URL, guests.Server.URL, code)
	}
	guests.OnProgress = func(t protocol.Tournament) {
		if t.Round != round && !c.isArena() {
			round = t.Round
			fmt.Printf("Round %d of %d\n", t.Round, t.Rounds)
		}
	}
	finished, err := guests.Run(ctx)
	if err == nil {
		c.showResult(ctx, finished)
	}
	if code == "" {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	deleting := guests.Server.Do(ctx, http.MethodDelete, "/api/v1/tournaments/"+code, nil, nil)
	if deleting != nil {
		// Any failure of the rehearsal is only quoted, so that Ctrl-C does not hide this one.
		return fmt.Errorf("tournament %s is still there, so delete it on its page: %s", code, errors.Join(err, deleting).Error())
	}
	fmt.Println("The tournament has been deleted, with its guests and their games.")
	return err
}

// showResult prints the champion, and gives the wall time to show the podium.
func (c *rehearseCommand) showResult(ctx context.Context, finished protocol.Tournament) {
	if len(finished.Podium) == 0 {
		fmt.Println("It ended with no champion.")
		return
	}
	fmt.Printf("%s is the champion. The games were not rated.\n", finished.Podium[0].Name)
	select {
	case <-time.After(25 * c.Think):
	case <-ctx.Done():
	}
}

// attendEvening sends the guests to the next evening, which the host's token turns into a
// rehearsal.
func attendEvening(ctx context.Context, guests rehearsal.Rehearsal, hostToken string) error {
	fmt.Println("Waiting for an evening. Start one on the host's page.")
	code, err := guests.AwaitEvening(ctx)
	if err != nil {
		return err
	}
	if hostToken == "" {
		fmt.Println("With no --host-token, the evening and its guests stay until the host deletes its arena and its play-off.")
	} else {
		host := client.Client{URL: guests.Server.URL, Token: hostToken}
		if err := host.Do(ctx, http.MethodPost, "/api/screens/evenings/"+code+"/rehearsal", nil, nil); err != nil {
			return err
		}
		fmt.Println("The evening is now a rehearsal, and is deleted when it ends.")
	}
	fmt.Printf("%d guests are on their way to %st/%s\n", guests.Entrants, guests.Server.URL, code)
	if err := guests.Attend(ctx, code); err != nil {
		return err
	}
	fmt.Println("The guests have gone home.")
	return nil
}
