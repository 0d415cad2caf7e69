// Package lan helps other devices on the local network to reach this machine. It finds the best
// address to give them, answers mDNS, and draws a QR code in the terminal.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// An Address is one of this machine's IP addresses, with its network interface.
type Address struct {
	IP        netip.Addr
	Interface net.Interface
	network   netip.Prefix
	// hardware is set if the interface is a physical device. Only Linux tells us that.
	hardware bool
	// routed is set if this machine would use the address to reach the internet.
	routed bool
}

// Addresses returns this machine's addresses, the likeliest to be on the LAN first. It sends no
// packets.
func Addresses() []Address {
	interfaces, _ := net.Interfaces() // with none, only localhost is offered
	var found []Address
	routed := routedAddress()
	for _, nic := range interfaces {
		addrs, _ := nic.Addrs()
		_, err := os.Stat("/sys/class/net/" + nic.Name + "/device")
		for _, addr := range addrs {
			if prefix, parseErr := netip.ParsePrefix(addr.String()); parseErr == nil {
				ip := prefix.Addr().Unmap()
				found = append(found, Address{IP: ip, Interface: nic, network: prefix, hardware: err == nil, routed: ip == routed})
			}
		}
	}
	return rank(found)
}

// NetworkName returns a name by which people know the address's network. Windows has such names
// already, while Linux begins the name of each wireless interface with "wl".
func (a Address) NetworkName() string {
	if strings.HasPrefix(a.Interface.Name, "wl") {
		return "Wi-Fi"
	}
	return a.Interface.Name
}

// routedAddress returns the address from which this machine would reach the internet, or the zero
// address. It only asks the routing table, as connecting a UDP socket sends nothing.
func routedAddress() netip.Addr {
	socket, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(netip.MustParseAddrPort("198.51.100.1:9")))
	if err != nil {
		return netip.Addr{}
	}
	defer socket.Close()
	return socket.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}

// rank drops the addresses that other devices cannot use, and sorts the rest, best first.
func rank(addresses []Address) []Address {
	addresses = slices.DeleteFunc(addresses, func(a Address) bool {
		const connected = net.FlagUp | net.FlagRunning
		return a.Interface.Flags&connected != connected || a.IP.IsLoopback() || a.IP.Is6() && a.IP.IsLinkLocalUnicast()
	})
	slices.SortStableFunc(addresses, func(a, b Address) int { return cmp.Compare(b.score(), a.score()) })
	return addresses
}

// score rates how likely the address is to be on a real LAN. Each sign in the list outweighs all
// the later signs together.
func (a Address) score() (score int) {
	for _, sign := range []bool{!a.virtual(), !a.IP.IsLinkLocalUnicast(), a.IP.Is4(), a.hardware, a.IP.IsPrivate(), a.routed} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

// virtualNames are prefixes of the names of tunnels and other virtual interfaces.
var virtualNames = strings.Fields("docker br- veth virbr vmnet vboxnet virtualbox vmware lxc lxd cni podman flannel cali " +
	"tun tap utun wg wireguard zt zerotier tailscale ham ppp awdl llw openvpn nordlynx bluetooth npcap radmin")

// virtualMACs are prefixes of the hardware addresses of VirtualBox, VMware, Hyper-V, Parallels, a
// TAP driver and the loopback adapter. Names are not enough on Windows, which calls many virtual
// adapters just "Ethernet 2", in the user's language.
var virtualMACs = strings.Fields("0a:00:27 00:50:56:c0 00:15:5d 00:1c:42 00:ff 02:00:4c:4f:4f:50")

// virtual reports whether the address belongs to a tunnel, or to the network of containers or
// virtual machines.
func (a Address) virtual() bool {
	nic := a.Interface
	if nic.Flags&net.FlagPointToPoint != 0 || len(nic.HardwareAddr) == 0 {
		return true
	}
	return !a.hardware && (beginsWithAny(strings.ToLower(nic.Name), virtualNames) || beginsWithAny(nic.HardwareAddr.String(), virtualMACs))
}

func beginsWithAny(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

var containerRanges = []netip.Prefix{netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("10.88.0.0/15")}

// OfContainer reports whether the address is likely a container's internal address, which guests
// cannot reach.
func (a Address) OfContainer() bool {
	return InContainer() && !a.hardware && slices.ContainsFunc(containerRanges, func(p netip.Prefix) bool { return p.Contains(a.IP) })
}

// InContainer reports whether this process seems to run in a container.
func InContainer() bool {
	return os.Getenv("container") != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != "" ||
		slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(path string) bool {
			_, err := os.Stat(path)
			return err == nil
		})
}
