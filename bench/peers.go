package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"tttd/internal/bots/load"
)

// colyseus is a [load.Target] for the Colyseus servers in bench/peers. Its scan finds the state in
// a frame.
type colyseus struct {
	url  string
	scan func(frame []byte) (seen load.Snapshot, isState bool, err error)
}

func colyseusAt(url string) load.Target        { return colyseus{url, scanView} }
func storingColyseusAt(url string) load.Target { return colyseus{url, load.ScanJSON} }

// The first byte of a Colyseus frame, which says what kind it is.
const colyseusJoin, colyseusError, colyseusMessage = 10, 11, 13

type reservation struct{ ProcessID, RoomID, SessionID string }

// reserve asks Colyseus's matchmaker for a seat, which a socket needs before it can join.
func (c colyseus) reserve(ctx context.Context, method string) (seat reservation, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url+"/matchmake/"+method, strings.NewReader("{}"))
	if err != nil {
		return seat, err
	}
	request.Header.Set("Content-Type", "application/json")
	// This makes net/http try again if Node has just closed an idle connection.
	request.Header["Idempotency-Key"] = nil
	response, err := load.HTTP.Do(request)
	if err != nil {
		return seat, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&seat)
	return seat, err
}

func (c colyseus) NewRoom(ctx context.Context) (load.JoinFunc, error) {
	created, err := c.reserve(ctx, "create/table")
	return func(ctx context.Context, member int, report func(load.Snapshot, error)) (_ load.Member, err error) {
		seat := created
		if member > 0 {
			seat, err = c.reserve(ctx, "joinById/"+created.RoomID)
			if err != nil {
				return nil, err
			}
		}
		socket, err := load.Dial(ctx, fmt.Sprintf("%s/%s/%s?sessionId=%s", c.url, seat.ProcessID, seat.RoomID, seat.SessionID), true)
		if err != nil {
			return nil, err
		}
		err = socket.ReadUntil(ctx, func(frame []byte) (bool, error) {
			if frame[0] == colyseusError {
				return false, fmt.Errorf("colyseus refused: %q", frame)
			}
			return frame[0] == colyseusJoin, nil
		})
		if err != nil {
			return nil, err
		}
		socket.Follow(c.scan, report)
		return colyseusMember{socket}, socket.Send([]byte{colyseusJoin})
	}, err
}

// scanView finds the state that colyseus.js sends, in a message or a patch: the board's nine cells
// and the game's number, between < and >.
func scanView(frame []byte) (seen load.Snapshot, isState bool, err error) {
	start, end := bytes.LastIndexByte(frame, '<'), bytes.LastIndexByte(frame, '>')
	if start < 0 || end < start+11 {
		return seen, false, nil
	}
	seen.Board = string(frame[start+1 : start+10])
	seen.Game, err = strconv.Atoi(string(frame[start+10 : end]))
	return seen, true, err
}

// A colyseusMember sends each command as a type and a payload in msgpack, where the byte 0xA0+n
// starts a string of n bytes.
type colyseusMember struct{ *load.Socket }

func (m colyseusMember) Move(_, _, cell int) error {
	return m.Send([]byte{colyseusMessage, 0xA4, 'm', 'o', 'v', 'e', byte(cell)})
}

func (m colyseusMember) Reset(int) error {
	return m.Send([]byte{colyseusMessage, 0xA5, 'r', 'e', 's', 'e', 't'})
}

// boardgameIO is the URL of bench/peers/boardgame.js, as a [load.Target]. It speaks socket.io.
type boardgameIO string

func (url boardgameIO) NewRoom(context.Context) (load.JoinFunc, error) {
	match := uuid.NewString()
	return func(ctx context.Context, member int, report func(load.Snapshot, error)) (load.Member, error) {
		socket, err := load.Dial(ctx, string(url)+"/socket.io/?EIO=4&transport=websocket", false)
		if err != nil {
			return nil, err
		}
		m := boardgameMember{socket, match, "null"}
		if member < 2 {
			m.player = fmt.Sprintf(`"%d"`, member)
		}
		err = socket.ReadUntil(ctx, func(frame []byte) (bool, error) {
			switch {
			case frame[0] == '0':
				return false, socket.Send([]byte("40/table,"))
			case bytes.HasPrefix(frame, []byte("40/table")):
				return false, socket.Send(fmt.Appendf(nil, `42/table,["sync",%q,%s,null,2]`, match, m.player))
			}
			return bytes.HasPrefix(frame, []byte(`42/table,["sync"`)), nil
		})
		if err != nil {
			return nil, err
		}
		socket.Follow(func(frame []byte) (load.Snapshot, bool, error) {
			if string(frame) == "2" {
				return load.Snapshot{}, false, socket.Send([]byte("3"))
			}
			return load.ScanJSON(frame)
		}, report)
		return m, nil
	}, nil
}

type boardgameMember struct {
	*load.Socket
	match, player string
}

func (m boardgameMember) update(move string, game, ply, cell int) error {
	return m.Send(fmt.Appendf(nil, `42/table,["update",{"type":"MAKE_MOVE","payload":{"type":%q,"args":[%d],"playerID":%s}},%d,%q,%s]`,
		move, cell, m.player, (game-1)*10+ply, m.match, m.player))
}

func (m boardgameMember) Move(game, ply, cell int) error { return m.update("move", game, ply, cell) }
func (m boardgameMember) Reset(game int) error           { return m.update("reset", game, 9, 0) }
