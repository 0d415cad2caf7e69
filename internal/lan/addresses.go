// Package lan tells other devices on the local network how to reach this one.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// An Address is one way to reach this machine.
type Address struct {
	IP        netip.Addr
	Interface net.Interface
	// hardware is set if the system says that a device backs the interface.
	hardware bool
}

// Addresses returns this machine's addresses, the likeliest to be on the LAN first. It sends nothing.
func Addresses() []Address {
	interfaces, _ := net.Interfaces() // with none, only localhost is offered
	var found []Address
	for _, nic := range interfaces {
		addrs, _ := nic.Addrs()
		_, err := os.Stat("/sys/class/net/" + nic.Name + "/device")
		for _, addr := range addrs {
			if prefix, parseErr := netip.ParsePrefix(addr.String()); parseErr == nil {
				found = append(found, Address{IP: prefix.Addr().Unmap(), Interface: nic, hardware: err == nil})
			}
		}
	}
	return rank(found)
}

func rank(addresses []Address) []Address {
	addresses = slices.DeleteFunc(addresses, func(a Address) bool {
		const connected = net.FlagUp | net.FlagRunning
		return a.Interface.Flags&connected != connected || a.IP.IsLoopback() || a.IP.Is6() && a.IP.IsLinkLocalUnicast()
	})
	slices.SortStableFunc(addresses, func(a, b Address) int { return cmp.Compare(b.score(), a.score()) })
	return addresses
}

// score adds up the signs of a real LAN. Each sign outweighs all the later ones together.
func (a Address) score() (score int) {
	for _, sign := range []bool{!a.virtual(), !a.IP.IsLinkLocalUnicast(), a.IP.Is4(), a.hardware, a.IP.IsPrivate()} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

var virtualNames = strings.Fields("docker br- veth virbr vmnet vboxnet virtualbox vmware lxc lxd cni podman flannel cali " +
	"tun tap utun wg wireguard zt zerotier tailscale ham ppp awdl llw openvpn nordlynx")

// virtual reports whether the address belongs to a tunnel, or to the network of containers or virtual machines.
func (a Address) virtual() bool {
	nic := a.Interface
	if nic.Flags&net.FlagPointToPoint != 0 || len(nic.HardwareAddr) == 0 {
		return true
	}
	name := strings.ToLower(nic.Name)
	return !a.hardware && slices.ContainsFunc(virtualNames, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

var containerRanges = []netip.Prefix{netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("10.88.0.0/15")}

// OfContainer reports whether the address is likely a container's own, which guests cannot reach.
func (a Address) OfContainer() bool {
	return InContainer() && !a.hardware && slices.ContainsFunc(containerRanges, func(p netip.Prefix) bool { return p.Contains(a.IP) })
}

// InContainer reports whether this process seems to run in one.
func InContainer() bool {
	return os.Getenv("container") != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != "" ||
		slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(path string) bool {
			_, err := os.Stat(path)
			return err == nil
		})
}
