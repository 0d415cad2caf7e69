package main

import (
	"context"
	"sync/atomic"
	"time"

	"tttd/internal/bots/load"
)

// What the benchmark measures of each server, named and ordered as in the table of results. Less is
// better in all of them.
const (
	busyCPU       = "CPU a move, 200 busy rooms (µs)"
	steadyCPU     = "CPU a move at 2,000/s (µs)"
	steadyP99     = "p99 to opponent at 2,000/s (ms)"
	memory        = "Memory a connection, 10,000 idle (KiB)"
	memoryAtFirst = "The same as the last one joins (KiB)"
	idleCPU       = "CPU with 10,000 idle (% of a core)"
	fanOut        = "One move to 1,000 spectators (ms)"
	fanOutPeer    = "The same move to the opponent (ms)"
	join500       = "CPU a join, 500 spectators (µs)"
	join5000      = "CPU a join, 5,000 spectators (µs)"
)

var measures = []string{busyCPU, steadyCPU, steadyP99, memory, memoryAtFirst, idleCPU, fanOut, fanOutPeer, join500, join5000}

// A trial is one experiment on a fresh server. It records one or more figures for the table of
// results.
type trial struct {
	name string
	run  func(ctx context.Context, r *running, record func(measure string, value float64)) error
}

var trials = []trial{{"moves", moves}, {"idle", idle}, {"spectators", manySpectators}}

func gather(ctx context.Context, r *running, rooms, spectators int) (*load.Fleet, error) {
	return load.Gather(ctx, r, rooms, spectators, func() {})
}

// play runs [load.Fleet.Play], and also returns the server's CPU time for each move, in
// microseconds.
func play(ctx context.Context, r *running, fleet *load.Fleet, rate int, duration time.Duration) (load.Result, float64, error) {
	before := r.cpu()
	result, err := fleet.Play(ctx, rate, duration, new(atomic.Int64))
	return result, float64((r.cpu() - before).Microseconds()) / float64(result.Moves), err
}

// moves measures what a move costs the server, in 200 rooms that play flat out, and then at r.rate
// moves a second in all.
func moves(ctx context.Context, r *running, record func(string, float64)) error {
	fleet, err := gather(ctx, r, 200, 0)
	if err != nil {
		return err
	}
	defer fleet.Close()
	if _, _, err := play(ctx, r, fleet, 0, 2*time.Second); err != nil { // Node's compiler warms up
		return err
	}
	_, cpu, err := play(ctx, r, fleet, 0, 3*time.Second)
	record(busyCPU, cpu)
	if err != nil {
		return err
	}
	result, cpu, err := play(ctx, r, fleet, r.rate, 3*time.Second)
	record(steadyCPU, cpu)
	record(steadyP99, result.ToOpponent.P99)
	return err
}

// idle measures the memory and CPU that 10,000 silent connections cost.
func idle(ctx context.Context, r *running, record func(string, float64)) error {
	const rooms, twoHeartbeats = 5000, 40 * time.Second
	time.Sleep(settleTime)
	empty := r.residentKiB()
	fleet, err := gather(ctx, r, rooms, 0)
	if err != nil {
		return err
	}
	defer fleet.Close()
	record(memoryAtFirst, (r.residentKiB()-empty)/(2*rooms))
	time.Sleep(3 * time.Second)
	record(idleCPU, r.shareOfACore(twoHeartbeats))
	record(memory, (r.residentKiB()-empty)/(2*rooms))
	return nil
}

// manySpectators measures how long a move takes to reach 1,000 spectators, and what a join costs.
func manySpectators(ctx context.Context, r *running, record func(string, float64)) error {
	fleet, err := gather(ctx, r, 1, 1000)
	if err != nil {
		return err
	}
	time.Sleep(time.Second)
	result, _, err := play(ctx, r, fleet, 9, 3*time.Second)
	fleet.Close()
	if err != nil {
		return err
	}
	record(fanOut, result.ToEveryone.P50)
	record(fanOutPeer, result.ToOpponent.P50)
	if r.name != "tttd" {
		return nil // how joining scales is a question about tttd alone
	}
	for measure, spectators := range map[string]int{join500: 500, join5000: 5000} {
		time.Sleep(time.Second)
		before := r.cpu()
		fleet, err = gather(ctx, r, 1, spectators)
		if err != nil {
			return err
		}
		// Let the last count of spectators go out.
		time.Sleep(time.Second)
		record(measure, float64((r.cpu()-before).Microseconds())/float64(spectators))
		fleet.Close()
	}
	return nil
}
