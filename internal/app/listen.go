package app

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"tttd/internal/storage/datadir"
)

// DefaultPort is tried first when no address is given.
const DefaultPort = 8080

const portsToTry = 100

// The server's own heartbeat makes TCP's needless.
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
		if a.listener, a.movedFrom, err = listenOnUsualPort(ctx, host, UsualPort(a.config.DataDir)); err != nil {
			return err
		}
	default:
		a.listener, err = tcp.Listen(ctx, "tcp", a.config.Addr)
		if err != nil {
			return fmt.Errorf("cannot listen on %s; choose another --addr: %w", a.config.Addr, err)
		}
	}
	a.life.Defer(func() { _ = a.listener.Close() }) // the HTTP server closes it first, if it got to start
	return nil
}

// listenOnUsualPort takes the port of the last run, because browsers keep seats per port, or else the next free one.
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

// rememberPort keeps a port that the program has chosen itself. It comes after the data directory has been locked,
// so that a second program, which is turned away, changes nothing.
func (a *App) rememberPort(context.Context) error {
	if a.config.Listener != nil || a.config.Addr != "" {
		return nil
	}
	return datadir.Remember(a.config.DataDir, portFile, strconv.Itoa(int(a.bound().Port())))
}

// UsualPort returns the port that a server with this data directory last chose.
func UsualPort(dir string) int {
	if port, err := strconv.Atoi(datadir.Recall(dir, portFile)); err == nil {
		return port
	}
	return DefaultPort
}
