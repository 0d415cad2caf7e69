package lan

import (
	"errors"
	"io"
	"net"
	"slices"

	"github.com/pion/mdns/v2"
	"golang.org/x/net/ipv4"
)

// Name is what [Answer] answers to.
const Name = "tttd.local"

// Answer replies to mDNS questions on the interface of the best IPv4 address, until it is closed.
func Answer(addresses []Address) (io.Closer, error) {
	best := slices.IndexFunc(addresses, func(a Address) bool { return a.IP.Is4() })
	if best < 0 {
		return nil, errors.New("the server listens on no IPv4 network")
	}
	group, err := net.ResolveUDPAddr("udp4", mdns.DefaultAddressIPv4)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp4", group)
	if err != nil {
		return nil, err
	}
	responder, err := mdns.NewServer(ipv4.NewPacketConn(socket), nil,
		mdns.WithLocalNames(Name), mdns.WithLocalAddress(addresses[best].IP.AsSlice()), mdns.WithInterfaces(addresses[best].Interface))
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return responder, nil
}
