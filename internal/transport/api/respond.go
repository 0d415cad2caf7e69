package api

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"tttd/internal/process/gate"
	"tttd/internal/process/panics"
	"tttd/internal/transport/contract"
	"tttd/internal/transport/socket"
	"tttd/protocol"
)

// A handler does the work of one route. It returns a value to send as JSON, or a [rawAnswer], or
// nil if the route has no content. If err is not nil, the answer is ignored.
type handler func(*request) (answer any, err error)

// A rawAnswer is an answer that writes the response itself, such as a picture or a websocket. It
// may return an error only if it has written nothing.
type rawAnswer func(http.ResponseWriter) error

// serve returns the HTTP handler for a route. A heavy request first waits for its turn at the gate
// that limits costly work. [Server.respond] runs the route and writes its answer.
func (s *Server) serve(route route) http.HandlerFunc {
	if route.cost == 0 {
		panic("the route " + route.Pattern + " does not say what it costs")
	}
	return func(w http.ResponseWriter, plain *http.Request) {
		r := s.newRequest(plain)
		if route.cost == gate.Light {
			s.respond(w, r, route)
		} else if err := s.respondInTurn(w, r, route); err != nil {
			s.refuse(w, err)
		}
	}
}

// respond runs a route, and writes its answer or its refusal.
func (s *Server) respond(w http.ResponseWriter, r *request, route route) {
	answer, err := s.run(r, route)
	write, writesItself := answer.(rawAnswer)
	switch {
	case err != nil && route.Status == http.StatusSwitchingProtocols:
		err = s.sockets.Accept(w, r.Request, r.address, err, nil)
	case err != nil: // refused below
	case writesItself:
		err = write(w)
	case answer == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, cmp.Or(route.Status, http.StatusOK), answer)
	}
	if err != nil {
		s.refuse(w, err)
	}
}

// run identifies the caller, checks the path, and calls the route's handler. If the path has a
// code, the call counts towards the limit on guessing codes.
func (s *Server) run(r *request, route route) (answer any, err error) {
	if route.Needs != contract.Anyone {
		if err := s.identify(r, route.Needs); err != nil {
			return nil, err
		}
	}
	if r.paramErr != nil {
		return nil, r.paramErr
	}
	withCode := func(code string) (err error) {
		r.code = code
		answer, err = route.handle(r)
		return err
	}
	switch {
	case strings.Contains(route.Pattern, "/rooms/{code}"):
		err = s.findRoom(r, r.PathValue("code"), withCode)
	case strings.Contains(route.Pattern, "/tournaments/{code}"), strings.Contains(route.Pattern, "/evenings/{code}"):
		err = s.findTournament(r, r.PathValue("code"), withCode)
	default:
		err = withCode("")
	}
	if r.paramErr != nil {
		return nil, r.paramErr
	}
	return answer, err
}

// statusOfCode gives the HTTP status for an error code. Any other code is a 400.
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

// refuse writes an error as JSON, with the HTTP status that fits its code.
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
	writeJSON(w, status, refusal)
}

// noteRefusal counts a refusal in the metrics, and returns the form of it that the client may see.
// It logs a panic as an error, and any other internal failure at the debug level.
func (s *Server) noteRefusal(err error) *protocol.Error {
	refusal := protocol.AsError(err)
	s.Metrics.Refused(refusal.Code)
	if panics.Is(err) {
		s.panicLog.Do(func() { s.Logger.Error("cannot answer", "error", err) })
	} else if refusal.Code == protocol.CodeUnavailable {
		s.Logger.Debug("unavailable", "error", err)
	}
	return refusal
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	beginBody(w, status, "application/json")
	// A write fails only if the client has gone, and then there is nobody to tell.
	_, _ = w.Write(append(protocol.Encode(body), '\n'))
}

func beginBody(w http.ResponseWriter, status int, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
}

// socket returns the answer that upgrades the request to a websocket, whose handler comes from
// begin.
func (s *Server) socket(r *request, begin func(*socket.Conn) socket.Handler) rawAnswer {
	return func(w http.ResponseWriter) error { return s.sockets.Accept(w, r.Request, r.address, nil, begin) }
}

func png(file []byte) rawAnswer {
	return func(w http.ResponseWriter) error {
		beginBody(w, http.StatusOK, "image/png")
		_, _ = w.Write(file)
		return nil
	}
}
