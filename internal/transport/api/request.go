package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"tttd/internal/people/player"
	"tttd/internal/transport/contract"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// A request is what a handler is given, once its token has been checked and its path read.
type request struct {
	*http.Request
	ctx context.Context
	// address is the client's, as the limits count it.
	address netip.Addr
	token   string
	// caller has only Host, unless the route needs a token.
	caller player.Caller
	// These are from the path, where the route has them. The code is a room's or a tournament's, which may not exist.
	code, player, game string
	// paramErr is the first bad value of its query. The handler goes on with a default, and its answer is dropped.
	paramErr error
}

var (
	errNotHost     = protocol.Errorf(protocol.CodeForbidden, "only the host can do that")
	errBodyTooLong = protocol.Errorf(protocol.CodeTooLong, "a request body has at most %d bytes", protocol.MaxBodyBytes)
	errBadCursor   = protocol.Errorf(protocol.CodeBadRequest, `"after" must be the "next" of an earlier page`)
)

func (s *Server) newRequest(plain *http.Request) *request {
	r := &request{Request: plain, ctx: plain.Context(), address: limit.AddressKey(s.clientAddress(plain))}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		r.token = strings.TrimSpace(token)
	}
	r.caller.Host, r.player, r.game = s.Host.Is(r.token), r.idInPath("player"), r.idInPath("game_id")
	return r
}

// identify checks what a route needs. Only a tournament knows its organiser, so for that a token is enough here.
func (s *Server) identify(r *request, needs contract.Access) error {
	if r.token == "" {
		return protocol.Errorf(protocol.CodeBadToken, "this needs the header Authorization: Bearer TOKEN")
	}
	caller, err := s.People.Identify(r.ctx, r.token)
	caller.Host = r.caller.Host
	r.caller = caller
	switch {
	case caller.Host && protocol.CodeOf(err) == protocol.CodeForbidden && (needs != contract.Player || errors.Is(err, player.ErrRemoved)):
		return nil // whatever becomes of the player that their token also is, the host keeps their powers
	case err == nil && needs == contract.Host && !caller.Host:
		return errNotHost
	}
	return err
}

// charge spends from the allowance of a request's address. The host shares it with the guests, so is not charged.
func (s *Server) charge(r *request, of limit.Allowance, n int) error {
	if r.caller.Host {
		return nil
	}
	return s.addresses.Spend(r.address, of, n)
}

// rateLimited returns a handler that takes one from an allowance of the address.
func (s *Server) rateLimited(of limit.Allowance, handle handler) handler {
	return func(r *request) (any, error) {
		if err := s.charge(r, of, 1); err != nil {
			return nil, err
		}
		return handle(r)
	}
}

// withBody returns a handler that reads JSON. It ignores the content type, which curl -d gets wrong.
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

// noteParamErr keeps the first mistake that is found in a request.
func (r *request) noteParamErr(paramErr error) {
	if r.paramErr == nil {
		r.paramErr = paramErr
	}
}

// idInPath returns a UUID in the spelling that is stored.
func (r *request) idInPath(name string) string {
	id, err := uuid.Parse(r.PathValue(name))
	if err != nil && r.PathValue(name) != "" {
		r.noteParamErr(protocol.Errorf(protocol.CodeNotFound, "%s must be a UUID", name))
	}
	return id.String()
}

func (r *request) query(name string) string { return r.URL.Query().Get(name) }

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

// codeAfter returns the cursor of a list of rooms or tournaments, or "".
func (r *request) codeAfter() string {
	after, ok := protocol.ParseShortCode(r.query("after"))
	if !ok && r.query("after") != "" {
		r.noteParamErr(errBadCursor)
	}
	return after
}

// cutPage takes up to size+1 items, and returns a page and, if there is more, the cursor of its last item.
func cutPage[T any](items []T, size int, cursor func(T) string) (page []T, next string) {
	if len(items) <= size {
		return items, ""
	}
	return items[:size], cursor(items[size-1])
}
