package app

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"tttd/internal/storage/datadir"
)

// defaultPort is tried first when no address is given and no port is remembered.
const defaultPort = 8080

const portsToTry = 100

// tcp listens with TCP keep-alives off, as the websockets have a heartbeat of their own.
var tcp = net.ListenConfig{KeepAlive: -1}

func (a *App) listen(ctx context.Context) (err error) {
	switch {
	case a.config.Listener != nil:
		a.listener = a.config.Listener
	case a.config.Addr == "":
		host := ""
		if a.config.Domain.Name != "" { // plain http is then for this machine alone
			host = "127.0.0.1"
		}
		if a.listener, a.movedFrom, err = listenOnUsualPort(ctx, host, usualPort(a.config.DataDir)); err != nil {
			return err
		}
	default:
		a.listener, err = tcp.Listen(ctx, "tcp", a.config.Addr)
		if err != nil {
			return fmt.Errorf("cannot listen on %s; choose another --addr: %w", a.config.Addr, err)
		}
	}
	// This matters only if starting fails. Otherwise the HTTP server has closed the listener.
	a.life.Defer(func() { _ = a.listener.Close() })
	return nil
}

// listenOnUsualPort listens on the usual port, or else on the next free one, in which case
// movedFrom is the usual port. Keeping the port matters, because a browser stores a player's seats
// separately for each port.
func listenOnUsualPort(ctx context.Context, host string, usual int) (listener net.Listener, movedFrom int, err error) {
	for port := usual; port < usual+portsToTry; port++ {
		if listener, err = tcp.Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port))); err == nil {
			return listener, movedFrom, nil
		}
		movedFrom = usual
	}
	return nil, 0, fmt.Errorf("found no free port from %d on; choose one with --addr: %w", usual, err)
}

const portFile = "port"

// rememberPort saves the port for the next run, if the program chose the port itself. It runs after
// the data directory has been locked, so that a second program, which is turned away, changes
// nothing.
func (a *App) rememberPort(context.Context) error {
	if a.config.Listener != nil || a.config.Addr != "" {
		return nil
	}
	return datadir.WriteValue(a.config.DataDir, portFile, strconv.Itoa(int(a.bound().Port())))
}

// usualPort returns the port that a server with this data directory last chose, or defaultPort.
func usualPort(dir string) int {
	if port, err := strconv.Atoi(datadir.ReadValue(dir, portFile)); err == nil {
		return port
	}
	return defaultPort
}
