package api

import (
	"cmp"
	"encoding/base64"

	qr "github.com/piglig/go-qr"
)

const qrPixelsPerModule, qrQuietModules = 10, 4

func (s *Server) qr(r *request, path string, refusal error) (any, error) {
	file, err := qrAsPNG(s.link(r, path))
	return png(file), cmp.Or(refusal, err)
}

func (s *Server) homeQR(r *request) (any, error) { return s.qr(r, "", nil) }

func (s *Server) tournamentQR(r *request) (any, error) {
	return s.qr(r, "t/"+r.code, s.Tournaments.Find(r.ctx, r.code))
}

func (s *Server) roomQR(r *request) (any, error) {
	_, err := s.Store.Room(r.ctx, r.code)
	if r.URL.Query().Has("watch") {
		return s.qr(r, "r/"+r.code+"?watch", err)
	}
	return s.qr(r, "r/"+r.code, err)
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
