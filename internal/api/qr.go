package api

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"net/http"

	qr "github.com/piglig/go-qr"
)

const qrPixelsPerModule, qrQuietModules = 10, 4

func writeQR(w http.ResponseWriter, link string) error {
	picture, err := qrAsPNG(link)
	if err != nil {
		return err
	}
	return writeBody(w, http.StatusOK, "image/png", picture)
}

func qrAsPNG(link string) ([]byte, error) {
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, drawQR(code))
	return file.Bytes(), err
}

// drawQR uses a palette of two, which makes the file a quarter of the size of the library's.
func drawQR(code *qr.QrCode) image.Image {
	side := (code.Size() + 2*qrQuietModules) * qrPixelsPerModule
	picture := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.White, color.Black})
	for y := range side {
		for x := range side {
			if code.Module(x/qrPixelsPerModule-qrQuietModules, y/qrPixelsPerModule-qrQuietModules) {
				picture.SetColorIndex(x, y, 1)
			}
		}
	}
	return picture
}

func (s *Server) roomQR(w http.ResponseWriter, r *http.Request) error {
	return s.withRoom(r, func(code string) error {
		if _, err := s.Store.Room(r.Context(), code); err != nil {
			return err
		}
		link := s.invite(r, code).URL
		if r.URL.Query().Has("watch") {
			link += "?watch"
		}
		return writeQR(w, link)
	})
}

func (s *Server) homeQR(w http.ResponseWriter, r *http.Request) error {
	return writeQR(w, s.link(r, ""))
}

func (s *Server) tournamentQR(w http.ResponseWriter, r *http.Request) error {
	return s.withTournament(r, func(code string) error {
		if err := s.Tournaments.Find(r.Context(), code); err != nil {
			return err
		}
		return writeQR(w, s.link(r, "t/"+code))
	})
}
