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
	routed := func(a Address) Address {
		a.routed = true
		return a
	}
	virtualBox, tap := net.HardwareAddr{0x0a, 0, 0x27, 0, 0, 9}, net.HardwareAddr{0, 0xff, 1, 2, 3, 4}
	for want, machine := range map[string][]Address{
		"wlan0 docker0 corp0": {
			address("lo", "127.0.0.1", up, nil), address("docker0", "172.17.0.1", up, mac), address("corp0", "10.8.0.2", up|net.FlagPointToPoint, nil),
			address("eth0", "192.168.0.9", net.FlagUp, mac), address("wlan0", "fe80::1", up, mac), address("wlan0", "172.20.10.2", up, mac),
		},
		"Wi-Fi vEthernet (WSL) Tailscale": {
			address("Tailscale", "100.64.0.1", up, nil), address("vEthernet (WSL)", "192.168.80.1", up, mac), address("Wi-Fi", "10.0.0.7", up, mac),
		},
		"WLAN 以太网 3 Ethernet 2": {
			address("Ethernet 2", "192.168.56.1", up, virtualBox), routed(address("以太网 3", "10.8.0.6", up, tap)), address("WLAN", "192.168.1.7", up, mac),
		},
		"vEthernet (External) vEthernet (Default Switch)": {
			address("vEthernet (Default Switch)", "172.22.0.1", up, mac), routed(address("vEthernet (External)", "192.168.1.7", up, mac)),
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
