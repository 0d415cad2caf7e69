package app

import (
	"context"
	"fmt"
	"net"
	"strconv"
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
		if a.listener, a.movedFrom, err = listenOnUsualPort(ctx, host, DefaultPort, a.data); err != nil {
			return err
		}
	default:
		a.listener, err = tcp.Listen(ctx, "tcp", a.config.Addr)
		if err != nil {
			return fmt.Errorf("cannot listen on %s; choose another --addr: %w", a.config.Addr, err)
		}
	}
	a.atClose(func() { _ = a.listener.Close() }) // the HTTP server closes it first, if it got to start
	return nil
}

// listenOnUsualPort takes the port of the last run, because browsers keep seats per port, or else the next free one.
func listenOnUsualPort(ctx context.Context, host string, fallback int, data *dataDir) (_ net.Listener, movedFrom int, err error) {
	usual, err := strconv.Atoi(data.recall("port"))
	if err != nil {
		usual = fallback
	}
	for port := usual; port < usual+portsToTry; port++ {
		var listener net.Listener
		listener, err = tcp.Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
		if err != nil {
			movedFrom = usual
			continue
		}
		if err := data.remember("port", strconv.Itoa(port)); err != nil {
			_ = listener.Close()
			return nil, 0, err
		}
		return listener, movedFrom, nil
	}
	return nil, 0, fmt.Errorf("found no free port from %d on; choose one with --addr: %w", usual, err)
}

// UsualPort returns the port that a server with this data directory last chose.
func UsualPort(dir string) int {
	if port, err := strconv.Atoi((&dataDir{path: dir}).recall("port")); err == nil && dir != "" {
		return port
	}
	return DefaultPort
}
