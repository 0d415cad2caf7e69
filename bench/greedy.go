package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"tttd/client"
	"tttd/protocol"
)

// What one greedy guest does to everybody else. The server has its usual limits, and all clients
// share one address, which is the worst case.

// A greedyScenario prepares the server, and returns a function that acts as the greedy guest: one
// client that makes heavy demands. Only that function is measured. It returns a remark for the last
// column of the printed table.
type greedyScenario func(context.Context, *running) (func() (string, error), error)

func measureGreedyGuests(only *regexp.Regexp, cores string) error {
	fmt.Println("| One guest | Another room's moves: median, p99, worst | Memory at most | |\n|---|---|---|---|")
	for _, row := range []struct {
		title string
		setUp greedyScenario
	}{
		{"Does nothing", besideAnEvening(0)},
		{"Follows `changes` on 1,000 sockets, each with a query of its own", besideAnEvening(1000)},
		{"Lists 50 past arenas of 1,000, 300 times at once", listPastArenas},
		{"Resets 60 rooms to new custom sizes with balanced openings", resetToNewSizes},
		{"Makes a round robin of 128, with 100 games a match and one opening of 398 moves, and plays it flat out", playLongOpenings},
	} {
		if !only.MatchString(row.title) {
			continue
		}
		if err := measureGreedyGuest(row.title, cores, row.setUp); err != nil {
			return fmt.Errorf("%s: %w", row.title, err)
		}
	}
	return nil
}

// measureGreedyGuest runs one scenario of a demanding client on a fresh server, while bystanders
// play in another room. It prints a table row with their latency and the server's peak memory.
func measureGreedyGuest(title, cores string, setUp greedyScenario) error {
	limited := contenders[0]
	limited.cores = cores
	limited.command = func(port, dataDir string) []string {
		return slices.DeleteFunc(contenders[0].command(port, dataDir), func(flag string) bool { return flag == "--no-rate-limits" })
	}
	server, err := limited.start()
	if err != nil {
		return err
	}
	defer server.stop()
	time.Sleep(settleTime)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	beGreedy, err := setUp(ctx, server)
	if err != nil {
		return err
	}

	// The bystanders have a process of their own, so that they do not wait for the guest's
	// goroutines.
	bystanders := exec.Command(os.Args[0], "-bystand", server.url)
	bystanders.Stderr = os.Stderr
	input, inErr := bystanders.StdinPipe()
	output, outErr := bystanders.StdoutPipe()
	if err := errors.Join(inErr, outErr, bystanders.Start()); err != nil {
		return err
	}
	lines := bufio.NewScanner(output)
	lines.Scan() // they are seated
	mostKiB := server.watchMemory()
	remark, err := beGreedy()
	_ = input.Close()
	lines.Scan()
	if err = errors.Join(err, bystanders.Wait()); err != nil {
		return err
	}
	fmt.Printf("| %s | %s | %.0f MiB | %s |\n", title, lines.Text(), mostKiB()/1024, remark)
	return nil
}

// watchMemory samples the server's resident memory until mostKiB is called, which returns the peak.
func (r *running) watchMemory() (mostKiB func() float64) {
	result := make(chan float64)
	go func() {
		for most := 0.0; ; {
			most = max(most, r.residentKiB())
			select {
			case result <- most:
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	}()
	return func() float64 { return <-result }
}

// playAsBystanders plays both sides in a room of its own until standard input ends, and then prints
// how long the moves waited for their acks.
func playAsBystanders(url string) error {
	const moveEvery = 20 * time.Millisecond
	ctx := context.Background()
	invite, err := client.Client{URL: url}.CreateRoom(ctx, protocol.Options{})
	seats := map[protocol.Mark]*client.Conn{}
	for _, mark := range protocol.Marks {
		if err == nil {
			seats[mark], err = client.Client{URL: url}.Join(ctx, invite.Room, client.JoinOptions{})
		}
	}
	if err != nil {
		return err
	}
	fmt.Println("seated")
	var ended atomic.Bool
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		ended.Store(true)
	}()

	var took []float64
	for last := seats[protocol.X]; !ended.Load(); time.Sleep(moveEvery) {
		state, command := last.State(), protocol.Command{Type: protocol.CommandReset}
		if state.Turn != "" {
			last, command = seats[state.Turn], state.Move(state.Legal[0])
		}
		began := time.Now()
		if err := last.Do(ctx, command); err != nil {
			return err
		}
		took = append(took, time.Since(began).Seconds()*1000)
	}
	slices.Sort(took)
	fmt.Printf("%.1f, %.1f, %.1f ms\n", took[len(took)/2], took[len(took)*99/100], took[len(took)-1])
	return nil
}
