package harness

import (
	"tttd/client"
	"tttd/protocol"
)

// NewClient returns a client for a new player, with a fresh token. It sends no request.
func (s Server) NewClient(name string) client.Client {
	return client.Client{URL: s.URL, Name: name, Token: protocol.NewToken(), HTTP: s.HTTPClient()}
}

// Redirect returns a copy of a client that talks to this server, as the same player.
func (s Server) Redirect(who client.Client) client.Client {
	who.URL, who.HTTP = s.URL, s.HTTPClient()
	return who
}

// PlayerID returns the id that a client's token gives.
func PlayerID(who client.Client) string { return Must(protocol.PlayerID(who.Token)) }
