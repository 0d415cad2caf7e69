package load

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/coder/websocket"
)

// A Socket is a websocket client that reuses one buffer and decodes nothing. It costs the load
// generator little, so that the server is what gets measured.
type Socket struct {
	ws     *websocket.Conn
	kind   websocket.MessageType
	buffer bytes.Buffer
}

// Dial opens a socket. It sends binary frames if binary is set, and otherwise text frames.
func Dial(ctx context.Context, url string, binary bool) (*Socket, error) {
	ws, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	kind := websocket.MessageText
	if binary {
		kind = websocket.MessageBinary
	}
	return &Socket{ws: ws, kind: kind}, nil
}

// Send writes one frame.
func (s *Socket) Send(frame []byte) error { return s.ws.Write(context.Background(), s.kind, frame) }

// Close drops the connection, which also ends any read in progress.
func (s *Socket) Close() { _ = s.ws.CloseNow() }

// ReadUntil passes each frame to handle, until handle returns done. If reading or handle fails, it
// closes the socket and returns the error. A frame is valid only until handle returns.
func (s *Socket) ReadUntil(ctx context.Context, handle func(frame []byte) (done bool, err error)) error {
	for {
		_, reader, err := s.ws.Reader(ctx)
		s.buffer.Reset()
		if err == nil {
			_, err = s.buffer.ReadFrom(reader)
		}
		done := false
		if err == nil {
			done, err = handle(s.buffer.Bytes())
		}
		if err != nil {
			s.Close()
		}
		if done || err != nil {
			return err
		}
	}
}

// Follow reads frames in the background. It calls report with each state that parse finds, and at
// last with the error that ends the reading.
func (s *Socket) Follow(parse func(frame []byte) (seen Snapshot, isState bool, err error), report func(Snapshot, error)) {
	go func() {
		report(Snapshot{}, s.ReadUntil(context.Background(), func(frame []byte) (bool, error) {
			seen, isState, err := parse(frame)
			if isState && err == nil {
				report(seen, nil)
			}
			return false, err
		}))
	}()
}

// ScanJSON finds the first "game" and "board" in JSON text, without decoding the rest. A frame with
// no board is not a state.
func ScanJSON(frame []byte) (seen Snapshot, isState bool, err error) {
	_, board, isState := bytes.Cut(frame, []byte(`"board":"`))
	if !isState {
		return Snapshot{}, false, nil
	}
	board, _, _ = bytes.Cut(board, []byte(`"`))
	_, game, _ := bytes.Cut(frame, []byte(`"game":`))
	game, _, _ = bytes.Cut(game, []byte(`,`))
	seen.Game, err = strconv.Atoi(string(game))
	if err != nil {
		return Snapshot{}, false, fmt.Errorf("a state has no game: %s", frame)
	}
	seen.Board = string(board)
	return seen, true, nil
}
