package api

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"tttd/internal/mode/quick"
	"tttd/internal/tournament"
	"tttd/protocol"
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
		if name == "room" || name == "wall" {
			page.FramedBy = s.AllowedOrigins
		}
		// If there is nothing to preview, the page's script says why.
		switch name {
		case "room":
			page.Preview = s.previewOfRoom(s.newRequest(r))
		case "replay":
			page.Preview = s.previewOfGame(s.newRequest(r))
		case "tournament":
			page.Preview = s.previewOfTournament(s.newRequest(r))
		}
		s.site.ServePage(w, r, page)
	}
}

// previewOfRoom reads the store, so that fetching a link neither takes a seat nor wakes the room.
func (s *Server) previewOfRoom(r *request) web.Preview {
	records := make([]room.Record, 1)
	err := s.findRoom(r, r.PathValue("code"), func(code string) (err error) {
		records[0], err = s.Store.Room(r.ctx, code)
		return err
	})
	if cmp.Or(err, s.People.NameRooms(r.ctx, records)) != nil || records[0].Closed {
		return web.Preview{}
	}
	o, seats := records[0].Options, records[0].Seats
	preview := web.Preview{Title: "preview.join", Variant: string(o.Variant), Width: o.Width, Height: o.Height, K: o.K}
	preview.Picture = "api/v1/games/" + records[0].Game.ID + "/board.png"
	startsGame := (seats.O == nil) != (seats.X == nil) || seats.O == nil && o.Opponent == protocol.OpponentLocal
	preview.OffersSeat = startsGame && records[0].Mode != quick.Name && !r.URL.Query().Has("watch") && !r.URL.Query().Has("back")
	switch first := cmp.Or(seats.O, seats.X); {
	case seats.O != nil && seats.X != nil && seats.O.Player != seats.X.Player:
		preview.Title, preview.Name, preview.Other = "preview.versus", seats.O.Name, seats.X.Name
	case seats.O != nil && seats.X != nil || r.URL.Query().Has("watch"):
		preview.Title = "preview.watch"
	case first != nil && first.Bot == "":
		preview.Title, preview.Name = "preview.invite", first.Name
	}
	return preview
}

func (s *Server) previewOfGame(r *request) web.Preview {
	game, err := s.namedGame(r)
	if err != nil {
		return web.Preview{}
	}
	preview := web.Preview{Title: "preview.replay", Variant: string(game.Variant), Width: game.Width, Height: game.Height, K: game.K}
	preview.Picture = fmt.Sprintf("api/v1/games/%s/board.png?ply=%d", game.GameID, len(game.Moves))
	if ply, err := strconv.Atoi(r.query("move")); err == nil && ply >= 0 && ply < len(game.Moves) {
		preview.Picture = fmt.Sprintf("api/v1/games/%s/board.png?ply=%d", game.GameID, ply)
	}
	if o, x := game.Players.O, game.Players.X; o != nil && x != nil && o.Player != x.Player {
		preview.Title, preview.Name, preview.Other = "preview.versus", o.Name, x.Name
	}
	return preview
}

func (s *Server) previewOfTournament(r *request) web.Preview {
	var t tournament.Listing
	err := s.findTournament(r, r.PathValue("code"), func(code string) (err error) {
		t, err = s.Tournaments.Look(r.ctx, code)
		return err
	})
	if err != nil {
		return web.Preview{}
	}
	o := t.Options
	preview := web.Preview{Title: "preview.tournament", Name: t.Name, Variant: string(o.Variant), Width: o.Width, Height: o.Height, K: o.K}
	if t.Name == "" {
		preview.Title = "preview.unnamedTournament"
	}
	return preview
}
