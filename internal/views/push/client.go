package push

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"
)

const sendTimeout, idleConnections = 10 * time.Second, 32

// notPublic has the networks that netip counts as global, but that are reserved or are translated
// to other addresses.
var notPublic = prefixes("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
	"::/96", "64:ff9b::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fec0::/10")

func prefixes(texts ...string) (all []netip.Prefix) {
	for _, text := range texts {
		all = append(all, netip.MustParsePrefix(text))
	}
	return all
}

func mayDial(address netip.Addr, alsoAllowed []netip.Prefix) bool {
	address = address.Unmap().WithZone("")
	has := func(network netip.Prefix) bool { return network.Contains(address) }
	return address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(notPublic, has) || slices.ContainsFunc(alsoAllowed, has)
}

// NewClient returns an HTTP client that is safe for URLs which strangers have supplied. It connects
// only to public addresses and to the networks in alsoAllowed, and checks each address after DNS
// has answered. It uses no proxy, and follows no redirect.
func NewClient(alsoAllowed []netip.Prefix) *http.Client {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !mayDial(to.Addr(), alsoAllowed) {
			return fmt.Errorf("%s is no public address", address)
		}
		return nil
	}}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, ForceAttemptHTTP2: true, MaxIdleConns: idleConnections, IdleConnTimeout: time.Minute},
		Timeout:       sendTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
