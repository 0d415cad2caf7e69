package lan

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/net/ipv4"
	"golang.org/x/time/rate"
)

// Name is the host name that [Answer] gives this machine on the local network.
const Name = "tttd.local"

// These numbers are from RFC 6762, which defines multicast DNS.
const (
	typeNSEC dnsmessage.Type = 47
	// classFlag is the top bit of the class. In a question it asks for a unicast reply. In an
	// answer it tells the receiver to replace what it has cached.
	classFlag dnsmessage.Class = 1 << 15

	mdnsTTL, plainDNSTTL = 120, 10
	largestPacket        = 9000
)

var mdnsGroup = netip.MustParseAddrPort("224.0.0.251:5353")

// Answer replies to mDNS questions about [Name] in the background, until stop is called. It uses
// the first IPv4 address in the list, and fails if there is none.
func Answer(addresses []Address) (stop func() error, err error) {
	best := slices.IndexFunc(addresses, func(a Address) bool { return a.IP.Is4() })
	if best < 0 {
		return nil, errors.New("the server listens on no IPv4 network")
	}
	own := addresses[best]
	socket, err := net.ListenMulticastUDP("udp4", &own.Interface, net.UDPAddrFromAddrPort(mdnsGroup))
	if err != nil {
		return nil, err
	}
	options := ipv4.NewPacketConn(socket)
	if err := errors.Join(options.SetMulticastTTL(255), options.SetMulticastLoopback(true)); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	var serving sync.WaitGroup
	serving.Go(func() { serveMDNS(socket, own) })
	return func() error {
		defer serving.Wait()
		return socket.Close()
	}, nil
}

func serveMDNS(socket *net.UDPConn, own Address) {
	multicasts := rate.NewLimiter(rate.Every(time.Second), 2)
	packet := make([]byte, largestPacket)
	for {
		size, from, err := socket.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue
		}
		reply, to := own.replyTo(packet[:size], from)
		if reply != nil && (to != mdnsGroup || multicasts.Allow()) {
			_, _ = socket.WriteToUDPAddrPort(reply, to) // a device that misses the reply asks again
		}
	}
}

// replyTo returns the reply to an mDNS packet, and where to send it. The reply is nil unless the
// packet is a question about [Name] from the address's own network.
func (a Address) replyTo(packet []byte, from netip.AddrPort) (reply []byte, to netip.AddrPort) {
	var query dnsmessage.Message
	if !a.network.Contains(from.Addr().Unmap()) || query.Unpack(packet) != nil || query.Response {
		return nil, to
	}
	ours := slices.DeleteFunc(query.Questions, func(q dnsmessage.Question) bool { return !strings.EqualFold(q.Name.String(), Name+".") })
	if len(ours) == 0 {
		return nil, to
	}

	message := dnsmessage.Message{Header: dnsmessage.Header{Response: true, Authoritative: true}}
	header := dnsmessage.ResourceHeader{Name: ours[0].Name, Class: dnsmessage.ClassINET | classFlag, TTL: mdnsTTL}
	switch {
	case from.Port() != mdnsGroup.Port(): // an ordinary resolver, such as Android's
		message.ID, message.Questions = query.ID, ours
		header.Class, header.TTL = dnsmessage.ClassINET, plainDNSTTL
		to = from
	case ours[0].Class&classFlag != 0:
		to = from
	default:
		to = mdnsGroup
	}

	address := []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: a.IP.As4()}}}
	// This NSEC record says that the name has an A record and no other, so that nobody waits for an
	// IPv6 address.
	nothingElse := []dnsmessage.Resource{{Header: header, Body: &dnsmessage.UnknownResource{
		Type: typeNSEC, Data: []byte("\x04tttd\x05local\x00" + "\x00\x01\x40"),
	}}}
	message.Answers, message.Additionals = nothingElse, address
	if slices.ContainsFunc(ours, asksForAddress) {
		message.Answers, message.Additionals = address, nothingElse
	}
	reply, _ = message.Pack() // it fails only for a name that Unpack would have refused
	return reply, to
}

func asksForAddress(q dnsmessage.Question) bool {
	return q.Type == dnsmessage.TypeA || q.Type == dnsmessage.TypeALL
}
