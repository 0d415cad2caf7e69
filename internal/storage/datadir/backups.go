package datadir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"tttd/internal/process/scratch"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// upgradeBackupLifetime is how long the backup from before an upgrade is kept. There is a limit
// because a backup still has the names of players who are erased later.
const upgradeBackupLifetime = 14 * 24 * time.Hour

const upgradeBackupPrefix = "before-upgrade-from-format-"

// BackUpBeforeUpgrade backs up the database in dir if it has an older format, and so is about to be
// migrated. It keeps one backup for each format, so that a server which fails and is started again
// does not fill the disk.
func BackUpBeforeUpgrade(ctx context.Context, dir string, log *slog.Logger) error {
	path := DatabasePath(dir)
	format := store.OlderFormat(ctx, path)
	if format == 0 {
		return nil
	}
	target := filepath.Join(dir, fmt.Sprintf("%s%d.db", upgradeBackupPrefix, format))
	_ = os.Remove(target) // if one stays, Backup says so
	if err := store.Backup(ctx, path, target); err != nil {
		return fmt.Errorf("cannot back up the data, so it was not upgraded: %w", err)
	}
	log.Info("upgrading the data, having backed it up", "backup", target, "kept_until", time.Now().Add(upgradeBackupLifetime).Format(time.DateOnly))
	return nil
}

// ExpireUpgradeBackups deletes the backups made by [BackUpBeforeUpgrade] once they are two weeks
// old. It does nothing if dir is "".
func ExpireUpgradeBackups(dir string) error {
	if dir == "" {
		return nil
	}
	names, err := fs.Glob(os.DirFS(dir), upgradeBackupPrefix+"*.db")
	for _, name := range names {
		path := filepath.Join(dir, name)
		if info, statErr := os.Stat(path); statErr == nil && time.Since(info.ModTime()) > upgradeBackupLifetime {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

// Restore replaces the database in a stopped server's data directory with a copy of a backup. It
// returns the new directory in which the old database is kept, or "" if none was kept.
func Restore(ctx context.Context, backup, dir string) (aside string, err error) {
	lock, err := Lock(dir)
	if err != nil {
		return "", err
	}
	defer lock.Close()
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
	if err := giveToOwnerOf(dir, incoming, lock.Path()); err != nil {
		return "", err
	}
	aside = filepath.Join(dir, time.Now().Format("before-restore-2006-01-02-")+protocol.NewShortCode())
	kept, err := store.Replace(ctx, DatabasePath(dir), incoming, aside)
	if !kept {
		aside = ""
	}
	return aside, err
}
