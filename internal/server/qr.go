package server

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"

	qr "github.com/piglig/go-qr"

	"tttd/protocol"
)

const qrPixelsPerModule, qrQuietModules = 10, 4

func writeQR(w http.ResponseWriter, link string) error {
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return err
	}
	drawn, err := code.ToImage(qr.NewQrCodeImgConfig(qrPixelsPerModule, qrQuietModules))
	if err != nil {
		return err
	}
	// With a palette of two, the file is a quarter of the size.
	twoTone := image.NewPaletted(drawn.Bounds(), color.Palette{color.White, color.Black})
	draw.Draw(twoTone, twoTone.Bounds(), drawn, image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, twoTone); err != nil {
		return err
	}
	return writeBody(w, http.StatusOK, "image/png", file.Bytes())
}

func (s *Server) roomQR(w http.ResponseWriter, r *http.Request) error {
	return s.withRoom(r, func(code string) error {
		if _, err := s.Store.Room(r.Context(), code); err != nil {
			return err
		}
		return writeQR(w, s.invite(r, code).URL)
	})
}

func (s *Server) homeQR(w http.ResponseWriter, r *http.Request) error {
	return writeQR(w, s.link(r, ""))
}

func (s *Server) tournamentQR(w http.ResponseWriter, r *http.Request, t protocol.Tournament) error {
	return writeQR(w, s.link(r, "t/"+t.Tournament))
}
