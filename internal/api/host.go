package api

import (
	"net/http"
	"unicode/utf8"

	"tttd/protocol"
)

func (s *Server) hostView(w http.ResponseWriter, r *http.Request) error {
	view, err := s.Host.View(r.Context())
	answer := protocol.HostView{
		Chat: view.Chat, Wall: view.Wall, GuestsListTournaments: view.GuestsListTournaments, GeneratedNames: view.GeneratedNames,
		Rooms: s.Lobby.Summaries(view.Rooms), Tournaments: view.Tournaments, Removed: view.Removed,
	}
	return writeResult(w, answer, err)
}

func (s *Server) hostSettings(w http.ResponseWriter, r *http.Request) error {
	settings, err := readJSON[protocol.HostSettings](w, r, protocol.CodeBadRequest)
	if err != nil {
		return err
	}
	return writeDone(w, s.Host.Apply(r.Context(), settings))
}

func (s *Server) closeRoom(w http.ResponseWriter, r *http.Request) error {
	return s.withRoom(r, func(code string) error { return writeDone(w, s.Host.CloseRoom(r.Context(), code)) })
}

func (s *Server) changePlayer(w http.ResponseWriter, r *http.Request) error {
	player, err := pathID(r, "player")
	if err != nil {
		return err
	}
	change, err := readJSON[protocol.PlayerChange](w, r, protocol.CodeBadRequest)
	if err != nil {
		return err
	}
	return writeDone(w, s.People.Moderate(r.Context(), player, change))
}

func (s *Server) erasePlayer(w http.ResponseWriter, r *http.Request) error {
	player, err := pathID(r, "player")
	if err != nil {
		return err
	}
	return writeDone(w, s.People.Erase(r.Context(), player))
}

func (s *Server) searchPlayers(w http.ResponseWriter, r *http.Request) error {
	const longestSearch = 100
	typed := r.URL.Query().Get("name")
	if utf8.RuneCountInString(typed) > longestSearch {
		return protocol.Errorf(protocol.CodeTooLong, `"name" has at most %d characters`, longestSearch)
	}
	found, err := s.People.Search(r.Context(), typed)
	return writeResult(w, protocol.KnownPlayers{Players: found}, err)
}
