package api

import (
	"io"
	"net/http"
	"time"
	"unicode/utf8"

	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

func (s *Server) hostView(r *request) (any, error) {
	view, err := s.Host.View(r.ctx)
	return protocol.HostView{
		Chat: view.Chat, Wall: view.Wall, GuestsListTournaments: view.GuestsListTournaments, GeneratedNames: view.GeneratedNames, ApproveNames: view.ApproveNames,
		Rooms: s.Lobby.Summaries(view.Rooms), Tournaments: view.Tournaments, Removed: view.Removed,
	}, err
}

func (s *Server) hostSettings(r *request, settings protocol.HostSettings) (any, error) {
	return nil, s.Host.Apply(r.ctx, settings)
}

func (s *Server) closeRoom(r *request) (any, error) {
	return nil, s.Host.Rooms.Order(r.ctx, r.code, room.Order{Kind: room.OrderClose})
}

func (s *Server) changePlayer(r *request, change protocol.PlayerChange) (any, error) {
	return nil, s.People.Moderate(r.ctx, r.player, change)
}

func (s *Server) erasePlayer(r *request) (any, error) { return nil, s.People.Erase(r.ctx, r.player) }

func (s *Server) linkPlayer(r *request) (any, error) { return s.linkTo(r, r.player) }

// searchedName returns the query's "name". It fails with too_long.
func (r *request) searchedName() (string, error) {
	const maxSearchLength = 100
	if utf8.RuneCountInString(r.query("name")) > maxSearchLength {
		return "", protocol.Errorf(protocol.CodeTooLong, `"name" has at most %d characters`, maxSearchLength)
	}
	return r.query("name"), nil
}

func (s *Server) searchPlayers(r *request) (any, error) {
	typed, err := r.searchedName()
	if err != nil {
		return nil, err
	}
	found, err := s.Host.SearchPlayers(r.ctx, typed)
	return protocol.KnownPlayers{Players: found}, err
}

// backup answers with a file that "tttd restore" takes.
func (s *Server) backup(r *request) (any, error) {
	return rawAnswer(func(w http.ResponseWriter) error {
		return s.Store.WithBackup(r.ctx, func(backup io.Reader) error {
			return download(store.BackupName(time.Now()), "application/vnd.sqlite3", func(w io.Writer) error {
				_, err := io.Copy(w, backup)
				return err
			})(w)
		})
	}), nil
}
