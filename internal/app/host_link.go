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

const hostLinkName = "host-link"

// ownerURL is the root for the server's owner.
func (a *App) ownerURL() string { return cmp.Or(a.config.PublicURL, a.LocalURL()+"/") }

func (a *App) hostLink() string { return a.ownerURL() + "host#" + a.server.HostToken() }

func (a *App) rememberHostLink(context.Context) error {
	return datadir.Remember(a.config.DataDir, hostLinkName, a.hostLink())
}

// HostLink returns that of the server which last ran on a data directory.
func HostLink(dir string) (string, error) {
	if link := datadir.Recall(dir, hostLinkName); link != "" {
		return link, nil
	}
	return "", fmt.Errorf("%s has no host's link that this user can read; give the server's --data, which under systemd is /var/lib/tttd and needs sudo", dir)
}

// HostTokenOfCluster returns the one that its first node made, if any did.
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
