package contract

import "tttd/protocol"

// A Route is one operation of the HTTP API.
type Route struct {
	// Pattern is as net/http has it, such as "GET /api/v1/rooms/{code}".
	Pattern string
	summary string
	needs   access
	query   []string
	body    any
	status  int
	// answer is a value of the JSON's type, or a media type, or nil for no content.
	answer any
}

type access string

const (
	anyone  access = ""
	token   access = "Needs a token."
	manager access = "Needs the token of the tournament's creator, or the host's."
	host    access = "Needs the host's token."

	png, csv = "image/png", "text/csv"
)

var paging = []string{"limit", "after"}

// Routes is the HTTP API. A test compares it with what the server answers to.
var Routes = []Route{
	{"GET /healthz", "The server is alive", anyone, nil, nil, 200, Health{}},
	{"GET /readyz", "The server can store changes", anyone, nil, nil, 200, Health{}},
	{"GET /metrics", "Prometheus metrics", anyone, nil, nil, 200, "text/plain"},
	{"GET /api/v1/openapi.json", "This document", anyone, nil, nil, 200, "application/json"},
	{"GET /api/v1/schema.json", "The JSON Schema of the frames", anyone, nil, nil, 200, "application/json"},

	{"POST /api/v1/rooms", "Make a room", anyone, nil, protocol.Options{}, 201, protocol.Invite{}},
	{"GET /api/v1/rooms", "Listed rooms, newest first", anyone, paging, nil, 200, protocol.RoomList{}},
	{"GET /api/v1/rooms/{code}", "A room's state", anyone, nil, nil, 200, protocol.State{}},
	{"DELETE /api/v1/rooms/{code}", "Close a room for good", host, nil, nil, 204, nil},
	{"GET /api/v1/rooms/{code}/ws", "A room's websocket", anyone, nil, nil, 101, nil},
	{"GET /api/v1/rooms/{code}/games", "A room's games, newest first", anyone, paging, nil, 200, protocol.GameList{}},
	{"GET /api/v1/rooms/{code}/qr.png", "A room's invite as a QR code", anyone, nil, nil, 200, png},

	{"GET /api/v1/games/{game_id}", "A game's record", anyone, nil, nil, 200, protocol.Game{}},
	{"GET /api/v1/games/{game_id}/positions", "A game's board after each move", anyone, nil, nil, 200, protocol.Positions{}},
	{"GET /api/v1/games/{game_id}/analysis", "Verdicts on a game that is over", anyone, nil, nil, 200, protocol.Analysis{}},

	{"GET /api/v1/qr.png", "The home page as a QR code", anyone, nil, nil, 200, png},
	{"GET /api/v1/lobby", "What can be joined or watched now", anyone, nil, nil, 200, protocol.Lobby{}},
	{"GET /api/v1/lobby/ws", "A websocket of lobby frames", anyone, nil, nil, 101, nil},
	{"GET /api/v1/wall/ws", "A websocket of wall frames", anyone, []string{"tournament"}, nil, 101, nil},
	{"POST /api/v1/match", "A rated room that holds a seat for the caller", token, nil, protocol.Options{}, 200, protocol.Invite{}},

	{"POST /api/v1/tournaments", "Make a tournament", token, nil, protocol.TournamentOptions{}, 201, protocol.TournamentInvite{}},
	{"GET /api/v1/tournaments/{code}", "A tournament", anyone, nil, nil, 200, protocol.Tournament{}},
	{"DELETE /api/v1/tournaments/{code}", "Delete a tournament", manager, nil, nil, 204, nil},
	{"GET /api/v1/tournaments/{code}/ws", "A websocket of tournament frames", anyone, nil, nil, 101, nil},
	{"GET /api/v1/tournaments/{code}/qr.png", "A tournament's link as a QR code", anyone, nil, nil, 200, png},
	{"GET /api/v1/tournaments/{code}/standings.csv", "The standings", anyone, nil, nil, 200, csv},
	{"POST /api/v1/tournaments/{code}/start", "Start it", manager, nil, nil, 200, protocol.Tournament{}},
	{"POST /api/v1/tournaments/{code}/pause", "Hold back new games and rounds", manager, nil, nil, 200, protocol.Tournament{}},
	{"POST /api/v1/tournaments/{code}/resume", "End a pause", manager, nil, nil, 200, protocol.Tournament{}},
	{"POST /api/v1/tournaments/{code}/players", "Enter, or take over a place", token, nil, protocol.Entry{}, 200, protocol.Identity{}},
	{"PATCH /api/v1/tournaments/{code}/players/{player}", "Rename an entrant", manager, nil, protocol.Renaming{}, 200, protocol.Tournament{}},
	{"DELETE /api/v1/tournaments/{code}/players/{player}", "Withdraw, or as its manager take somebody out", token, nil, nil, 200, protocol.Tournament{}},
	{"POST /api/v1/tournaments/{code}/players/{player}/transfer", "Get the code that moves an entrant", manager, nil, nil, 200, protocol.Transfer{}},
	{"POST /api/v1/tournaments/{code}/matches/{match}/settle", "Decide a match", manager, nil, protocol.Settlement{}, 200, protocol.Tournament{}},

	{"GET /api/v1/me", "The player id of a token", token, nil, nil, 200, protocol.Identity{}},
	{"GET /api/v1/leaderboard", "A variant's best players", anyone, []string{"variant", "limit"}, nil, 200, protocol.Leaderboard{}},
	{"GET /api/v1/leaderboard.csv", "A variant's ratings", anyone, []string{"variant"}, nil, 200, csv},
	{"GET /api/v1/players/{player}", "A player's ratings", anyone, nil, nil, 200, protocol.Profile{}},
	{"PATCH /api/v1/players/{player}", "Rename or remove a player", host, nil, protocol.PlayerChange{}, 204, nil},
	{"GET /api/v1/players/{player}/games", "A player's rated games, newest first", anyone, paging, nil, 200, protocol.GameList{}},

	{"GET /api/v1/host", "What the host can act on", host, nil, nil, 200, protocol.HostView{}},
	{"PATCH /api/v1/host", "Change the host's settings", host, nil, protocol.HostSettings{}, 204, nil},
}
