package server

import (
	"context"
	"fmt"
	"net"

	"tttd/internal/transport/cluster"
)

func (s *Server) joinCluster(ctx context.Context) error {
	if s.config.DatabaseURL == "" {
		return nil
	}
	address := s.config.AdvertiseAddr
	_, _, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("a node's AdvertiseAddr, or --advertise-addr, must be HOST:PORT: %w", err)
	}
	s.node, err = cluster.Join(ctx, cluster.Config{Store: s.store, Hub: s.hub, Clock: s.clock, Address: address, Logger: s.config.Logger})
	if err != nil {
		return fmt.Errorf("cannot join the cluster: %w", err)
	}
	s.life.Defer(s.node.Leave)
	s.life.Go(s.node.KeepLease)
	s.life.Go(s.node.SendEvents)
	s.life.Go(s.node.ReceiveEvents)
	return nil
}

// onOneNode runs work that one server does for all, until this one stops.
func (s *Server) onOneNode(work func(context.Context)) {
	if s.node == nil {
		s.life.Go(work)
	} else {
		s.life.Go(func(ctx context.Context) { s.node.WhileLeading(ctx, s.life.Restarting(work)) })
	}
}
