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

// Heavy requests run at the gate. None holds its place there while it waits for the network.

const (
	// partBytes is how much of a long answer is made in one turn.
	partBytes = 64 << 10
	// partWithin is for each part, so a long answer is not cut off while its reader keeps up.
	partWithin = 30 * time.Second
)

// lane returns where a request waits at the gate.
func (r *request) lane() netip.Addr {
	if r.caller.Host {
		return gate.HostsLane
	}
	return r.address
}

func (s *Server) jobOf(r *request, kind string) gate.Job {
	return gate.Job{WantedBy: []netip.Addr{r.lane()}, Kind: kind, MaxWait: s.Limits.TurnWithin}
}

// respondInTurn fails only if it has written nothing.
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
	_ = parts.send() // a client that has gone needs no second answer
	return err
}

// A partWriter gathers an answer during its turn, and steps aside to send each part.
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

// prepareOpenings searches for a custom board's fair openings at the gate, so that no room has to.
func (s *Server) prepareOpenings(r *request, options protocol.Options) error {
	if options.Opening != protocol.OpeningBalanced || search.HasOpenings(options.Board()) {
		return nil
	}
	return s.gate.Do(r.ctx, s.jobOf(r, findingOpenings), func(context.Context) error {
		search.Openings(options.Board())
		return nil
	})
}

// inTurn runs heavy work that this socket has asked of its room, in the lane of the socket's address.
func (rs *roomSocket) inTurn(work func()) {
	job := gate.Job{WantedBy: []netip.Addr{rs.Address}, Kind: findingOpenings}
	_ = rs.server.gate.Do(context.Background(), job, func(context.Context) error { // it waits for as long as it takes
		work()
		return nil
	})
}
