// Command gobot plays one game with a random legal move each turn.
//
//	go run ./examples/gobot http://localhost:8080 [ROOM]
//
// With no room it makes one, and prints the link for its opponent.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"tttd/client"
	"tttd/protocol"
)

// choose returns the cell to play: a random legal one. This is the part to improve. The state has
// the board, and whose turn it is.
func choose(state protocol.State) int { return state.Legal[rand.IntN(len(state.Legal))] }

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: gobot SERVER [ROOM]")
	}
	ctx, bot := context.Background(), client.Client{URL: os.Args[1], Name: "Go bot"}
	var room string
	if len(os.Args) > 2 {
		room = os.Args[2]
	} else {
		invite, err := bot.CreateRoom(ctx, protocol.Options{})
		if err != nil {
			log.Fatal(err)
		}
		room = invite.Room
		fmt.Println("Play me at", invite.URL)
	}

	end, err := bot.Play(ctx, room, client.PlayOptions{Strategy: choose})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Game over: %s (%s)\n", end.Board, end.Result.Reason)
}
