package main

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/client"
	"tttd/internal/bots/load"
	"tttd/internal/storage/datadir"
	"tttd/protocol"
)

// addPastArenas stores 50 finished arenas of 1,000 entrants each: a real arena, and 49 copies.
func addPastArenas(ctx context.Context, server *running) error {
	entrants := server.newGuests("Guest", protocol.MaxArenaEntrants)
	code, err := openArena(ctx, server.host(), entrants, time.Second)
	if err != nil {
		return err
	}
	if err := server.host().Do(ctx, http.MethodPost, "/api/v1/tournaments/"+code+"/finish", nil, nil); err != nil {
		return err
	}
	time.Sleep(time.Second)
	return server.rewrite(statement{withNumbers + `INSERT INTO tournaments (code, version, status, updated_ms, head)
		SELECT 'OLD' || i, 1, 'finished', i, json_set(head, '$.code', 'OLD' || i, '$.final.podium', json('[0,1,2]'))
		FROM n, (SELECT head FROM tournaments WHERE code = ?2 AND status = 'finished')`, []any{49, code}})
}

// besideAnEvening returns a scenario in which six people play an arena tournament, while one greedy
// client follows the past tournaments and the leaderboard on the given number of sockets.
func besideAnEvening(sockets int) greedyScenario {
	const window = 30 * time.Second
	return func(ctx context.Context, server *running) (func() (string, error), error) {
		if err := addPastArenas(ctx, server); err != nil {
			return nil, err
		}
		six := server.newGuests("Player", 6)
		code, err := openArena(ctx, server.host(), six, time.Second)
		for _, entrant := range six {
			// The error is dropped, as the count of games shows whether the entrants played.
			go func() { _, _ = entrant.PlayTournament(ctx, code, randomMoveAfter(100*time.Millisecond)) }()
		}
		return func() (string, error) {
			for number := range sockets {
				if err := followChanges(ctx, server, number); err != nil {
					return "", err
				}
			}
			began := time.Now()
			time.Sleep(window)
			return gamesSince(ctx, server, code, began)
		}, err
	}
}

// followChanges opens a socket that is told when the list of tournaments or the leaderboard
// changes. The number makes its query unlike any other socket's.
func followChanges(ctx context.Context, server *running, number int) error {
	socket, err := load.Dial(ctx, server.url+"/api/screens", false)
	if err != nil {
		return err
	}
	go func() { _ = socket.ReadUntil(ctx, func([]byte) (bool, error) { return false, nil }) }()
	query := url.Values{"of": {fmt.Sprint("tournaments?own=", number), fmt.Sprint("leaderboard?own=", number)}}
	return socket.Send(protocol.Encode(map[string]string{"type": "follow", "screen": "changes", "query": query.Encode()}))
}

// gamesSince describes how an arena has fared: its games a minute since began, and its no-shows.
func gamesSince(ctx context.Context, server *running, code string, began time.Time) (string, error) {
	ended := time.Now()
	t, err := server.host().Tournament(ctx, code)
	games, noShows := 0, 0
	for _, m := range t.Matches {
		if m.Decided == protocol.DecidedByNoShow {
			noShows++
		} else if m.Decided != "" && err == nil {
			var state protocol.State
			state, err = server.host().State(ctx, *m.Room)
			if game, _ := server.host().Game(ctx, state.GameID); game.EndedAt != nil && game.EndedAt.After(began) && game.EndedAt.Before(ended) {
				games++
			}
		}
	}
	return fmt.Sprintf("An evening of six has %.0f games a minute, and %d no-shows", float64(games)/ended.Sub(began).Minutes(), noShows), err
}

