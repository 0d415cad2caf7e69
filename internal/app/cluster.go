package app

import (
	"context"
	"errors"
	"fmt"
	"net"

	"tttd/internal/transport/cluster"
)

func (a *App) joinCluster(ctx context.Context) error {
	if a.config.DatabaseURL == "" {
		return nil
	}
	address, err := a.advertisedAddress()
	if err != nil {
		return err
	}
	a.node, err = cluster.Join(ctx, cluster.Config{Store: a.store, Hub: a.hub, Clock: a.clock, Address: address, Logger: a.config.Logger})
	if err != nil {
		return fmt.Errorf("cannot join the cluster: %w", err)
	}
	a.atClose(a.node.Leave)
	a.background(a.node.KeepLease)
	a.background(a.node.SendHints)
	a.background(a.node.ReceiveHints)
	return nil
}

func (a *App) advertisedAddress() (string, error) {
	if a.config.AdvertiseAddr != "" {
		if _, _, err := net.SplitHostPort(a.config.AdvertiseAddr); err != nil {
			return "", fmt.Errorf("--advertise-addr must be HOST:PORT: %w", err)
		}
		return a.config.AdvertiseAddr, nil
	}
	if !a.bound().Addr().IsUnspecified() {
		return a.bound().String(), nil
	}
	if addresses := a.lanAddresses(); len(addresses) > 0 {
		return a.hostOf(addresses[0]), nil
	}
	return "", errors.New("cannot tell where other nodes reach this one; set --advertise-addr")
}

// onOneNode runs work that one server does for all, until this one stops.
func (a *App) onOneNode(work func(context.Context)) {
	if a.node == nil {
		a.background(work)
	} else {
		a.background(func(ctx context.Context) { a.node.WhileLeading(ctx, a.restartingAfterPanics(work)) })
	}
}
