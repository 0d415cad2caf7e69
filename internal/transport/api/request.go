package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"tttd/internal/people/player"
	"tttd/internal/transport/contract"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// A request is what a handler is given: the HTTP request, with its token checked and its path
// parsed.
type request struct {
	*http.Request
	ctx context.Context
	// address is the client's address, as the limits count it.
	address netip.Addr
	// root is the server's root as the client addressed it.
	root  *url.URL
	token string
	// caller is who sent the request. Unless the route needs a token, only caller.Host is filled
	// in.
	caller player.Caller
	// code, player and game come from the path, if the route has them. The code is well formed, but
	// its room or tournament may not exist.
	code, player, game string
	// paramErr is the first bad value that was found in the path or the query. After a bad query
	// value the handler goes on with a default, and this error replaces its answer.
	paramErr error
}

var (
	errNotHost     = protocol.Errorf(protocol.CodeForbidden, "only the host can do that")
	errBodyTooLong = protocol.Errorf(protocol.CodeTooLong, "a request body has at most %d bytes", protocol.MaxBodyBytes)
	errBadCursor   = protocol.Errorf(protocol.CodeBadRequest, `"after" must be the "next" of an earlier page`)
)

func (s *Server) newRequest(plain *http.Request) *request {
	r := &request{Request: plain, ctx: plain.Context(), address: limit.AddressKey(s.clientAddress(plain)), root: s.requestedURL(plain)}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		r.token = strings.TrimSpace(token)
	}
	r.caller.Host, r.player, r.game = s.Host.Is(r.token), r.idInPath("player"), r.idInPath("game_id")
	return r
}

// identify sets r.caller from the token, and checks that the caller has the access that a route
// needs. For an organiser's route any good token passes, as only the tournament knows its
// organiser.
func (s *Server) identify(r *request, needs contract.Access) error {
	if r.token == "" {
		return protocol.Errorf(protocol.CodeBadToken, "this needs the header Authorization: Bearer TOKEN")
	}
	caller, err := s.People.Identify(r.ctx, r.token)
	caller.Host = r.caller.Host
	r.caller = caller
	switch {
	case caller.Host && protocol.CodeOf(err) == protocol.CodeForbidden && (needs != contract.Player || errors.Is(err, player.ErrRemoved)):
		// The host's token is also a player's. The host keeps their powers whatever becomes of that
		// player.
		return nil
	case err == nil && needs == contract.Host && !caller.Host:
		return errNotHost
	}
	return err
}

// charge takes n from an allowance of the request's address. The host is not charged, as guests may
// share the host's address.
func (s *Server) charge(r *request, of limit.Allowance, n int) error {
	if r.caller.Host {
		return nil
	}
	return s.addresses.Spend(r.address, of, n)
}

// rateLimited wraps a handler so that each request first takes one from an allowance of its
// address.
func (s *Server) rateLimited(of limit.Allowance, handle handler) handler {
	return func(r *request) (any, error) {
		if err := s.charge(r, of, 1); err != nil {
			return nil, err
		}
		return handle(r)
	}
}

// withBody wraps a handler that takes a JSON body. errorCode is for a body that does not fit T. The
// content type is ignored, as curl -d gets it wrong.
func withBody[T any](errorCode protocol.Code, handle func(*request, T) (any, error)) handler {
	return func(r *request) (any, error) {
		var body T
		text, err := readBody(r)
		if err != nil {
			return nil, err
		}
		if err := protocol.DecodeBody(text, errorCode, &body); err != nil {
			return nil, err
		}
		return handle(r, body)
	}
}

func readBody(r *request) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r.Body, protocol.MaxBodyBytes+1))
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadRequest, "the request body did not arrive whole")
	}
	if len(text) > protocol.MaxBodyBytes {
		return nil, errBodyTooLong
	}
	return text, nil
}

// noteParamErr sets r.paramErr, unless an earlier error is there.
func (r *request) noteParamErr(paramErr error) {
	if r.paramErr == nil {
		r.paramErr = paramErr
	}
}

// idInPath returns the UUID in a part of the path, spelt as the store spells it. A malformed UUID
// sets r.paramErr.
func (r *request) idInPath(name string) string {
	id, err := uuid.Parse(r.PathValue(name))
	if err != nil && r.PathValue(name) != "" {
		r.noteParamErr(protocol.Errorf(protocol.CodeNotFound, "%s must be a UUID", name))
	}
	return id.String()
}

func (r *request) query(name string) string { return r.URL.Query().Get(name) }

// number returns a query parameter from 1 to most, or else fallback. A value that is present but
// bad also sets r.paramErr.
func (r *request) number(name string, fallback, most int) int {
	n, err := strconv.Atoi(r.query(name))
	switch {
	case err == nil && n >= 1 && n <= most:
		return n
	case r.query(name) == "":
	case name == "after":
		r.noteParamErr(errBadCursor)
	default:
		r.noteParamErr(protocol.Errorf(protocol.CodeBadRequest, "%q must be a whole number from 1 to %d", name, most))
	}
	return fallback
}

const defaultPageSize, maxPageSize = 50, 100

func (r *request) pageSize() int { return r.number("limit", defaultPageSize, maxPageSize) }

// codeAfter returns the query's cursor into a list of rooms or tournaments, or "" for the first
// page.
func (r *request) codeAfter() string {
	after, ok := protocol.ParseShortCode(r.query("after"))
	if !ok && r.query("after") != "" {
		r.noteParamErr(errBadCursor)
	}
	return after
}

// cutPage cuts items down to a page, and returns the cursor for the next page, or "" if this is the
// last. Callers fetch size+1 items, as the extra item shows that there are more.
func cutPage[T any](items []T, size int, cursor func(T) string) (page []T, next string) {
	if len(items) <= size {
		return items, ""
	}
	return items[:size], cursor(items[size-1])
}
