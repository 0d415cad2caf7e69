package main

import (
	"context"
	"fmt"

	"tttd/internal/app"
	"tttd/internal/store"
)

type backupCommand struct {
	dataFlag
	File string `arg:"" help:"The file to make. To restore it, make it the tttd.db of an empty data directory."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	if err := store.Backup(ctx, app.DatabasePath(dir), c.File); err != nil {
		return err
	}
	fmt.Printf("Copied %s to %s\n", app.DatabasePath(dir), c.File)
	return nil
}
