package client

import (
	"context"
	"net/http"

	"tttd/protocol"
)

// CreateTournament makes a tournament, which the client's token may then start and manage.
func (c Client) CreateTournament(ctx context.Context, options protocol.TournamentOptions) (protocol.TournamentInvite, error) {
	return request[protocol.TournamentInvite](ctx, c, http.MethodPost, options, "tournaments")
}

// Enter takes a place in a tournament, and returns the player's public id.
func (c Client) Enter(ctx context.Context, code string) (player string, err error) {
	identity, err := request[protocol.Identity](ctx, c, http.MethodPost, protocol.Entry{Name: c.Name, Program: c.Program}, "tournaments", code, "players")
	return identity.Player, err
}

// StartTournament begins a tournament's first round. The client must be the organiser.
func (c Client) StartTournament(ctx context.Context, code string) (protocol.Tournament, error) {
	return request[protocol.Tournament](ctx, c, http.MethodPost, nil, "tournaments", code, "start")
}

// Tournament returns a tournament with all its matches.
func (c Client) Tournament(ctx context.Context, code string) (protocol.Tournament, error) {
	return request[protocol.Tournament](ctx, c, http.MethodGet, nil, "tournaments", code)
}

// LiveTournament is [Client.Tournament] with only the recent matches that the tournament's
// websocket would send, which keeps the answer small.
func (c Client) LiveTournament(ctx context.Context, code string) (t protocol.Tournament, err error) {
	err = c.Do(ctx, http.MethodGet, apiPath("tournaments", code)+"?live", nil, &t)
	return t, err
}
