package server

import (
	"context"
	"fmt"
	"net"

	"tttd/internal/transport/cluster"
)

// joinCluster makes the server a node of the cluster, if it has a DatabaseURL.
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

// onOneNode starts a worker that must run on only one server at a time. In a cluster, the worker
// runs while this node is the leader.
func (s *Server) onOneNode(work func(context.Context)) {
	if s.node == nil {
		s.life.Go(work)
	} else {
		s.life.Go(func(ctx context.Context) { s.node.WhileLeading(ctx, s.life.Restarting(work)) })
	}
}
