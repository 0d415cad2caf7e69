package server_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"tttd/client"
	"tttd/protocol"
	"tttd/server"
)

// This mounts the whole game at /games/ in a site of your own.
func Example() {
	games, err := server.Open(context.Background(), server.Config{DataDir: "games", PublicURL: "https://example.org/games/"})
	if err != nil {
		log.Fatal(err)
	}
	site := http.NewServeMux()
	site.Handle("/games/", games)
	log.Println("the host's page is https://example.org/games/host#" + games.HostToken())
	log.Println(http.ListenAndServe("127.0.0.1:8080", site), games.Close())
}

// With no DataDir nothing is kept, which suits a test.
func ExampleOpen() {
	ctx, routes := context.Background(), http.NewServeMux()
	site := httptest.NewServer(routes)
	games, err := server.Open(ctx, server.Config{PublicURL: site.URL + "/games/"})
	if err != nil {
		log.Fatal(err)
	}
	defer games.Close()
	defer site.Close()
	routes.Handle("/games/", games)

	ana := client.Client{URL: site.URL + "/games", Name: "Ana"}
	invite, _ := ana.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Hard})
	end, err := ana.Play(ctx, invite.Room, client.PlayOptions{Strategy: func(state protocol.State) int { return state.Legal[0] }})
	fmt.Println(end.Status, err)
	// Output: finished <nil>
}