// listPastArenas is the scenario of 300 requests at once for the list of tournaments.
func listPastArenas(ctx context.Context, server *running) (func() (string, error), error) {
	return func() (string, error) {
		var answered atomic.Int64
		var asking sync.WaitGroup
		for range 300 {
			asking.Go(func() {
				var list protocol.TournamentList
				if server.newGuest("").Do(ctx, http.MethodGet, "/api/v1/tournaments", nil, &list) == nil && len(list.Tournaments) == 50 {
					answered.Add(1)
				}
			})
		}
		asking.Wait()
		return fmt.Sprintf("%d are answered, and the others refused", answered.Load()), nil
	}, addPastArenas(ctx, server)
}

// resetToNewSizes is the scenario of 60 rooms that are reset at once, each to a board whose
// balanced openings must first be searched for.
func resetToNewSizes(ctx context.Context, server *running) (func() (string, error), error) {
	guest := server.newGuest("Greedy")
	var rooms []*client.Conn
	for range 60 {
		invite, err := guest.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentLocal})
		if err != nil {
			return nil, err
		}
		conn, err := guest.Join(ctx, invite.Room, client.JoinOptions{})
		if err != nil {
			return nil, err
		}
		rooms = append(rooms, conn)
	}
	return func() (string, error) {
		began := time.Now()
		var resetting errgroup.Group
		for number, conn := range rooms {
			change := protocol.GameChange{Variant: protocol.Custom, Width: 20 - number%6, Height: 20 - number/6, K: 6, Opening: protocol.OpeningBalanced}
			resetting.Go(func() error { return conn.Do(ctx, protocol.Command{Type: protocol.CommandReset, Options: &change}) })
		}
		err := resetting.Wait()
		return fmt.Sprintf("The last is reset after %.1f s", time.Since(began).Seconds()), err
	}, nil
}

// almostFullBoard returns 398 moves on a 20×20 board, which make no twenty in a row.
func almostFullBoard() (cells []int) {
	for row := range 20 {
		for column := range 20 {
			if row%4 >= 2 {
				column = 19 - column
			}
			cells = append(cells, 20*row+column)
		}
	}
	return cells[:398]
}

// playLongOpenings is the scenario of a full round robin, played flat out, in which every game
// begins from [almostFullBoard]. It reports what that writes to disk.
func playLongOpenings(ctx context.Context, server *running) (func() (string, error), error) {
	const window = 20 * time.Second
	guest := server.newGuest("Greedy")
	invite, err := guest.CreateTournament(ctx, protocol.TournamentOptions{
		Format: protocol.RoundRobin, GamesPerMatch: 100, PauseMS: new(int64(0)), Openings: protocol.Openings{List: []protocol.Moves{{Cells: almostFullBoard()}}},
		Options: protocol.Options{Variant: protocol.Custom, Width: 20, Height: 20, K: 20},
	})
	playing, stopPlaying := context.WithCancel(ctx)
	for number := 0; number < protocol.MaxEntrants && err == nil; number++ {
		entrant := server.newGuest(fmt.Sprint("Puppet ", number))
		_, err = entrant.Enter(ctx, invite.Tournament)
		// The error is dropped, as the count of games shows whether the entrants played.
		go func() { _, _ = entrant.PlayTournament(playing, invite.Tournament, randomMoveAfter(0)) }()
	}
	return func() (string, error) {
		defer stopPlaying()
		before := server.writtenBytes()
		if _, err := guest.StartTournament(ctx, invite.Tournament); err != nil {
			return "", err
		}
		time.Sleep(window)
		written := server.writtenBytes() - before
		db, err := sql.Open("sqlite", "file:"+datadir.DatabasePath(server.dataDir)+"?mode=ro")
		if err != nil {
			return "", err
		}
		defer db.Close()
		var roomBytes, games int
		err = db.QueryRow(`SELECT max(length(record)), (SELECT count(*) FROM games WHERE length(record) > 1000) FROM rooms`).Scan(&roomBytes, &games)
		return fmt.Sprintf("%.1f KB a room; %.0f MB written in %v, for %d games", float64(roomBytes)/1e3, written/1e6, window, games), err
	}, err
}
