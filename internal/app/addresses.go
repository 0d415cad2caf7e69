package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"tttd/internal/transport/lan"
	"tttd/server"
)

// bound returns the address and port of the main listener.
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

// lanAddresses returns the network addresses on which the server listens, best first. They are
// looked up at each call, as a laptop changes networks.
func (a *App) lanAddresses() []lan.Address {
	bound := a.bound().Addr()
	if bound.IsLoopback() {
		return nil
	}
	return slices.DeleteFunc(lan.Addresses(), func(address lan.Address) bool {
		return !bound.IsUnspecified() && bound != address.IP
	})
}

func (a *App) hostOf(address lan.Address) string {
	return netip.AddrPortFrom(address.IP, a.bound().Port()).String()
}

// addressesForGuests returns where other devices may reach the server, best first. It returns none
// in a container whose best address is an internal one.
func (a *App) addressesForGuests() (forGuests []server.LANAddress) {
	addresses := a.lanAddresses()
	if len(addresses) > 0 && addresses[0].OfContainer() {
		return nil
	}
	for _, address := range addresses {
		forGuests = append(forGuests, server.LANAddress{Host: a.hostOf(address), Network: address.NetworkName()})
	}
	return forGuests
}

// addressForNodes returns where the other nodes of a cluster reach this one.
func (a *App) addressForNodes() (string, error) {
	if !a.bound().Addr().IsUnspecified() {
		return a.bound().String(), nil
	}
	if addresses := a.lanAddresses(); len(addresses) > 0 {
		return a.hostOf(addresses[0]), nil
	}
	return "", errors.New("cannot tell where other nodes reach this one; set --advertise-addr")
}

func (a *App) answerMDNS(context.Context) error {
	if !a.config.MDNS {
		return nil
	}
	stop, err := lan.Answer(a.lanAddresses())
	if err != nil {
		return fmt.Errorf("cannot answer to %s; start without --mdns: %w", lan.Name, err)
	}
	a.life.OnClose(stop)
	return nil
}
