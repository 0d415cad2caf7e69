package client_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"tttd/client"
	"tttd/protocol"
	"tttd/server"
)

// startServer stands in for a tttd that is already running.
func startServer() (url string, stop func()) {
	games, err := server.Open(context.Background(), server.Config{})
	if err != nil {
		log.Fatal(err)
	}
	site := httptest.NewServer(games)
	return site.URL, func() {
		site.Close()
		games.Close()
	}
}

func ExampleClient_Play() {
	url, stop := startServer()
	defer stop()
	ctx, bot := context.Background(), client.Client{URL: url, Name: "First cell"}

	invite, _ := bot.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Hard})
	end, err := bot.Play(ctx, invite.Room, client.PlayOptions{
		Strategy: func(state protocol.State) int { return state.Legal[0] },
	})
	fmt.Println(end.Result.Winner, err)
	// Output: X <nil>
}

func ExampleConn() {
	url, stop := startServer()
	defer stop()
	ctx, ana := context.Background(), client.Client{URL: url, Name: "Ana"}

	invite, _ := ana.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentLocal})
	conn, err := ana.Join(ctx, invite.Room, client.JoinOptions{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer conn.Close()
	for range 2 {
		err := conn.Do(ctx, conn.State().Move(4))
		fmt.Printf("%s %q\n", conn.State().Board, protocol.CodeOf(err))
	}
	// Output:
	// ....O.... ""
	// ....O.... "cell_taken"
}

// A strategy that takes a win if there is one.
func ExamplePosition() {
	state := protocol.State{Variant: protocol.Classic, First: protocol.X, Moves: []int{4, 0, 5, 1}}
	position, _ := client.Position(state)
	for _, cell := range position.Legal() {
		next, _ := position.Play(position.Turn(), cell)
		if outcome, _ := next.Outcome(); outcome.Winner == position.Turn() {
			fmt.Println(outcome.Winner, "wins at", cell)
		}
	}
	// Output: X wins at 3
}
