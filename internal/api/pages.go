package api

import (
	"cmp"
	"net/http"

	"tttd/internal/tournament"
	"tttd/room"
	"tttd/web"
)

func (s *Server) page(name string, status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		base, asRequested := s.inviteBase(r)
		page := web.Page{Name: name, Status: status, BasePath: s.basePath(), Root: base, Hosts: []string{s.requestedURL(r).Hostname()}}
		if !asRequested {
			page.InviteBase = base
		}
		if s.PublicURL != nil {
			page.Hosts = append(page.Hosts, s.PublicURL.Hostname())
		}
		// If there is nothing to preview, the page's script says why.
		switch name {
		case "room":
			page.Preview, _ = s.previewOfRoom(r)
		case "replay":
			page.Preview, _ = s.previewOfGame(r)
		case "tournament":
			page.Preview, _ = s.previewOfTournament(r)
		}
		s.site.ServePage(w, r, page)
	}
}

// previewOfRoom reads the store, so that fetching a link neither takes a seat nor wakes the room.
func (s *Server) previewOfRoom(r *http.Request) (web.Preview, error) {
	records := make([]room.Record, 1)
	err := s.withRoom(r, func(code string) (err error) {
		records[0], err = s.Store.Room(r.Context(), code)
		return err
	})
	if err != nil || records[0].Closed {
		return web.Preview{}, err
	}
	if err := s.People.NameRooms(r.Context(), records); err != nil {
		return web.Preview{}, err
	}
	o, seats := records[0].Options, records[0].Seats
	preview := web.Preview{Title: "preview.join", Variant: string(o.Variant), Width: o.Width, Height: o.Height, K: o.K}
	switch first := cmp.Or(seats.O, seats.X); {
	case seats.O != nil && seats.X != nil && seats.O.Player != seats.X.Player:
		preview.Title, preview.Name, preview.Other = "preview.versus", seats.O.Name, seats.X.Name
	case seats.O != nil && seats.X != nil || r.URL.Query().Has("watch"):
		preview.Title = "preview.watch"
	case first != nil && first.Bot == "":
		preview.Title, preview.Name = "preview.invite", first.Name
	}
	return preview, nil
}

func (s *Server) previewOfGame(r *http.Request) (web.Preview, error) {
	game, err := s.findNamedGame(r)
	if err != nil {
		return web.Preview{}, err
	}
	preview := web.Preview{Title: "preview.replay", Variant: string(game.Variant), Width: game.Width, Height: game.Height, K: game.K}
	if o, x := game.Players.O, game.Players.X; o != nil && x != nil && o.Player != x.Player {
		preview.Title, preview.Name, preview.Other = "preview.versus", o.Name, x.Name
	}
	return preview, nil
}

func (s *Server) previewOfTournament(r *http.Request) (web.Preview, error) {
	var t tournament.Listing
	err := s.withTournament(r, func(code string) (err error) {
		t, err = s.Tournaments.Look(r.Context(), code)
		return err
	})
	if err != nil {
		return web.Preview{}, err
	}
	o := t.Options
	preview := web.Preview{Title: "preview.tournament", Name: t.Name, Variant: string(o.Variant), Width: o.Width, Height: o.Height, K: o.K}
	if t.Name == "" {
		preview.Title = "preview.unnamedTournament"
	}
	return preview, nil
}
