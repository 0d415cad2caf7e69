package app

import (
	"fmt"
	"strings"

	"tttd/internal/transport/lan"
)

// Banner returns the text that tells whoever started the server which addresses to open. The host's
// secret link is in it only if isPrivate is set.
func (a *App) Banner(isPrivate bool) string {
	var b strings.Builder
	row := func(label, value string) { fmt.Fprintf(&b, "  %-18s %s\n", label, value) }

	b.WriteString("tttd is running. Keep this window open: closing it, or Ctrl-C, stops tttd.\n\n")
	if a.movedFrom != 0 {
		fmt.Fprintf(&b, "  Port %d is taken, so this server uses %d.\n\n", a.movedFrom, a.bound().Port())
	}
	row("On this computer", a.LocalURL()+"/")
	if a.config.PublicURL != "" {
		row("For everyone", a.config.PublicURL)
	} else {
		label := "On your network"
		for _, address := range a.lanAddresses() {
			row(label, fmt.Sprintf("http://%s/  (%s)", a.hostOf(address), address.Interface.Name))
			label = "  or"
		}
	}
	if a.config.MDNS {
		row("  or by name", fmt.Sprintf("http://%s:%d/", lan.Name, a.bound().Port()))
	}
	own := a.ownerURL()
	row("For a projector", own+"wall")
	// Browsers keep a screen awake only for https and localhost, so offer localhost too.
	if strings.HasPrefix(own, "http:") && a.config.PublicURL != "" {
		row("  plugged in here", a.LocalURL()+"/wall")
	}
	switch {
	case isPrivate:
		row("For the host only", a.hostLink())
	case a.config.DataDir == "" && a.config.DatabaseURL == "":
		row("For the host only", own+"host#TOKEN, if you gave a --host-token")
	default:
		row("For the host only", "tttd host-link prints the link, given the same --data or --database-url")
	}
	switch {
	case a.config.DatabaseURL != "":
		row("Games are kept in", "PostgreSQL")
	case a.config.DataDir == "":
		row("Games are kept", "until the server stops")
	default:
		row("Games are kept in", a.config.DataDir)
	}
	if a.config.PublicURL == "" && lan.InContainer() && !a.bound().Addr().IsLoopback() {
		b.WriteString("\n  This is a container, which may not see the address that guests use.\n" +
			"  Set --public-url (TTTD_PUBLIC_URL) so that invites and QR codes carry it.\n")
	}
	if link := a.guestURL(); link != "" {
		fmt.Fprintf(&b, "\n  Guests scan this to open %s\n\n%s", link, lan.TerminalQR(link))
	}
	return b.String()
}

// guestURL returns the address for the banner's QR code, or "" if none is known.
func (a *App) guestURL() string {
	if a.config.PublicURL != "" {
		return a.config.PublicURL
	}
	if host := a.server.LANHost(); host != "" {
		return "http://" + host + "/"
	}
	return ""
}
