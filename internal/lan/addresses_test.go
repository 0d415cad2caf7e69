package lan

import (
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestTheRealLANComesFirst(t *testing.T) {
	const up = net.FlagUp | net.FlagRunning
	mac := net.HardwareAddr{2, 0, 0, 0, 0, 1}
	address := func(name, ip string, flags net.Flags, mac net.HardwareAddr) Address {
		return Address{IP: netip.MustParseAddr(ip), Interface: net.Interface{Name: name, Flags: flags, HardwareAddr: mac}}
	}
	for want, machine := range map[string][]Address{
		"wlan0 docker0 corp0": {
			address("lo", "127.0.0.1", up, nil), address("docker0", "172.17.0.1", up, mac), address("corp0", "10.8.0.2", up|net.FlagPointToPoint, nil),
			address("eth0", "192.168.0.9", net.FlagUp, mac), address("wlan0", "fe80::1", up, mac), address("wlan0", "172.20.10.2", up, mac),
		},
		"Wi-Fi vEthernet (WSL) Tailscale": {
			address("Tailscale", "100.64.0.1", up, nil), address("vEthernet (WSL)", "192.168.80.1", up, mac), address("Wi-Fi", "10.0.0.7", up, mac),
		},
		"en0 en1 en5 utun3": {
			address("utun3", "192.168.9.2", up, nil), address("en5", "169.254.3.3", up, mac), address("en1", "fd00::2", up, mac), address("en0", "192.0.2.8", up, mac),
		},
	} {
		var names []string
		for _, a := range rank(machine) {
			names = append(names, a.Interface.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
