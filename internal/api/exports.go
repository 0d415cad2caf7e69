package api

// A tournament's games, which are sent as they are read.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"tttd/protocol"
)

// exportWithin is for each game, so a long export is not cut off while its reader keeps up.
const exportWithin = 30 * time.Second

func (s *Server) gamesNDJSON(w http.ResponseWriter, r *http.Request) error {
	return s.withTournament(r, func(code string) error {
		if err := s.Tournaments.Find(r.Context(), code); err != nil {
			return err
		}
		beginDownload(w, "games-"+code+".ndjson", "application/x-ndjson")
		encoder := json.NewEncoder(w)
		s.exportGames(w, r, code, func(game protocol.MatchGame) error { return encoder.Encode(game) })
		return nil
	})
}

func (s *Server) gamesCSV(w http.ResponseWriter, r *http.Request) error {
	return s.withTournament(r, func(code string) error {
		if err := s.Tournaments.Find(r.Context(), code); err != nil {
			return err
		}
		table := beginCSV(w, "games-"+code)
		defer table.Flush()
		_ = table.Write(gameColumns) // a later write fails too
		s.exportGames(w, r, code, func(game protocol.MatchGame) error { return table.Write(gameRow(game)) })
		return nil
	})
}

func (s *Server) exportGames(w http.ResponseWriter, r *http.Request, code string, write func(protocol.MatchGame) error) {
	err := s.Tournaments.EachGame(r.Context(), code, func(game protocol.MatchGame) error {
		return cmp.Or(http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exportWithin)), write(game))
	})
	if err != nil {
		panic(http.ErrAbortHandler) // half a table must not look like a whole one
	}
}

var gameColumns = strings.Fields(`round match game name_o name_x first winner winner_name reason counted moves
	variant started_at ended_at game_id room player_o player_x`)

func gameRow(g protocol.MatchGame) []string {
	o, x, winnerName := g.Players.O, g.Players.X, ""
	if g.Result.Winner != "" {
		winnerName = g.Players.Of(g.Result.Winner).Name
	}
	return []string{
		strconv.Itoa(g.Round), strconv.Itoa(g.Match), strconv.Itoa(g.Game.Game), asText(o.Name), asText(x.Name), string(g.First),
		string(g.Result.Winner), asText(winnerName), string(g.Result.Reason), strconv.FormatBool(g.Counted), strings.Trim(fmt.Sprint(g.Moves), "[]"),
		string(g.Variant), g.StartedAt.Format(time.RFC3339), g.EndedAt.Format(time.RFC3339), g.GameID, g.Room, o.Player, x.Player,
	}
}
