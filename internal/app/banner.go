package app

import (
	"fmt"
	"strings"

	"tttd/internal/lan"
)

// Banner tells whoever started the server which addresses to open.
func (a *App) Banner() string {
	var b strings.Builder
	row := func(label, value string) { fmt.Fprintf(&b, "  %-18s %s\n", label, value) }

	b.WriteString("tttd is running. Ctrl-C stops it.\n\n")
	if a.movedFrom != 0 {
		fmt.Fprintf(&b, "  Port %d is taken, so this server uses %d.\n\n", a.movedFrom, a.bound().Port())
	}
	row("On this computer", a.LocalURL()+"/")
	switch {
	case a.config.PublicURL != nil:
		row("For everyone", a.config.PublicURL.String())
	case lan.InContainer() && !a.bound().Addr().IsLoopback():
		b.WriteString("\n  This is a container, which cannot see the address that guests use.\n" +
			"  Set --public-url (TTTD_PUBLIC_URL) so that invites and QR codes carry it.\n\n")
	default:
		label := "On your network"
		for _, address := range a.lanAddresses() {
			row(label, fmt.Sprintf("http://%s/  (%s)", a.hostOf(address), address.Interface.Name))
			label = "  or"
		}
	}
	if a.config.DataDir == "" {
		row("Games are kept", "until the server stops")
	} else {
		row("Games are kept in", a.config.DataDir)
	}
	return b.String()
}
