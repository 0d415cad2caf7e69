// Package client talks to a tttd server. A [Client] makes HTTP requests and
// joins rooms, a [Conn] is one place in a room, and [Client.Play] and
// [Client.PlayTournament] run a bot.
//
// A refusal by the server is a [*protocol.Error]; [protocol.CodeOf] gives its code.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"tttd/protocol"
)

// A Client is one player at one server. It may be used from many goroutines at once.
type Client struct {
	// URL is the server's root, such as "http://localhost:8080".
	URL string
	// Token is the secret that identifies the player; see [protocol.NewToken]. If it is empty, each
	// call that joins or plays does so as a new player, and requests that need a player fail.
	Token string
	// Name is the player's name, which others see. If it is empty, the server picks a name.
	Name string
	// Program has the player shown as a bot, and keeps its games off the leaderboard.
	Program bool
	// HTTP makes the requests. The default is [http.DefaultClient].
	HTTP *http.Client
}

// CreateRoom makes a room, without joining it.
func (c Client) CreateRoom(ctx context.Context, options protocol.Options) (protocol.Invite, error) {
	return request[protocol.Invite](ctx, c, http.MethodPost, options, "rooms")
}

// State returns a room's current state.
func (c Client) State(ctx context.Context, code string) (protocol.State, error) {
	return request[protocol.State](ctx, c, http.MethodGet, nil, "rooms", code)
}

// Game returns a game's record.
func (c Client) Game(ctx context.Context, id string) (protocol.Game, error) {
	return request[protocol.Game](ctx, c, http.MethodGet, nil, "games", id)
}

// Ready returns nil if the server is able to serve.
func (c Client) Ready(ctx context.Context) error {
	return c.Do(ctx, http.MethodGet, "/readyz", nil, nil)
}

// Do calls any route that answers in JSON, such as "/api/v1/rooms?limit=5". It sends body as JSON
// and reads the answer into result; either may be nil. A refusal is a [*protocol.Error].
func (c Client) Do(ctx context.Context, method, path string, body, result any) error {
	var sent []byte
	address, err := c.address(path)
	if err == nil && body != nil {
		sent, err = json.Marshal(body)
	}
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusUnauthorized && c.Token == "" {
		return protocol.Errorf(protocol.CodeBadToken, "this needs a Client.Token; protocol.NewToken makes one")
	} else if response.StatusCode >= http.StatusMultipleChoices {
		return refusalIn(response)
	}
	answer, err := io.ReadAll(response.Body)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

func request[T any](ctx context.Context, c Client, method string, body any, segments ...string) (result T, err error) {
	err = c.Do(ctx, method, apiPath(segments...), body, &result)
	return result, err
}

func apiPath(segments ...string) string {
	path := "/api/v1"
	for _, segment := range segments {
		path += "/" + url.PathEscape(segment)
	}
	return path
}

func (c Client) address(path string) (string, error) {
	if root, err := url.Parse(c.URL); err != nil || root.Host == "" {
		return "", protocol.Errorf(protocol.CodeBadRequest, "%q is not a server's address, such as http://localhost:8080", c.URL)
	}
	return strings.TrimRight(c.URL, "/") + path, nil
}

// refusalIn returns the error that a failed response carries.
func refusalIn(response *http.Response) error {
	var refusal protocol.Error
	switch {
	case json.NewDecoder(response.Body).Decode(&refusal) == nil && refusal.Code != "":
		return &refusal
	case response.StatusCode == http.StatusNotFound:
		return protocol.Errorf(protocol.CodeNotFound, "there is no tttd at this address; check its path")
	}
	return fmt.Errorf("the server answered %s", response.Status)
}

// QuickMatch asks for an opponent, and returns a rated room in which a seat is held for the
// client's token. Join the room soon, or the seat is given up.
func (c Client) QuickMatch(ctx context.Context, options protocol.Options) (protocol.Invite, error) {
	return request[protocol.Invite](ctx, c, http.MethodPost, options, "match")
}
