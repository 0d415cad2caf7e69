package screen

import (
	"tttd/protocol"
)

// InviteScreen is the frame that tells a page where invites and QR codes lead. That changes when
// the machine joins another network, or the host chooses another of its addresses.
type InviteScreen struct {
	Type protocol.FrameType `json:"type"`
	// Root is the server's address for other devices, with a final slash. It is "" if the page's
	// own address will do.
	Root string `json:"root"`
}

// ReachScreen is the frame that tells the host whether phones can reach the server.
type ReachScreen struct {
	Type protocol.FrameType `json:"type"`
	// ArrivedMS is the Unix time at which a phone lately got through, at the address that invites
	// have now.
	ArrivedMS int64 `json:"arrived_ms,omitempty"`
	// System is the server's operating system, as Go names it. Each has its own firewall.
	System string `json:"system"`
	// Addresses has the network addresses from which the host can choose the one for invites.
	Addresses []Address `json:"addresses,omitempty"`
}

// An Address is one way in which other devices on a local network may reach the server.
type Address struct {
	// Host is HOST:PORT.
	Host string `json:"host"`
	// Network is the name of the machine's interface, such as "Wi-Fi".
	Network string `json:"network,omitempty"`
}
