package server

import (
	"errors"
	"io"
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

var errBodyTooLong = protocol.Errorf(protocol.CodeTooLong, "a request body has at most %d bytes", protocol.MaxBodyBytes)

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

// readBody ignores the content type, which curl -d gets wrong.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, protocol.MaxBodyBytes))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return nil, errBodyTooLong
	} else if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadRequest, "the request body did not arrive whole")
	}
	return body, nil
}

func readJSON[T any](w http.ResponseWriter, r *http.Request, ifWrong protocol.Code) (value T, err error) {
	body, err := readBody(w, r)
	if err == nil {
		err = protocol.DecodeBody(body, ifWrong, &value)
	}
	return value, err
}

const defaultPageSize, maxPageSize = 50, 100

func pageSize(r *http.Request) (int, error) {
	return numberParam(r, "limit", defaultPageSize, maxPageSize)
}

func numberParam(r *http.Request, name string, fallback, most int) (int, error) {
	typed := r.URL.Query().Get(name)
	if typed == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(typed)
	if err != nil || n < 1 || n > most {
		return 0, protocol.Errorf(protocol.CodeBadRequest, "%q must be a whole number from 1 to %d", name, most)
	}
	return n, nil
}

// cutPage takes up to size+1 items, and returns a page and, if there is more, the cursor of its last item.
func cutPage[T any](items []T, size int, cursor func(T) string) (page []T, next string) {
	if len(items) <= size {
		return items, ""
	}
	return items[:size], cursor(items[size-1])
}
