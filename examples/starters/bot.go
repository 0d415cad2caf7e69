// Command starters is a bot for `tttd bot`. It reads a state from each line of its input, and
// prints the cell to play.
package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
)

type state struct {
	// Board has O, X or . for each cell, and Turn is your mark.
	Board, Turn string
	Legal       []int
}

// choose returns the cell to play: a random legal one. This is the part to improve.
func choose(s state) int { return s.Legal[rand.IntN(len(s.Legal))] }

func main() {
	for input := json.NewDecoder(os.Stdin); ; {
		var s state
		if input.Decode(&s) != nil {
			return
		}
		fmt.Println(choose(s))
	}
}
