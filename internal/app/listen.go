package app

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"strconv"

	"tttd/internal/lan"
)

// DefaultPort is tried first when no address is given.
const DefaultPort = 8080

const portsToTry = 100

// The server's own heartbeat makes TCP's needless.
var tcp = net.ListenConfig{KeepAlive: -1}

func (a *App) listen(ctx context.Context) (err error) {
	if a.config.Addr == "" {
		a.listener, a.movedFrom, err = listenOnUsualPort(ctx, "", DefaultPort, a.data)
	} else if a.listener, err = tcp.Listen(ctx, "tcp", a.config.Addr); err != nil {
		err = fmt.Errorf("cannot listen on %s; choose another --addr: %w", a.config.Addr, err)
	}
	if err == nil {
		a.atClose(func() { _ = a.listener.Close() }) // the HTTP server closes it first, if it got to start
	}
	return err
}

// listenOnUsualPort takes the port of the last run, because browsers keep seats per port, or else the next free one.
func listenOnUsualPort(ctx context.Context, host string, fallback int, data *dataDir) (_ net.Listener, movedFrom int, err error) {
	usual, err := strconv.Atoi(data.recall("port"))
	if err != nil {
		usual = fallback
	}
	for port := usual; port < usual+portsToTry; port++ {
		var listener net.Listener
		if listener, err = tcp.Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port))); err != nil {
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

func (a *App) bound() netip.AddrPort {
	at := a.listener.Addr().(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

// LocalURL returns the address to open on this machine, without a final slash.
func (a *App) LocalURL() string {
	if at := a.bound(); !at.Addr().IsUnspecified() {
		return "http://" + at.String()
	}
	return "http://localhost:" + strconv.Itoa(int(a.bound().Port()))
}

// lanAddresses returns those on which the server listens, best first. A laptop changes networks, so they are not kept.
func (a *App) lanAddresses() (reachable []lan.Address) {
	bound := a.bound().Addr()
	if bound.IsLoopback() {
		return nil
	}
	for _, address := range lan.Addresses() {
		if bound.IsUnspecified() || bound == address.IP {
			reachable = append(reachable, address)
		}
	}
	return reachable
}

func (a *App) hostOf(address lan.Address) string {
	return netip.AddrPortFrom(address.IP, a.bound().Port()).String()
}

func (a *App) lanHost() string {
	addresses := a.lanAddresses()
	if len(addresses) == 0 || addresses[0].OfContainer() {
		return ""
	}
	return a.hostOf(addresses[0])
}

func (a *App) answerMDNS(context.Context) error {
	if !a.config.MDNS {
		return nil
	}
	responder, err := lan.Answer(a.lanAddresses())
	if err != nil {
		return fmt.Errorf("cannot answer to %s; start without --mdns: %w", lan.Name, err)
	}
	a.onClose(responder.Close)
	return nil
}

func (a *App) servePprof(ctx context.Context) error {
	if a.config.PprofAddr == "" {
		return nil
	}
	listener, err := tcp.Listen(ctx, "tcp", a.config.PprofAddr)
	if err != nil {
		return fmt.Errorf("cannot listen on %s; choose another --pprof-addr: %w", a.config.PprofAddr, err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	a.serveHTTP(listener, routes, 0)
	a.config.Logger.Info("serving pprof", "url", "http://"+listener.Addr().String()+"/debug/pprof/")
	return nil
}
