// Command duels plays the bots' levels against each other, and prints a Markdown table.
package main

import (
	"flag"
	"fmt"
	"log"
	"strings"

	"tttd/engine"
	"tttd/internal/bot"
	"tttd/protocol"
)

func main() {
	games := flag.Int("games", 100, "games for each pair of levels")
	variants := flag.String("variants", strings.Join(bot.FixedSizeVariants(), ","), "the variants to play")
	flag.Parse()

	fmt.Println("| Variant | Hard v medium | Medium v easy | Hard v easy |\n|---|---|---|---|")
	for variant := range strings.SplitSeq(*variants, ",") {
		fmt.Print("| ", variant)
		for _, pair := range [][2]protocol.Level{{protocol.Hard, protocol.Medium}, {protocol.Medium, protocol.Easy}, {protocol.Hard, protocol.Easy}} {
			results := map[float64]int{}
			for seed := range uint64(*games) {
				score, err := bot.Duel(engine.Rules{Variant: engine.Variant(variant)}, pair[0], pair[1], seed)
				if err != nil {
					log.Fatal(err)
				}
				results[score]++
			}
			percent := 100 * (float64(results[1]) + float64(results[0.5])/2) / float64(*games)
			fmt.Printf(" | %.1f%% (+%d =%d −%d)", percent, results[1], results[0.5], results[0])
		}
		fmt.Println(" |")
	}
}
