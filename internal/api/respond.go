package api

import (
	"errors"
	"net/http"
	"strconv"

	"tttd/protocol"
)

// A handler either answers the request or returns why not.
type handler func(http.ResponseWriter, *http.Request) error

func (s *Server) answer(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			s.refuse(w, err)
		}
	}
}

// Any other code is a 400.
var statusOfCode = map[protocol.Code]int{
	protocol.CodeBadToken:     http.StatusUnauthorized,
	protocol.CodeForbidden:    http.StatusForbidden,
	protocol.CodeRoomNotFound: http.StatusNotFound,
	protocol.CodeNotFound:     http.StatusNotFound,
	protocol.CodeConflict:     http.StatusConflict,
	protocol.CodeFull:         http.StatusConflict,
	protocol.CodeRateLimited:  http.StatusTooManyRequests,
	protocol.CodeUnavailable:  http.StatusServiceUnavailable,
}

func (s *Server) refuse(w http.ResponseWriter, err error) {
	refusal := s.noteRefusal(err)
	status, ok := statusOfCode[refusal.Code]
	switch {
	case errors.Is(err, errBodyTooLong):
		status = http.StatusRequestEntityTooLarge
	case !ok:
		status = http.StatusBadRequest
	case status == http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case refusal.RetryMS > 0:
		w.Header().Set("Retry-After", strconv.FormatInt((refusal.RetryMS+999)/1000, 10))
	}
	_ = writeJSON(w, status, refusal)
}

// noteRefusal counts a refusal, logs its cause for those who ask, and returns what the client may see.
func (s *Server) noteRefusal(err error) *protocol.Error {
	refusal := protocol.AsError(err)
	s.Metrics.Refused(refusal.Code)
	if refusal.Code == protocol.CodeUnavailable {
		s.Logger.Debug("unavailable", "error", err)
	}
	return refusal
}

// writeJSON always returns nil, for a handler to return: a client that has gone needs no second answer.
func writeJSON(w http.ResponseWriter, status int, body any) error {
	return writeBody(w, status, "application/json", append(protocol.Encode(body), '\n'))
}

func writeResult(w http.ResponseWriter, body any, err error) error {
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, body)
}

func writeDone(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func writeBody(w http.ResponseWriter, status int, contentType string, body []byte) error {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(body)
	return nil
}
