package api

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"

	"tttd/protocol"
)

const leadersExported = 10_000

func (s *Server) standingsCSV(w http.ResponseWriter, _ *http.Request, t protocol.Tournament) error {
	rows := [][]any{{"rank", "name", "points", "buchholz", "sonneborn_berger", "games_won", "withdrawn", "player",
		"wins", "draws", "losses", "forfeits_won", "forfeits_lost", "byes", "unplaced"}}
	for _, s := range t.Standings {
		rows = append(rows, []any{s.Rank, asText(s.Name), s.Points, s.Buchholz, s.SonnebornBerger, s.GamesWon, s.Withdrawn, s.Player,
			s.Wins, s.Draws, s.Losses, s.ForfeitsWon, s.ForfeitsLost, s.Byes, s.Unplaced})
	}
	return writeCSV(w, "standings-"+t.Tournament, rows)
}

func (s *Server) leaderboardCSV(w http.ResponseWriter, r *http.Request) error {
	board, err := s.findLeaderboard(r, leadersExported)
	if err != nil {
		return err
	}
	rows := [][]any{{"rank", "name", "rating", "deviation", "wins", "draws", "losses", "player"}}
	for i, p := range board.Players {
		rows = append(rows, []any{i + 1, asText(p.Name), math.Round(p.Rating), math.Round(p.Deviation), p.Wins, p.Draws, p.Losses, p.Player})
	}
	return writeCSV(w, "leaderboard-"+string(board.Variant), rows)
}

// asText keeps a spreadsheet from running a name as a formula, even one that splits cells at semicolons.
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

func writeCSV(w http.ResponseWriter, name string, rows [][]any) error {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		for _, value := range row {
			cells[i] = append(cells[i], fmt.Sprint(value))
		}
	}
	_ = beginCSV(w, name).WriteAll(cells) // it fails only if the reader has gone
	return nil
}

func beginCSV(w http.ResponseWriter, name string) *csv.Writer {
	beginDownload(w, name+".csv", "text/csv; charset=utf-8")
	_, _ = io.WriteString(w, "\uFEFF") // without it, Excel does not read UTF-8
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer
}

func beginDownload(w http.ResponseWriter, file, contentType string) {
	w.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
	_ = writeBody(w, http.StatusOK, contentType, nil) // it never fails
}
