package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tttd/internal/process/scratch"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// upgradeBackupLifetime is limited, as a backup still has the names of those who are erased after it.
const upgradeBackupLifetime = 14 * 24 * time.Hour

const upgradeBackupPrefix = "before-upgrade-from-format-"

// backUpBeforeUpgrade keeps one backup for each format, so that a server which fails and is started again does not fill the disk.
func (a *App) backUpBeforeUpgrade(ctx context.Context) error {
	path := DatabasePath(a.config.DataDir)
	format := store.OlderFormat(ctx, path)
	if format == 0 {
		return nil
	}
	target := filepath.Join(a.config.DataDir, fmt.Sprintf("%s%d.db", upgradeBackupPrefix, format))
	_ = os.Remove(target) // if one stays, Backup says so
	if err := store.Backup(ctx, path, target); err != nil {
		return fmt.Errorf("cannot back up the data, so it was not upgraded: %w", err)
	}
	a.config.Logger.Info("upgrading the data, having backed it up", "backup", target, "kept_until", time.Now().Add(upgradeBackupLifetime).Format(time.DateOnly))
	return nil
}

func (d *dataDir) expireUpgradeBackups() error {
	if d == nil {
		return nil
	}
	names, err := fs.Glob(os.DirFS(d.path), upgradeBackupPrefix+"*.db")
	for _, name := range names {
		path := filepath.Join(d.path, name)
		if info, statErr := os.Stat(path); statErr == nil && time.Since(info.ModTime()) > upgradeBackupLifetime {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

// Restore makes a backup the database of a stopped server. It returns the directory that has the old one, if there was one.
func Restore(ctx context.Context, backup, dir string) (aside string, err error) {
	data, err := openDataDir(dir)
	if err != nil {
		return "", err
	}
	defer data.close()
	// The old database is touched only once the new one is whole, and on the same disk.
	work, err := scratch.New(dir)
	if err != nil {
		return "", err
	}
	defer work.Remove()
	incoming := DatabasePath(work.Path)
	if err := store.Backup(ctx, backup, incoming); err != nil {
		return "", err
	}
	if err := giveToOwnerOf(dir, incoming, data.lock.Path()); err != nil {
		return "", err
	}
	aside = filepath.Join(dir, time.Now().Format("before-restore-2006-01-02-")+protocol.NewShortCode())
	kept, err := store.Replace(ctx, DatabasePath(dir), incoming, aside)
	if !kept {
		aside = ""
	}
	return aside, err
}
