package main

// What a server costs once it has a long history. The history is written straight into the
// database, by SQL.

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"time"

	"tttd/client"
	"tttd/internal/bots/load"
	"tttd/internal/storage/datadir"
	"tttd/protocol"
)

func measureHistory(only *regexp.Regexp) error {
	for _, part := range []struct {
		name string
		run  func(context.Context) error
	}{{"arena", longArenas}, {"wall", wallsWithHistory}, {"routes", routesWithHistory}, {"failover", failover}} {
		if only.MatchString(part.name) {
			if err := part.run(context.Background()); err != nil {
				return fmt.Errorf("%s: %w", part.name, err)
			}
			fmt.Println()
		}
	}
	return nil
}

// withNumbers is a prefix for an SQL statement. It defines the table n, whose column i goes from 1
// to the statement's first argument.
const withNumbers = `WITH RECURSIVE n(i) AS (SELECT 1 WHERE ?1 > 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) `

type statement struct {
	text string
	args []any
}

// rewrite stops the server, runs statements on its database, and starts it again.
func (r *running) rewrite(statements ...statement) error {
	r.end(os.Interrupt)
	db, err := sql.Open("sqlite", datadir.DatabasePath(r.dataDir)+"?_pragma=cache_size(-500000)")
	for _, s := range statements {
		if err == nil {
			_, err = db.Exec(s.text, s.args...)
		}
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	return r.launch()
}

func (r *running) newGuest(name string) client.Client {
	return client.Client{URL: r.url, Name: name, Token: protocol.NewToken()}
}

func (r *running) newGuests(prefix string, count int) (clients []client.Client) {
	for number := range count {
		clients = append(clients, r.newGuest(fmt.Sprintf("%s %d", prefix, number)))
	}
	return clients
}

func (r *running) host() client.Client { return client.Client{URL: r.url, Token: hostToken} }

// shareOfACore waits for window, and returns the percentage of a core that the server used in it.
func (r *running) shareOfACore(window time.Duration) float64 {
	before := r.cpu()
	time.Sleep(window)
	return 100 * (r.cpu() - before).Seconds() / window.Seconds()
}

// waitUntilQuiet waits until the server is idle. After a start it is busy for a while with checking
// the whole database file.
func (r *running) waitUntilQuiet() error {
	for range 300 {
		if r.shareOfACore(time.Second) < 3 {
			return nil
		}
	}
	return errors.New("the server does not come to rest")
}

// follow opens a socket, and sends the frame first unless that is nil. It returns once a frame
// other than a welcome or an ack has come, and fails if that is a refusal. Later frames are read
// and dropped.
func follow(ctx context.Context, url string, first any) (*load.Socket, error) {
	socket, err := load.Dial(ctx, url, false)
	if err == nil && first != nil {
		err = socket.Send(protocol.Encode(first))
	}
	if err != nil {
		return nil, err
	}
	err = socket.ReadUntil(ctx, func(frame []byte) (bool, error) {
		if refusal.Match(frame) {
			return false, fmt.Errorf("%s: %s", url, frame)
		}
		return !greeting.Match(frame), nil
	})
	go func() { _ = socket.ReadUntil(ctx, func([]byte) (bool, error) { return false, nil }) }()
	return socket, err
}

var refusal, greeting = regexp.MustCompile(`^\{"type":"(error|screen_failed)`), regexp.MustCompile(`^\{"type":"(welcome|ack)"`)

func (r *running) followScreen(ctx context.Context, screen, query, token string) (*load.Socket, error) {
	return follow(ctx, r.url+"/api/screens", map[string]string{"type": "follow", "screen": screen, "query": query, "token": token})
}

// randomMoveAfter returns a strategy that pauses, and then plays a random legal cell.
func randomMoveAfter(pause time.Duration) client.Strategy {
	return func(s protocol.State) int {
		time.Sleep(pause)
		return s.Legal[rand.IntN(len(s.Legal))]
	}
}

// openArena makes an arena, enters the entrants, starts it, and returns its code.
func openArena(ctx context.Context, organiser client.Client, entrants []client.Client, pause time.Duration) (string, error) {
	options := protocol.TournamentOptions{Format: protocol.Arena, DurationMS: time.Hour.Milliseconds(), PauseMS: new(pause.Milliseconds())}
	invite, err := organiser.CreateTournament(ctx, options)
	for _, entrant := range entrants {
		if err == nil {
			_, err = entrant.Enter(ctx, invite.Tournament)
		}
	}
	if err == nil {
		err = organiser.Do(ctx, http.MethodPost, "/api/v1/tournaments/"+invite.Tournament+"/start", nil, nil)
	}
	return invite.Tournament, err
}

// latestMatch returns the number of a tournament's newest match, or 0 if it has no match.
func latestMatch(ctx context.Context, c client.Client, code string) (int, error) {
	t, err := c.LiveTournament(ctx, code)
	if len(t.Matches) == 0 {
		return 0, err
	}
	return t.Matches[len(t.Matches)-1].Match, nil
}
