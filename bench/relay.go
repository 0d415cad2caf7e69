package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/google/uuid"

	"tttd/internal/bots/load"
)

// serveRelay runs the cheapest possible server, as a baseline: lines over bare TCP, with no rules
// and no storage. A connection's first line names its room, and each later line goes to everyone in
// that room.
func serveRelay(addr string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	var mu sync.Mutex
	rooms := map[string][]net.Conn{}
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			defer conn.Close()
			lines := bufio.NewReaderSize(conn, 128)
			room, err := lines.ReadString('\n')
			mu.Lock()
			rooms[room] = append(rooms[room], conn)
			mu.Unlock()
			for line, to := []byte("\n"), []net.Conn{conn}; err == nil; {
				for _, member := range to {
					_, _ = member.Write(line)
				}
				line, err = lines.ReadSlice('\n')
				mu.Lock()
				to = rooms[room]
				mu.Unlock()
			}
		}()
	}
}

// relay is the URL of [serveRelay], as a [load.Target]. The relay knows no rules, so the mover
// sends the whole board.
type relay string

type relayMember struct {
	net.Conn
	// board is the last board that this member saw.
	board *string
	mu    *sync.Mutex
}

func (url relay) NewRoom(context.Context) (load.JoinFunc, error) {
	room := uuid.NewString()
	return func(ctx context.Context, _ int, report func(load.Snapshot, error)) (load.Member, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", strings.TrimPrefix(string(url), "http://"))
		if err != nil {
			return nil, err
		}
		m, lines := relayMember{conn, new("........."), new(sync.Mutex)}, bufio.NewScanner(conn)
		if _, err := fmt.Fprintln(conn, room); err != nil || !lines.Scan() {
			return nil, errors.Join(errors.New("the relay did not answer"), err)
		}
		go func() {
			for lines.Scan() {
				seen, _, err := load.ScanJSON(lines.Bytes())
				m.mu.Lock()
				*m.board = seen.Board
				m.mu.Unlock()
				report(seen, err)
			}
		}()
		return m, nil
	}, nil
}

func (m relayMember) show(game int, board string) error {
	_, err := fmt.Fprintf(m, `{"game":%d,"board":"%s"}`+"\n", game, board)
	return err
}

func (m relayMember) Move(game, ply, cell int) error {
	m.mu.Lock()
	board := []byte(*m.board)
	m.mu.Unlock()
	board[cell] = "OX"[(game-1+ply)%2]
	return m.show(game, string(board))
}

func (m relayMember) Reset(game int) error { return m.show(game+1, ".........") }
func (m relayMember) Close()               { _ = m.Conn.Close() }
