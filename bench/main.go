// Command bench measures tttd's CPU, memory and latency beside other game servers (its peers, in
// bench/peers), on Linux. Run it with make bench. Its flags select the other measurements: a soak,
// a long history, a greedy guest, and one build against another.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime/debug"
)

func main() {
	rounds := flag.Int("rounds", 3, "how many times to measure everything")
	only := flag.String("only", "", `a pattern for "TRIAL SERVER", such as "moves (tttd|.*tuned)"`)
	chartPath := flag.String("chart", "", "where to draw the chart")
	soakFor := flag.Duration("soak", 0, "instead, soak tttd for this long")
	relayAddr := flag.String("relay", "", "instead, be the TCP relay at this address")
	other := flag.String("weigh", "", "instead, compare this build of tttd with "+ourBuild)
	rate := flag.Int("rate", 0, "the moves a second for -weigh, or 0 for flat out")
	history := flag.Bool("history", false, "instead, measure what a long history and a lost node cost; -only takes arena, wall, routes or failover")
	greedy := flag.Bool("greedy", false, "instead, measure what one greedy guest does to the others; -only takes a word of a row")
	cores := flag.String("cores", "0,1", "the cores that the server has for -greedy")
	bystandAt := flag.String("bystand", "", "instead, be the bystanders of -greedy at this address")
	flag.Parse()

	var err error
	switch {
	case *relayAddr != "":
		err = serveRelay(*relayAddr)
	case *soakFor > 0:
		err = soak(*soakFor)
	case *history:
		err = measureHistory(regexp.MustCompile(*only))
	case *bystandAt != "":
		err = playAsBystanders(*bystandAt)
	case *greedy:
		err = measureGreedyGuests(regexp.MustCompile(*only), *cores)
	case *other != "":
		err = weigh(*other, *rounds, *rate)
	default:
		err = compare(*rounds, regexp.MustCompile(*only), *chartPath)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// compare runs every trial on every contender, prints a table, and draws a chart if chartPath is
// set. The servers take turns, so that a slow minute on the machine falls on all of them.
func compare(rounds int, only *regexp.Regexp, chartPath string) error {
	debug.SetGCPercent(400) // the generator's own pauses would count against the servers
	found := results{}
	for round := range rounds {
		for _, t := range trials {
			for _, c := range contenders {
				if !only.MatchString(t.name + " " + c.name) {
					continue
				}
				log.Printf("round %d of %d: %s, %s", round+1, rounds, t.name, c.name)
				server, err := c.start()
				if err != nil {
					return err
				}
				err = t.run(context.Background(), server, func(measure string, value float64) { found.add(measure, c.name, value) })
				if server.stop(); err != nil {
					return fmt.Errorf("%s, %s: %w", t.name, c.name, err)
				}
			}
		}
	}
	fmt.Print(found.table())
	if chartPath == "" {
		return nil
	}
	return os.WriteFile(chartPath, []byte(found.chart()), 0o644)
}
