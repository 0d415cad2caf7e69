package api

import (
	"encoding/base64"

	qr "github.com/piglig/go-qr"
)

const qrPixelsPerModule, qrQuietModules = 10, 4

func (s *Server) qr(r *request, path string) (any, error) {
	file, err := qrAsPNG(s.link(r, path))
	return png(file), err
}

func (s *Server) homeQR(r *request) (any, error) { return s.qr(r, "") }

func (s *Server) tournamentQR(r *request) (any, error) {
	if err := s.Tournaments.Find(r.ctx, r.code); err != nil {
		return nil, err
	}
	return s.qr(r, "t/"+r.code)
}

func (s *Server) roomQR(r *request) (any, error) {
	if _, err := s.Store.Room(r.ctx, r.code); err != nil {
		return nil, err
	}
	if r.URL.Query().Has("watch") {
		return s.qr(r, "r/"+r.code+"?watch")
	}
	return s.qr(r, "r/"+r.code)
}

func qrAsPNG(link string) ([]byte, error) {
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return nil, err
	}
	return code.ToPNGBytes(qr.NewQrCodeImgConfig(qrPixelsPerModule, qrQuietModules))
}

func qrAsDataURL(link string) (string, error) {
	file, err := qrAsPNG(link)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file), err
}
