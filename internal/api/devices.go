package api

import (
	"context"
	"encoding/base64"
	"net/http"

	"tttd/internal/player"
	"tttd/protocol"
)

func (s *Server) linkMe(w http.ResponseWriter, r *http.Request) error {
	if err := s.charge(r, playerChanges, 1); err != nil {
		return err
	}
	return s.writeLink(w, r, callerOf(r).ID)
}

func (s *Server) linkPlayer(w http.ResponseWriter, r *http.Request) error {
	id, err := pathID(r, "player")
	if err != nil {
		return err
	}
	return s.writeLink(w, r, id)
}

func (s *Server) writeLink(w http.ResponseWriter, r *http.Request, id string) error {
	code, err := s.People.NewLinkCode(r.Context(), id)
	if err != nil {
		return err
	}
	// A fragment is never sent, so the code is in no proxy's log, and a preview does not use it up.
	link := s.link(r, "me#"+code)
	picture, err := qrAsPNG(link)
	return writeResult(w, protocol.DeviceCode{Code: code, URL: link, QR: "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)}, err)
}

func (s *Server) newRecoveryCode(w http.ResponseWriter, r *http.Request) error {
	if err := s.charge(r, playerChanges, 1); err != nil {
		return err
	}
	code, err := s.People.NewRecoveryCode(r.Context(), callerOf(r).ID)
	return writeResult(w, protocol.DeviceCode{Code: code}, err)
}

func (s *Server) adopt(w http.ResponseWriter, r *http.Request) error {
	typed, err := readJSON[protocol.DeviceCode](w, r, protocol.CodeBadRequest)
	if err == nil {
		err = s.charge(r, playerChanges, 1)
	}
	if err != nil {
		return err
	}
	caller := callerOf(r)
	var who player.Person
	err = s.addresses.guess(s.clientAddress(r), func() (err error) {
		who, err = s.People.Adopt(r.Context(), caller, typed.Code)
		return err
	})
	if err != nil {
		return err
	}
	// The code is used up, so the answer is a yes even if this fails.
	ctx := context.WithoutCancel(r.Context())
	left, err := s.Store.CountDevices(ctx, caller.ID)
	if err == nil && left == 0 {
		err = s.Tournaments.Bequeath(ctx, caller.ID, who)
	}
	if err != nil {
		s.Logger.Warn("a linked device's tournaments may have stayed behind; the host can still run them", "error", err)
	}
	return writeJSON(w, http.StatusOK, identityOf(who))
}

func (s *Server) signOutOthers(w http.ResponseWriter, r *http.Request) error {
	if err := s.charge(r, playerChanges, 1); err != nil {
		return err
	}
	return writeDone(w, s.People.SignOutOthers(r.Context(), callerOf(r)))
}
