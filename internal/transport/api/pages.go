package api

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"tttd/internal/mode/quick"
	"tttd/internal/party/tournament"
	"tttd/protocol"
	"tttd/room"
	"tttd/web"
)

// page returns the handler that serves one of the browser client's pages.
func (s *Server) page(name string, status int) http.HandlerFunc {
	return func(w http.ResponseWriter, plain *http.Request) {
		if status == http.StatusOK && plain.URL.Query().Has(scannedParameter) {
			s.welcomeScan(w, plain)
			return
		}
		r := s.newRequest(plain)
		base, asRequested := s.inviteBase(r)
		page := web.Page{Name: name, Status: status, BasePath: s.basePath(), Root: base, Hosts: []string{r.root.Hostname()}}
		if !asRequested {
			page.InviteBase = base
		}
		if s.PublicURL != nil {
			page.Hosts = append(page.Hosts, s.PublicURL.Hostname())
		}
		if name == "room" || name == "wall" {
			page.FramedBy = s.AllowedOrigins
		}
		// A room, game or tournament that is not found gets no preview. The page's script then says
		// why.
		switch name {
		case "room":
			s.describeRoom(r, &page)
		case "replay":
			page.Preview = s.previewOfGame(r)
		case "tournament":
			s.describeTournament(r, &page)
		}
		s.site.ServePage(w, plain, page)
	}
}

// describeRoom fills in the preview and the evening of a room's page. It reads the store and not
// the live room, so that fetching a link neither takes a seat nor wakes the room.
func (s *Server) describeRoom(r *request, page *web.Page) {
	var record room.Record
	err := s.findRoom(r, r.PathValue("code"), func(code string) (err error) {
		record, err = s.Store.Room(r.ctx, code)
		return err
	})
	if err != nil {
		return
	}
	if at, err := s.Evenings.WithRoom(r.ctx, record); err == nil {
		page.Evening = at.Code
	}
	if record, err = s.People.NameRoom(r.ctx, record); err == nil && !record.Closed {
		page.Preview = previewOfRoom(r, record)
	}
}

func previewOfRoom(r *request, record room.Record) web.Preview {
	o, seats := record.Options, record.Seats
	preview := web.Preview{Title: "preview.join", Variant: string(o.Variant), Width: o.Width, Height: o.Height, K: o.K}
	preview.Picture = "api/v1/games/" + record.Game.ID + "/board.png"
	startsGame := (seats.O == nil) != (seats.X == nil) || seats.O == nil && o.Opponent == protocol.OpponentLocal
	preview.OffersSeat = startsGame && record.Mode != quick.Name && !r.URL.Query().Has("watch") && !r.URL.Query().Has("back")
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

// describeTournament fills in the preview of a tournament's page. If the tournament is an evening's
// arena or play-off, it switches to the evening's page.
func (s *Server) describeTournament(r *request, page *web.Page) {
	var t tournament.Listing
	err := s.findTournament(r, r.PathValue("code"), func(code string) (err error) {
		t, err = s.Tournaments.Look(r.ctx, code)
		return err
	})
	if err != nil {
		return
	}
	if at, err := s.Evenings.With(r.ctx, t.Tournament); err == nil {
		page.Name, page.Evening = "evening", at.Code
	}
	o := t.Options
	page.Preview = web.Preview{Title: "preview.tournament", Name: t.Name, Variant: string(o.Variant), Width: o.Width, Height: o.Height, K: o.K}
	if t.Name == "" {
		page.Preview.Title = "preview.unnamedTournament"
	}
}
