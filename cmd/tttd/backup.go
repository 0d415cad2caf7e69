package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tttd/internal/storage/datadir"
	"tttd/internal/storage/store"
)

type backupCommand struct {
	dataFlag
	Check bool   `help:"Then verify the copy, as tttd check does."`
	File  string `arg:"" help:"The file to make, or a directory in which to make one with the date in its name."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	dir, err := c.dirInUse()
	if err != nil {
		return err
	}
	target := c.File
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		target = filepath.Join(target, store.BackupName(time.Now()))
	}
	if err := store.Backup(ctx, datadir.DatabasePath(dir), target); err != nil {
		return err
	}
	fmt.Printf("Copied %s to %s\n", datadir.DatabasePath(dir), target)
	if c.Check {
		return (&checkCommand{File: target}).Run(ctx)
	}
	return nil
}
