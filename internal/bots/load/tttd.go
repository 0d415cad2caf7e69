package load

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"tttd/client"
	"tttd/protocol"
)

// HTTP is the client for a target's HTTP requests. It keeps enough idle connections for all the
// rooms that are made at the same time.
var HTTP = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: joiningAtOnce}}

// TTTD is the URL of a tttd server, as a [Target].
type TTTD string

// NewRoom implements [Target].
func (url TTTD) NewRoom(ctx context.Context) (JoinFunc, error) {
	invite, err := client.Client{URL: string(url), HTTP: HTTP}.CreateRoom(ctx, protocol.Options{})
	return func(ctx context.Context, member int, report func(Snapshot, error)) (Member, error) {
		socket, err := Dial(ctx, strings.TrimSuffix(string(url), "/")+"/api/v1/rooms/"+invite.Room+"/ws", false)
		if err != nil {
			return nil, err
		}
		join := protocol.Command{Type: protocol.CommandJoin}
		if member > 1 {
			join.As = protocol.RoleSpectator
		}
		_ = socket.Send(protocol.Encode(join)) // if this fails, reading says why
		if err := socket.ReadUntil(ctx, func(frame []byte) (bool, error) {
			_, isState, err := parseFrame(frame)
			return isState, err
		}); err != nil {
			return nil, err
		}
		socket.Follow(parseFrame, report)
		return tttdMember{socket}, nil
	}, err
}

// parseFrame finds the state in one of tttd's frames, and turns an error frame into an error.
func parseFrame(frame []byte) (seen Snapshot, isState bool, err error) {
	if bytes.HasPrefix(frame, []byte(`{"type":"error"`)) {
		decoded, err := protocol.DecodeFrame(frame)
		if refusal, ok := decoded.(*protocol.Refusal); ok {
			err = &refusal.Error
		}
		return Snapshot{}, false, err
	}
	return ScanJSON(frame)
}

// A tttdMember sends the same commands as the browser client. Its moves have ids, so the server
// also pays for an ack to each.
type tttdMember struct{ *Socket }

func (m tttdMember) Move(game, ply, cell int) error {
	return m.Send(fmt.Appendf(nil, `{"type":"move","game":%d,"ply":%d,"cell":%d,"id":%d}`, game, ply, cell, game*stepsPerGame+ply))
}

func (m tttdMember) Reset(game int) error {
	return m.Send(fmt.Appendf(nil, `{"type":"reset","game":%d}`, game))
}
