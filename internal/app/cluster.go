package app

import (
	"context"
	"errors"
	"fmt"
	"net"

	"tttd/internal/cluster"
)

func (a *App) joinCluster(ctx context.Context) error {
	if a.config.DatabaseURL == "" {
		return nil
	}
	address, err := a.advertisedAddress()
	if err != nil {
		return err
	}
	if a.node, err = cluster.Join(ctx, a.store, address, a.config.Logger); err != nil {
		return fmt.Errorf("cannot join the cluster: %w", err)
	}
	a.atClose(a.node.Leave)
	a.background(a.node.KeepLease)
	a.every(cluster.LookEvery, "list the nodes", a.node.LookAround)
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

// asLeader wraps a chore that one server does for all.
func (a *App) asLeader(chore func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if a.node != nil && !a.node.Leads() {
			return nil
		}
		return chore(ctx)
	}
}
