package api

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/netip"
	"time"

	"tttd/internal/bots/search"
	"tttd/internal/process/gate"
	"tttd/protocol"
)

// This file runs heavy requests at the gate. No request holds its place there while it waits for
// the network.

const (
	// partBytes is how much of a long answer is made in one turn at the gate that limits costly
	// work, before that part is sent.
	partBytes = 64 << 10
	// partWithin is the time to send each part of a long answer, so that the answer is not cut off
	// while the client keeps up.
	partWithin = 30 * time.Second
)

// lane returns the address in whose queue a request waits at the gate that limits costly work. The
// host has a queue of its own.
func (r *request) lane() netip.Addr {
	if r.caller.Host {
		return gate.HostsLane
	}
	return r.address
}

func (s *Server) jobOf(r *request, kind string) gate.Job {
	return gate.Job{WantedBy: []netip.Addr{r.lane()}, Kind: kind, MaxWait: s.Limits.TurnWithin}
}

// respondInTurn is [Server.respond] for a heavy route. It reads the body before the request's turn
// at the gate that limits costly work, and sends the last of the answer after that turn. It returns
// an error only if it has written nothing.
func (s *Server) respondInTurn(w http.ResponseWriter, r *request, route route) error {
	if r.Body != nil {
		body, err := readBody(r)
		if err != nil {
			return err
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	parts := &partWriter{ResponseWriter: w}
	err := s.gate.Do(r.ctx, s.jobOf(r, route.Pattern), func(ctx context.Context) error {
		r.ctx, parts.ctx = ctx, ctx
		s.respond(parts, r, route)
		return nil
	})
	_ = parts.send() // this fails only if the client has gone
	return err
}

// A partWriter buffers an answer during the request's turn at the gate that limits costly work, and
// gives up its place there while it sends each part of the answer.
type partWriter struct {
	http.ResponseWriter
	ctx  context.Context
	part []byte
}

func (w *partWriter) Write(text []byte) (int, error) {
	if len(w.part) >= partBytes {
		if err := gate.ReleaseWhile(w.ctx, w.send); err != nil {
			return 0, err
		}
	}
	w.part = append(w.part, text...)
	return len(text), nil
}

func (w *partWriter) send() error {
	// This fails only for a writer that is no connection, such as a [digest].
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(partWithin))
	part := w.part
	if w.part = w.part[:0]; len(part) == 0 {
		return nil
	}
	_, err := w.ResponseWriter.Write(part)
	return err
}

const findingOpenings = "openings"

// prepareOpenings searches for a custom board's balanced openings, taking its turn with other
// costly work. They are then cached, so that no room has to search.
func (s *Server) prepareOpenings(r *request, options protocol.Options) error {
	if options.Opening != protocol.OpeningBalanced || search.OpeningsReady(options.Board()) {
		return nil
	}
	return s.gate.Do(r.ctx, s.jobOf(r, findingOpenings), func(context.Context) error {
		search.Openings(options.Board())
		return nil
	})
}

// inTurn runs heavy work that this socket's commands cause in its room. The work waits at the gate
// that limits costly work, in the queue of the socket's address.
func (rs *roomSocket) inTurn(work func()) {
	job := gate.Job{WantedBy: []netip.Addr{rs.Address}, Kind: findingOpenings}
	// With no MaxWait and no deadline, Do cannot fail.
	_ = rs.server.gate.Do(context.Background(), job, func(context.Context) error {
		work()
		return nil
	})
}
