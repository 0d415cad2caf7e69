package server

import "tttd/internal/contract"

// pages maps routes to the scripts in web/assets/pages.
var pages = map[string]string{
	"GET /{$}":          "home",
	"GET /r/{code}":     "room",
	"GET /r/{code}/{$}": "room",
	"GET /g/{game_id}":  "replay",
	"GET /t/new":        "organise",
	"GET /t/{code}":     "tournament",
	"GET /wall":         "wall",
	"GET /leaderboard":  "leaderboard",
	"GET /p/{player}":   "player",
	"GET /host":         "host",
}

func (s *Server) api() map[string]handler {
	return map[string]handler{
		"GET /healthz":             s.alive,
		"GET /readyz":              s.ready,
		"GET /api/v1/openapi.json": s.document(contract.OpenAPI),
		"GET /api/v1/schema.json":  s.document(contract.Schema),

		"POST /api/v1/rooms":              s.createRoom,
		"GET /api/v1/rooms":               s.listRooms,
		"GET /api/v1/rooms/{code}":        s.roomState,
		"DELETE /api/v1/rooms/{code}":     s.forHost(s.closeRoom),
		"GET /api/v1/rooms/{code}/ws":     s.roomSocket,
		"GET /api/v1/rooms/{code}/games":  s.roomGames,
		"GET /api/v1/rooms/{code}/qr.png": s.roomQR,

		"GET /api/v1/games/{game_id}":           s.game,
		"GET /api/v1/games/{game_id}/positions": s.gamePositions,
		"GET /api/v1/games/{game_id}/analysis":  s.gameAnalysis,

		"GET /api/v1/qr.png":   s.homeQR,
		"GET /api/v1/lobby":    s.lobby,
		"GET /api/v1/lobby/ws": s.lobbySocket,
		"GET /api/v1/wall/ws":  s.wallSocket,
		"POST /api/v1/match":   s.signed(s.quickMatch),

		"POST /api/v1/tournaments":                                  s.signed(s.createTournament),
		"GET /api/v1/tournaments/{code}":                            s.showing(s.tournament),
		"DELETE /api/v1/tournaments/{code}":                         s.signed(s.deleteTournament),
		"GET /api/v1/tournaments/{code}/ws":                         s.tournamentSocket,
		"GET /api/v1/tournaments/{code}/qr.png":                     s.showing(s.tournamentQR),
		"GET /api/v1/tournaments/{code}/standings.csv":              s.showing(s.standingsCSV),
		"POST /api/v1/tournaments/{code}/start":                     s.changing(s.start),
		"POST /api/v1/tournaments/{code}/pause":                     s.changing(s.pause),
		"POST /api/v1/tournaments/{code}/resume":                    s.changing(s.resume),
		"POST /api/v1/tournaments/{code}/players":                   s.changing(s.enter),
		"PATCH /api/v1/tournaments/{code}/players/{player}":         s.changing(s.renameEntrant),
		"DELETE /api/v1/tournaments/{code}/players/{player}":        s.changing(s.withdraw),
		"POST /api/v1/tournaments/{code}/players/{player}/transfer": s.changing(s.offerTransfer),
		"POST /api/v1/tournaments/{code}/matches/{match}/settle":    s.changing(s.settle),

		"GET /api/v1/me":                     s.signed(s.whoAmI),
		"GET /api/v1/leaderboard":            s.leaderboard,
		"GET /api/v1/leaderboard.csv":        s.leaderboardCSV,
		"GET /api/v1/players/{player}":       s.profile,
		"PATCH /api/v1/players/{player}":     s.forHost(s.changePlayer),
		"GET /api/v1/players/{player}/games": s.playerGames,

		"GET /api/v1/host":   s.forHost(s.hostView),
		"PATCH /api/v1/host": s.forHost(s.hostSettings),
	}
}
