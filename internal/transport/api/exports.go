package api

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"tttd/protocol"
)

const leadersExported = 10_000

// stream returns an answer whose body is sent while write makes it. If write fails, the connection
// is cut.
func stream(contentType string, write func(io.Writer) error) rawAnswer {
	return func(w http.ResponseWriter) error {
		beginBody(w, http.StatusOK, contentType)
		if write(w) != nil {
			panic(http.ErrAbortHandler) // half a table must not look like a whole one
		}
		return nil
	}
}

// download is [stream] for a file that the browser should save.
func download(file, contentType string, write func(io.Writer) error) rawAnswer {
	return func(w http.ResponseWriter) error {
		w.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
		return stream(contentType, write)(w)
	}
}

// table returns a CSV download. columns has the headings with spaces between them, and rows calls
// add for each row.
func table(name, columns string, rows func(add func(cells ...any) error) error) rawAnswer {
	return download(name+".csv", "text/csv; charset=utf-8", func(w io.Writer) error {
		_, _ = io.WriteString(w, "\uFEFF") // without it, Excel does not read UTF-8
		writer := csv.NewWriter(w)
		writer.UseCRLF = true
		_ = writer.Write(strings.Fields(columns)) // the writer keeps its error
		err := rows(func(cells ...any) error {
			row := make([]string, len(cells))
			for i, cell := range cells {
				row[i] = fmt.Sprint(cell)
			}
			return writer.Write(row)
		})
		writer.Flush()
		return errors.Join(err, writer.Error())
	})
}

// asText escapes a name for CSV, so that a spreadsheet does not run it as a formula. That holds
// even for a spreadsheet that splits cells at semicolons.
func asText(name string) string {
	var text strings.Builder
	atStart := true
	for _, r := range name {
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			text.WriteByte('\'')
		}
		text.WriteRune(r)
		atStart = r == ';' || r == ',' || atStart && (r == ' ' || r == '"')
	}
	return text.String()
}

func (s *Server) standingsCSV(r *request) (any, error) {
	const columns = `rank name points buchholz sonneborn_berger games_won withdrawn player wins draws losses forfeits_won forfeits_lost byes unplaced team team_name`
	t, err := s.Tournaments.Live(r.ctx, r.code)
	return table("standings-"+r.code, columns, func(add func(...any) error) (err error) {
		for _, s := range t.Standings {
			var team, teamName any = "", ""
			if i := slices.IndexFunc(t.Teams, func(team protocol.TeamStanding) bool { return team.Team == *s.Team }); i >= 0 {
				team, teamName = *s.Team, asText(t.Teams[i].Name)
			}
			err = add(s.Rank, asText(s.Name), s.Points, s.Buchholz, s.SonnebornBerger, s.GamesWon, s.Withdrawn, s.Player,
				s.Wins, s.Draws, s.Losses, s.ForfeitsWon, s.ForfeitsLost, s.Byes, s.Unplaced, team, teamName)
		}
		return err
	}), err
}

func (s *Server) leaderboardCSV(r *request) (any, error) {
	board, err := s.findLeaderboard(r, leadersExported)
	return table("leaderboard-"+string(board.Variant), `rank name rating deviation wins draws losses player`, func(add func(...any) error) (err error) {
		for i, p := range board.Players {
			err = add(i+1, asText(p.Name), math.Round(p.Rating), math.Round(p.Deviation), p.Wins, p.Draws, p.Losses, p.Player)
		}
		return err
	}), err
}

func (s *Server) gamesNDJSON(r *request) (any, error) {
	return download("games-"+r.code+".ndjson", "application/x-ndjson", func(w io.Writer) error {
		return s.Tournaments.EachGame(r.ctx, r.code, func(g protocol.MatchGame) error { return json.NewEncoder(w).Encode(g) })
	}), s.Tournaments.Find(r.ctx, r.code)
}

func (s *Server) gamesCSV(r *request) (any, error) {
	const columns = `round match game name_o name_x first winner winner_name reason counted moves variant started_at ended_at game_id room player_o player_x team_o team_x fault`
	return table("games-"+r.code, columns, func(add func(...any) error) error {
		return s.Tournaments.EachGame(r.ctx, r.code, func(g protocol.MatchGame) error {
			o, x, winnerName := g.Players.O, g.Players.X, ""
			if g.Result.Winner != "" {
				winnerName = g.Players.Of(g.Result.Winner).Name
			}
			var teamO, teamX any = "", ""
			if g.Team != nil {
				teamO, teamX = g.Team.O, g.Team.X
			}
			return add(g.Round, g.Match, g.Game.Game, asText(o.Name), asText(x.Name), g.First,
				g.Result.Winner, asText(winnerName), g.Result.Reason, g.Counted, strings.Trim(fmt.Sprint(g.Moves), "[]"),
				g.Variant, g.StartedAt.Format(time.RFC3339), g.EndedAt.Format(time.RFC3339), g.GameID, g.Room, o.Player, x.Player, teamO, teamX, string(g.Result.Fault))
		})
	}), s.Tournaments.Find(r.ctx, r.code)
}
