package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"tttd/internal/storage/datadir"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
)

// hostLinkName is the file in the data directory from which tttd host-link reads the link.
const hostLinkName = "host-link"

// ownerURL returns the server's root as whoever runs the server should open it, with a final slash.
func (a *App) ownerURL() string { return cmp.Or(a.config.PublicURL, a.LocalURL()+"/") }

func (a *App) hostLink() string { return a.ownerURL() + "host#" + a.server.HostToken() }

func (a *App) rememberHostLink(context.Context) error {
	return datadir.WriteValue(a.config.DataDir, hostLinkName, a.hostLink())
}

// HostLink returns the link that makes a browser the host's, as saved by the server that last ran
// on a data directory.
func HostLink(dir string) (string, error) {
	if link := datadir.ReadValue(dir, hostLinkName); link != "" {
		return link, nil
	}
	return "", fmt.Errorf("%s has no host's link that this user can read; give the server's --data, which under systemd is /var/lib/tttd and needs sudo", dir)
}

// HostTokenOfCluster returns the host's token that is stored in a cluster's database. It is "" if
// no node has made a token.
func HostTokenOfCluster(ctx context.Context, databaseURL string) (string, error) {
	quiet := slog.New(slog.DiscardHandler)
	db, err := store.OpenPostgres(ctx, databaseURL, store.Config{Logger: quiet, Hub: hub.New(quiet)})
	if err != nil {
		return "", err
	}
	defer db.Close()
	stored, err := db.Settings(ctx, store.HostTokenSetting)
	return stored[store.HostTokenSetting], err
}
