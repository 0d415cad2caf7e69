package server

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"tttd/client"
	"tttd/internal/party/evening"
	"tttd/internal/party/rehearsal"
	"tttd/internal/transport/memnet"
)

// guestsAddress is where a rehearsal's guests seem to come from. It is an address for
// documentation, so no real client shares its limits.
var guestsAddress = netip.MustParseAddr("192.0.2.255")

// supplyRehearsals plays the made-up guests of the host's rehearsals, until the context ends. They
// use the same routes and sockets as phones do, over a network in memory, so a rehearsal needs no
// port.
func (s *Server) supplyRehearsals(ctx context.Context, evenings *evening.Service) {
	var network memnet.Network
	var serving sync.WaitGroup
	defer serving.Wait()
	inner, listener := &http.Server{Handler: s.front, ReadHeaderTimeout: time.Minute}, network.Listen()
	defer inner.Close()
	serving.Go(func() { _ = inner.Serve(listener) }) // it ends only when it is closed

	transport := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return network.Dial(ctx, guestsAddress)
	}}
	defer transport.CloseIdleConnections()
	self := client.Client{URL: "http://localhost", Token: s.config.HostToken, HTTP: &http.Client{Transport: transport}}
	rehearsal.SupplyGuests(ctx, s.hub, evenings, self)
}
