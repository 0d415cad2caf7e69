package api

import (
	"tttd/internal/process/gate"
	"tttd/internal/transport/contract"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// pages maps the route of each page to the name of its script in web/assets/pages.
var pages = map[string]string{
	"GET /{$}":             "home",
	"GET /r/{code}":        "room",
	"GET /r/{code}/{$}":    "room",
	"GET /g/{game_id}":     "replay",
	"GET /t/new":           "organise",
	"GET /t/{code}":        "tournament",
	"GET /tournaments":     "past",
	"GET /learn/{variant}": "learn",
	"GET /puzzle":          "puzzle",
	"GET /wall":            "wall",
	"GET /season":          "season",
	"GET /leaderboard":     "leaderboard",
	"GET /p/{player}":      "player",
	"GET /me":              "me",
	"GET /remote":          "remote",
	"GET /print/{code}":    "print",
	"GET /rival/{player}":  "rival",
	"GET /host":            "host",
}

// A route is one entry of the table from which requests are served, guarded and documented. A heavy
// route waits for its turn at the gate that limits costly work.
type route struct {
	cost   gate.Cost
	handle handler
	contract.Route
}

// Routes describes the public HTTP API, for the generated documents.
func Routes() (routes []contract.Route) {
	for _, route := range new(Server).api() {
		routes = append(routes, route.Route)
	}
	return routes
}

// api returns the routes of the public HTTP API.
func (s *Server) api() []route {
	type doc = contract.Route
	const light, heavy = gate.Light, gate.Heavy
	const png, csv = "image/png", "text/csv"
	const badRequest, badOptions = protocol.CodeBadRequest, protocol.CodeBadOptions
	paging := []string{"limit", "after"}
	return []route{
		{light, alive, doc{Name: "getHealth", Pattern: "GET /healthz",
			Summary: "The server is alive", Status: 200, Answer: contract.Health{}}},
		{light, s.ready, doc{Name: "getReadiness", Pattern: "GET /readyz",
			Summary: "The server can store changes, and has any certificate that it needs", Status: 200, Answer: contract.Health{}}},
		{light, s.metrics, doc{Name: "getMetrics", Pattern: "GET /metrics",
			Summary: "Prometheus metrics", Needs: contract.Host, Status: 200, Answer: "text/plain"}},
		{heavy, openAPI, doc{Name: "getOpenAPI", Pattern: "GET /api/v1/openapi.json",
			Summary: "This document", Status: 200, Answer: "application/json"}},
		{heavy, schema, doc{Name: "getSchema", Pattern: "GET /api/v1/schema.json",
			Summary: "The JSON Schema of the frames", Status: 200, Answer: "application/json"}},

		{light, s.rateLimited(limit.NewRooms, withBody(badOptions, s.createRoom)), doc{Name: "createRoom", Pattern: "POST /api/v1/rooms",
			Summary: "Make a room", Body: protocol.NewRoom{}, Status: 201, Answer: protocol.Invite{}}},
		{heavy, s.listRooms, doc{Name: "listRooms", Pattern: "GET /api/v1/rooms",
			Summary: "Listed rooms, newest first", Query: paging, Status: 200, Answer: protocol.RoomList{}}},
		{light, s.roomState, doc{Name: "getRoom", Pattern: "GET /api/v1/rooms/{code}",
			Summary: "A room's state", Status: 200, Answer: protocol.State{}}},
		{light, s.closeRoom, doc{Name: "closeRoom", Pattern: "DELETE /api/v1/rooms/{code}",
			Summary: "Close a room for good", Needs: contract.Host, Status: 204}},
		{light, s.followRoom, doc{Name: "followRoom", Pattern: "GET /api/v1/rooms/{code}/ws",
			Summary: "A room's websocket", Status: 101}},
		{heavy, s.roomGames, doc{Name: "listRoomGames", Pattern: "GET /api/v1/rooms/{code}/games",
			Summary: "A room's games, newest first", Query: paging, Status: 200, Answer: protocol.GameList{}}},
		{heavy, s.hint, doc{Name: "getHint", Pattern: "GET /api/v1/rooms/{code}/hint",
			Summary: "A good move, in a room with a bot or on one device", Status: 200, Answer: protocol.Hint{}}},
		{heavy, s.roomQR, doc{Name: "getRoomQR", Pattern: "GET /api/v1/rooms/{code}/qr.png",
			Summary: "A room's invite as a QR code", Query: []string{"watch"}, Status: 200, Answer: png}},

		{light, s.game, doc{Name: "getGame", Pattern: "GET /api/v1/games/{game_id}",
			Summary: "A game's record", Status: 200, Answer: protocol.Game{}}},
		{heavy, s.withGame(gamePositions), doc{Name: "getGamePositions", Pattern: "GET /api/v1/games/{game_id}/positions",
			Summary: "A game's board after each move", Status: 200, Answer: protocol.Positions{}}},
		{heavy, s.withGame(gamePicture), doc{Name: "getGamePicture", Pattern: "GET /api/v1/games/{game_id}/board.png",
			Summary: "A game's board after some moves, or at its end", Query: []string{"ply"}, Status: 200, Answer: png}},
		{heavy, s.withGame(s.gameAnalysis), doc{Name: "getGameAnalysis", Pattern: "GET /api/v1/games/{game_id}/analysis",
			Summary: "Verdicts on a game that is over", Status: 200, Answer: protocol.Analysis{}}},
		{heavy, s.withGame(gameAttempt), doc{Name: "getGameAttempt", Pattern: "GET /api/v1/games/{game_id}/attempt",
			Summary: "The verdict on another move in a game that is over", Query: []string{"ply", "cell"}, Status: 200, Answer: protocol.MoveAnalysis{}}},

		{heavy, s.homeQR, doc{Name: "getHomeQR", Pattern: "GET /api/v1/qr.png",
			Summary: "The home page as a QR code", Status: 200, Answer: png}},
		{heavy, s.lobby, doc{Name: "getLobby", Pattern: "GET /api/v1/lobby",
			Summary: "What can be joined or watched now", Status: 200, Answer: protocol.Lobby{}}},
		{light, s.followLobby, doc{Name: "followLobby", Pattern: "GET /api/v1/lobby/ws",
			Summary: "A websocket of lobby frames", Status: 101}},
		{light, s.followWall, doc{Name: "followWall", Pattern: "GET /api/v1/wall/ws",
			Summary: "A websocket of wall frames", Query: []string{"tournament"}, Status: 101}},
		{light, s.rateLimited(limit.NewRooms, withBody(badOptions, s.quickMatch)), doc{Name: "quickMatch", Pattern: "POST /api/v1/match",
			Summary: "A rated room that holds a seat for the caller",
			Needs:   contract.Player, Body: protocol.Options{}, Status: 200, Answer: protocol.Invite{}}},
		{light, s.cancelSearch, doc{Name: "cancelQuickMatch", Pattern: "DELETE /api/v1/match",
			Summary: "Give up a quick match that has not begun", Needs: contract.Player, Status: 204}},

		{heavy, s.rateLimited(limit.NewTournaments, withBody(badOptions, s.createTournament)), doc{Name: "createTournament", Pattern: "POST /api/v1/tournaments",
			Summary: "Make a tournament",
			Needs:   contract.Player, Body: protocol.TournamentOptions{}, Status: 201, Answer: protocol.TournamentInvite{}}},
		{heavy, s.listTournaments, doc{Name: "listTournaments", Pattern: "GET /api/v1/tournaments",
			Summary: "Listed tournaments, by default the finished ones, newest first",
			Query:   []string{"status", "limit", "after"}, Status: 200, Answer: protocol.TournamentList{}}},
		{heavy, s.tournament, doc{Name: "getTournament", Pattern: "GET /api/v1/tournaments/{code}",
			Summary: "A tournament, with every match or with the live ones", Query: []string{"live"}, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenCount(s.deleteTournament), doc{Name: "deleteTournament", Pattern: "DELETE /api/v1/tournaments/{code}",
			Summary: "Delete a tournament", Needs: contract.Organiser, Status: 204}},
		{light, s.followTournament, doc{Name: "followTournament", Pattern: "GET /api/v1/tournaments/{code}/ws",
			Summary: "A websocket of tournament frames", Status: 101}},
		{heavy, s.tournamentQR, doc{Name: "getTournamentQR", Pattern: "GET /api/v1/tournaments/{code}/qr.png",
			Summary: "A tournament's link as a QR code", Status: 200, Answer: png}},
		{heavy, s.standingsCSV, doc{Name: "exportStandings", Pattern: "GET /api/v1/tournaments/{code}/standings.csv",
			Summary: "The standings", Status: 200, Answer: csv}},
		{heavy, s.gamesCSV, doc{Name: "exportGamesAsCSV", Pattern: "GET /api/v1/tournaments/{code}/games.csv",
			Summary: "Every game that has ended", Status: 200, Answer: csv}},
		{heavy, s.gamesNDJSON, doc{Name: "exportGamesAsNDJSON", Pattern: "GET /api/v1/tournaments/{code}/games.ndjson",
			Summary: "Every game that has ended, a MatchGame on each line", Status: 200, Answer: "application/x-ndjson"}},
		{heavy, withBody(badOptions, s.enterBot), doc{Name: "enterBot", Pattern: "POST /api/v1/tournaments/{code}/bots",
			Summary: "Enter a built-in bot", Needs: contract.Organiser, Body: protocol.BotEntry{}, Status: 200, Answer: protocol.Identity{}}},
		{heavy, s.thenTournament(s.start), doc{Name: "startTournament", Pattern: "POST /api/v1/tournaments/{code}/start",
			Summary: "Start it", Needs: contract.Organiser, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(s.pause), doc{Name: "pauseTournament", Pattern: "POST /api/v1/tournaments/{code}/pause",
			Summary: "Hold back new games and rounds", Needs: contract.Organiser, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(s.resume), doc{Name: "resumeTournament", Pattern: "POST /api/v1/tournaments/{code}/resume",
			Summary: "End a pause", Needs: contract.Organiser, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(s.finish), doc{Name: "finishTournament", Pattern: "POST /api/v1/tournaments/{code}/finish",
			Summary: "Pair nothing more, and end when the matches in play have", Needs: contract.Organiser, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(withBody(badRequest, s.extend)), doc{Name: "extendArena", Pattern: "POST /api/v1/tournaments/{code}/extend",
			Summary: "Give an arena more time", Needs: contract.Organiser, Body: protocol.Extension{}, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(withBody(badRequest, s.announce)), doc{Name: "announce", Pattern: "POST /api/v1/tournaments/{code}/announce",
			Summary: "Show a line on the wall and the phones", Needs: contract.Organiser, Body: protocol.Announcement{}, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(withBody(badRequest, s.moveToTeam)), doc{Name: "moveToTeam", Pattern: "POST /api/v1/tournaments/{code}/players/{player}/team",
			Summary: "Move an entrant who has not played", Needs: contract.Organiser, Body: protocol.TeamChoice{}, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.rateLimited(limit.Newcomers, withBody(badRequest, s.enter)), doc{Name: "enterTournament", Pattern: "POST /api/v1/tournaments/{code}/players",
			Summary: "Enter, or take over a place",
			Needs:   contract.Player, Body: protocol.Entry{}, Status: 200, Answer: protocol.Identity{}}},
		{heavy, s.thenTournament(withBody(badRequest, s.renameEntrant)), doc{Name: "renameEntrant", Pattern: "PATCH /api/v1/tournaments/{code}/players/{player}",
			Summary: "Rename an entrant", Needs: contract.Organiser, Body: protocol.Renaming{}, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(s.withdraw), doc{Name: "withdrawEntrant", Pattern: "DELETE /api/v1/tournaments/{code}/players/{player}",
			Summary: "Withdraw, or as its organiser take somebody out", Needs: contract.Player, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.thenTournament(withBody(badRequest, s.rest)), doc{Name: "restEntrant", Pattern: "POST /api/v1/tournaments/{code}/players/{player}/rest",
			Summary: "Sit out an arena's pairings, or come back",
			Needs:   contract.Player, Body: protocol.Rest{}, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.candidates, doc{Name: "listPlayOffCandidates", Pattern: "GET /api/v1/tournaments/{code}/play-off",
			Summary: "Who can be in a play-off", Needs: contract.Organiser, Status: 200, Answer: protocol.Candidates{}}},
		{heavy, s.rateLimited(limit.NewTournaments, withBody(badOptions, s.playOff)), doc{Name: "startPlayOff", Pattern: "POST /api/v1/tournaments/{code}/play-off",
			Summary: "Start a knockout between the best of a finished one",
			Needs:   contract.Organiser, Body: protocol.PlayOff{}, Status: 200, Answer: protocol.TournamentInvite{}}},
		{light, s.crowdGame, doc{Name: "createCrowdGame", Pattern: "POST /api/v1/tournaments/{code}/crowd",
			Summary: "Make a room in which everyone plays the champion", Needs: contract.Organiser, Status: 200, Answer: protocol.Invite{}}},
		{heavy, s.thenTournament(s.unbar), doc{Name: "unbarEntrant", Pattern: "DELETE /api/v1/tournaments/{code}/barred/{player}",
			Summary: "Let back somebody who was taken out", Needs: contract.Organiser, Status: 200, Answer: protocol.Tournament{}}},
		{heavy, s.offerTransfer, doc{Name: "transferEntrant", Pattern: "POST /api/v1/tournaments/{code}/players/{player}/transfer",
			Summary: "Get the code that moves an entrant", Needs: contract.Organiser, Status: 200, Answer: protocol.Transfer{}}},
		{heavy, s.thenTournament(withBody(badRequest, s.settle)), doc{Name: "settleMatch", Pattern: "POST /api/v1/tournaments/{code}/matches/{match}/settle",
			Summary: "Decide a match", Needs: contract.Organiser, Body: protocol.Settlement{}, Status: 200, Answer: protocol.Tournament{}}},

		{heavy, withBody(badOptions, s.beginEvening), doc{Name: "beginEvening", Pattern: "POST /api/v1/evenings",
			Summary: "Begin an evening, unless one is on",
			Needs:   contract.Host, Body: protocol.EveningOptions{}, Status: 201, Answer: protocol.EveningInvite{}}},
		{light, s.evening, doc{Name: "getEvening", Pattern: "GET /api/v1/evenings/{code}",
			Summary: "How far an evening has got", Status: 200, Answer: protocol.Evening{}}},
		{heavy, withBody(badRequest, s.changeEvening), doc{Name: "changeEvening", Pattern: "PATCH /api/v1/evenings/{code}",
			Summary: "Leave an evening out of its season, or count it again",
			Needs:   contract.Host, Body: protocol.EveningChange{}, Status: 200, Answer: protocol.Evening{}}},
		{heavy, s.thenCount(withBody(badRequest, s.takeStep)), doc{Name: "takeStep", Pattern: "POST /api/v1/evenings/{code}/steps",
			Summary: "Take an evening to a later step", Needs: contract.Host, Body: protocol.StepRequest{}, Status: 200, Answer: protocol.Evening{}}},

		{heavy, s.season, doc{Name: "getSeason", Pattern: "GET /api/v1/season",
			Summary: "The table of the current season, or of an earlier one", Query: []string{"season"}, Status: 200, Answer: protocol.Season{}}},
		{heavy, s.seasonCSV, doc{Name: "exportSeason", Pattern: "GET /api/v1/season.csv",
			Summary: "The same table", Query: []string{"season"}, Status: 200, Answer: csv}},
		{heavy, withBody(badRequest, s.beginSeason), doc{Name: "beginSeason", Pattern: "POST /api/v1/season",
			Summary: "End the season, and begin the next", Needs: contract.Host, Body: protocol.NewSeason{}, Status: 200, Answer: protocol.Season{}}},

		{light, s.dailyPuzzle, doc{Name: "getDailyPuzzle", Pattern: "GET /api/v1/puzzles/daily",
			Summary: "A date's puzzle, without its answer", Query: []string{"date"}, Status: 200, Answer: protocol.Puzzle{}}},
		{light, s.practising(withBody(badRequest, s.attemptPuzzle)), doc{Name: "attemptPuzzle", Pattern: "POST /api/v1/puzzles/{puzzle}/attempts",
			Summary: "The verdict on the last of a solver's moves",
			Needs:   contract.Player, Body: protocol.PuzzleAttempt{}, Status: 200, Answer: protocol.PuzzleVerdict{}}},

		{light, s.whoAmI, doc{Name: "getMe", Pattern: "GET /api/v1/me",
			Summary: "Who a token is", Needs: contract.Player, Status: 200, Answer: protocol.Identity{}}},
		{light, s.rateLimited(limit.PlayerChanges, withBody(badRequest, s.changeMe)), doc{Name: "renameMe", Pattern: "PATCH /api/v1/me",
			Summary: "Change the caller's name or face, everywhere",
			Needs:   contract.Player, Body: protocol.SelfChange{}, Status: 200, Answer: protocol.Identity{}}},
		{light, s.rateLimited(limit.PlayerChanges, s.eraseMe), doc{Name: "eraseMe", Pattern: "DELETE /api/v1/me",
			Summary: "Erase the caller", Needs: contract.Player, Status: 204}},
		{light, s.followMe, doc{Name: "followMe", Pattern: "GET /api/v1/me/ws",
			Summary: "The personal websocket", Status: 101}},
		{light, s.withAgenda(myCalls), doc{Name: "listMyCalls", Pattern: "GET /api/v1/me/calls",
			Summary: "What waits for the caller, the most urgent first", Needs: contract.Player, Status: 200, Answer: protocol.CallList{}}},
		{heavy, s.withAgenda(s.myRooms), doc{Name: "listMyRooms", Pattern: "GET /api/v1/me/rooms",
			Summary: "The caller's rooms, those that wait for them first",
			Needs:   contract.Player, Query: paging, Status: 200, Answer: protocol.OwnRoomList{}}},
		{heavy, s.myGames, doc{Name: "listMyGames", Pattern: "GET /api/v1/me/games",
			Summary: "The caller's ended games, newest first",
			Needs:   contract.Player, Query: paging, Status: 200, Answer: protocol.GameList{}}},
		{heavy, s.withAgenda(s.myRivals), doc{Name: "listMyRivals", Pattern: "GET /api/v1/me/rivals",
			Summary: "People with whom the caller has finished a game, the latest first",
			Needs:   contract.Player, Query: []string{"hidden", "limit", "after"}, Status: 200, Answer: protocol.RivalList{}}},
		{light, s.withAgenda(s.myRival), doc{Name: "getRival", Pattern: "GET /api/v1/me/rivals/{player}",
			Summary: "One of them", Needs: contract.Player, Status: 200, Answer: protocol.Rival{}}},
		{heavy, s.gamesTogether, doc{Name: "listGamesTogether", Pattern: "GET /api/v1/me/rivals/{player}/games",
			Summary: "The caller's ended games with one, newest first", Needs: contract.Player, Query: paging, Status: 200, Answer: protocol.GameList{}}},
		{light, s.rateLimited(limit.PlayerChanges, s.hideRival), doc{Name: "hideRival", Pattern: "DELETE /api/v1/me/rivals/{player}",
			Summary: "Hide one, who can then no longer invite the caller", Needs: contract.Player, Status: 204}},
		{light, s.rateLimited(limit.PlayerChanges, s.unhideRival), doc{Name: "unhideRival", Pattern: "POST /api/v1/me/rivals/{player}",
			Summary: "Stop hiding one", Needs: contract.Player, Status: 204}},
		{light, s.declineChallenge, doc{Name: "declineChallenge", Pattern: "DELETE /api/v1/me/rivals/{player}/challenge",
			Summary: "Decline one's challenge, or take back the caller's own", Needs: contract.Player, Status: 204}},
		{heavy, s.rateLimited(limit.PlayerChanges, s.linkMe), doc{Name: "createLinkCode", Pattern: "POST /api/v1/me/link",
			Summary: "A code for another device, good once for ten minutes",
			Needs:   contract.Player, Status: 200, Answer: protocol.DeviceCode{}}},
		{light, s.rateLimited(limit.PlayerChanges, s.newRecoveryCode), doc{Name: "createRecoveryCode", Pattern: "POST /api/v1/me/recovery",
			Summary: "A code that is good until the next is made", Needs: contract.Player, Status: 200, Answer: protocol.DeviceCode{}}},
		{light, s.rateLimited(limit.PlayerChanges, s.thenCount(withBody(badRequest, s.adopt))), doc{Name: "adoptPlayer", Pattern: "POST /api/v1/me/adopt",
			Summary: "Become the player whom a code is for",
			Needs:   contract.Player, Body: protocol.DeviceCode{}, Status: 200, Answer: protocol.Identity{}}},
		{light, s.rateLimited(limit.PlayerChanges, s.signOutOthers), doc{Name: "signOutOtherDevices", Pattern: "DELETE /api/v1/me/devices",
			Summary: "Sign out the caller's other devices, and cancel their codes", Needs: contract.Player, Status: 204}},

		{heavy, s.leaderboard, doc{Name: "getLeaderboard", Pattern: "GET /api/v1/leaderboard",
			Summary: "A variant's best players", Query: []string{"variant", "limit", "hours"}, Status: 200, Answer: protocol.Leaderboard{}}},
		{heavy, s.leaderboardCSV, doc{Name: "exportLeaderboard", Pattern: "GET /api/v1/leaderboard.csv",
			Summary: "A variant's ratings", Query: []string{"variant", "hours"}, Status: 200, Answer: csv}},
		{light, s.profile, doc{Name: "getPlayer", Pattern: "GET /api/v1/players/{player}",
			Summary: "A player's ratings", Status: 200, Answer: protocol.Profile{}}},
		{light, withBody(badRequest, s.changePlayer), doc{Name: "changePlayer", Pattern: "PATCH /api/v1/players/{player}",
			Summary: "Rename or remove a player", Needs: contract.Host, Body: protocol.PlayerChange{}, Status: 204}},
		{light, s.erasePlayer, doc{Name: "erasePlayer", Pattern: "DELETE /api/v1/players/{player}",
			Summary: "Erase a player", Needs: contract.Host, Status: 204}},
		{heavy, s.linkPlayer, doc{Name: "linkPlayer", Pattern: "POST /api/v1/players/{player}/link",
			Summary: "A link code for somebody who has lost their secret", Needs: contract.Host, Status: 200, Answer: protocol.DeviceCode{}}},
		{heavy, s.searchPlayers, doc{Name: "searchPlayers", Pattern: "GET /api/v1/players",
			Summary: "Find players by name", Needs: contract.Host, Query: []string{"name"}, Status: 200, Answer: protocol.KnownPlayers{}}},
		{heavy, s.playerGames, doc{Name: "listPlayerGames", Pattern: "GET /api/v1/players/{player}/games",
			Summary: "A player's rated games, newest first", Query: paging, Status: 200, Answer: protocol.GameList{}}},

		{heavy, s.hostView, doc{Name: "getHostView", Pattern: "GET /api/v1/host",
			Summary: "What the host can act on", Needs: contract.Host, Status: 200, Answer: protocol.HostView{}}},
		{light, withBody(badRequest, s.hostSettings), doc{Name: "changeHostSettings", Pattern: "PATCH /api/v1/host",
			Summary: "Change the host's settings", Needs: contract.Host, Body: protocol.HostSettings{}, Status: 204}},
	}
}

// internalRoutes returns the routes for our own pages and nodes. They are no part of the public
// API, and may change in any release.
func (s *Server) internalRoutes() []route {
	type doc = contract.Route
	const light, heavy = gate.Light, gate.Heavy
	return []route{
		{light, s.followScreens, doc{Pattern: "GET /api/screens"}},
		{light, s.restoreSecret, doc{Pattern: "GET /" + secretPath}},
		{light, s.keepSecret, doc{Pattern: "PUT /" + secretPath}},
		{heavy, lessonOf, doc{Pattern: "GET /api/screens/lessons/{variant}"}},
		{light, s.roomsInSight, doc{Pattern: "GET /api/screens/in-sight", Needs: contract.Player}},

		{light, s.newSignInCode, doc{Pattern: "POST /api/screens/sign-in-codes", Needs: contract.Host}},
		{light, s.rateLimited(limit.WrongCodes, withBody(protocol.CodeBadRequest, s.signIn)), doc{Pattern: "POST /api/screens/sign-in"}},
		{light, s.hostQR, doc{Pattern: "GET /api/screens/host-qr", Needs: contract.Host}},
		{heavy, s.trialQR, doc{Pattern: "GET /api/screens/trial-qr.png"}},
		{light, withBody(protocol.CodeBadRequest, s.chooseAddress), doc{Pattern: "POST /api/screens/address", Needs: contract.Host}},
		{heavy, withBody(protocol.CodeBadOptions, s.beginRehearsal), doc{Pattern: "POST /api/screens/rehearsals", Needs: contract.Host}},
		{light, s.makeRehearsal, doc{Pattern: "POST /api/screens/evenings/{code}/rehearsal", Needs: contract.Host}},
		{heavy, s.backup, doc{Pattern: "GET /api/screens/backup", Needs: contract.Host}},

		{light, s.rateLimited(limit.Cheers, withBody(protocol.CodeBadRequest, s.pick)), doc{Pattern: "POST /api/screens/evenings/{code}/picks", Needs: contract.Player}},
		{light, s.rateLimited(limit.Cheers, withBody(protocol.CodeBadRequest, s.react)), doc{Pattern: "POST /api/screens/evenings/{code}/reactions", Needs: contract.Player}},

		{heavy, s.searchRegulars, doc{Pattern: "GET /api/screens/evenings/{code}/regulars", Needs: contract.Player}},
		{heavy, s.rateLimited(limit.Claims, withBody(protocol.CodeBadRequest, s.claim)), doc{Pattern: "POST /api/screens/evenings/{code}/claims", Needs: contract.Player}},
		{light, s.rateLimited(limit.PlayerChanges, s.withdrawClaim), doc{Pattern: "DELETE /api/screens/claims", Needs: contract.Player}},
		{heavy, s.thenCount(s.confirmClaim), doc{Pattern: "POST /api/screens/claims/{claim}", Needs: contract.Host}},
		{light, s.declineClaim, doc{Pattern: "DELETE /api/screens/claims/{claim}", Needs: contract.Host}},

		{light, s.practising(withBody(protocol.CodeBadRequest, s.hintForPuzzle)), doc{Pattern: "POST /api/screens/puzzles/{puzzle}/hints", Needs: contract.Player}},
		{light, s.progress, doc{Pattern: "GET /api/screens/progress", Needs: contract.Player}},
		{light, s.practising(withBody(protocol.CodeBadRequest, s.achieve)), doc{Pattern: "POST /api/screens/progress", Needs: contract.Player}},

		{heavy, s.noteKnowsGame, doc{Pattern: "POST /api/screens/tournaments/{code}/knows-game", Needs: contract.Player}},
		{light, s.keepsake, doc{Pattern: "GET /api/screens/tournaments/{code}/keepsake", Needs: contract.Player}},

		{light, s.pushKey, doc{Pattern: "GET /api/screens/push"}},
		{heavy, s.rateLimited(limit.PlayerChanges, withBody(protocol.CodeBadRequest, s.subscribe)), doc{Pattern: "POST /api/screens/push", Needs: contract.Player}},
		{light, s.unsubscribe, doc{Pattern: "DELETE /api/screens/push", Needs: contract.Player}},

		{light, fromNode(s, s.takeOrder), doc{Pattern: "POST /node/rooms/{code}/orders"}},
		{light, fromNode(s, s.localPresence), doc{Pattern: "POST /node/presence"}},
		{light, unknownRoute, doc{Pattern: "/api/"}},
	}
}
