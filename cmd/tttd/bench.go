package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"tttd/internal/bots/load"
	"tttd/protocol"
)

const maxBenchConnections = 100_000

type benchCommand struct {
	serverFlags
	Rooms      int           `default:"50" help:"Rooms, each with two players."`
	Spectators int           `default:"0" help:"Spectators in each room."`
	Rate       int           `default:"500" help:"Moves a second in all. With 0, as many as the server takes."`
	Duration   time.Duration `default:"10s" help:"How long to play."`
	JSON       bool          `name:"json" help:"Print the result as JSON."`
}

func (c *benchCommand) Validate() error {
	if c.Rooms < 1 || c.Spectators < 0 || c.Rate < 0 || c.Duration <= 0 {
		return errors.New("--rooms and --duration must be above 0, and --spectators and --rate cannot be negative")
	}
	if c.Spectators > maxBenchConnections/c.Rooms-2 {
		return fmt.Errorf("--rooms and --spectators come to more than %d connections", maxBenchConnections)
	}
	return nil
}

func (c *benchCommand) Run(ctx context.Context) error {
	server, err := c.server()
	if err != nil {
		return err
	}
	result, err := c.measure(ctx, server.URL)
	switch {
	case protocol.CodeOf(err) == protocol.CodeRateLimited:
		return fmt.Errorf("%w\nStart the server with --no-rate-limits, or ask for less", err)
	case err != nil:
		return fmt.Errorf("bench at %s: %w", server.URL, err)
	case c.JSON:
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	fmt.Printf("%d moves, %.0f a second, over %d connections. Every frame was right.\n\n", result.Moves, result.MovesPerSecond, c.connections())
	fmt.Printf("%-28s %8s %8s %8s\n", "From a move being due, in ms", "p50", "p99", "p99.9")
	row := func(label string, p load.Percentiles) {
		fmt.Printf("%-28s %8.2f %8.2f %8.2f\n", label, p.P50, p.P99, p.P999)
	}
	row("to the opponent", result.ToOpponent)
	if c.Spectators > 0 {
		row("to the last spectator", result.ToEveryone)
	}
	if result.MovesPerSecond < 0.95*float64(c.Rate) {
		fmt.Printf("\nThe server, or this generator, could not keep up with %d moves a second.\n", c.Rate)
	}
	return nil
}

func (c *benchCommand) connections() int { return c.Rooms * (2 + c.Spectators) }

// measure connects all the players and spectators, and then plays for the given duration.
func (c *benchCommand) measure(ctx context.Context, url string) (load.Result, error) {
	joining := progress("joining", c.connections())
	fleet, err := load.Gather(ctx, load.TTTD(url), c.Rooms, c.Spectators, func() { _ = joining.Add(1) })
	_ = joining.Finish()
	if err != nil {
		return load.Result{}, err
	}
	defer fleet.Close()

	ctx, stop := context.WithCancel(ctx)
	var moves atomic.Int64
	playing, began := progress("playing", int(c.Duration.Milliseconds())+1), time.Now()
	defer playing.Close()
	defer stop()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			playing.Describe(fmt.Sprintf("playing, %d moves", moves.Load()))
			_ = playing.Set64(min(time.Since(began), c.Duration).Milliseconds())
		}
	}()
	return fleet.Play(ctx, c.Rate, c.Duration, &moves)
}

// progress returns a progress bar on stderr, which is drawn only at a terminal.
func progress(label string, total int) *progressbar.ProgressBar {
	return progressbar.NewOptions(total, progressbar.OptionSetDescription(label), progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))))
}
