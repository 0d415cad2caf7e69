package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tttd/internal/app"
	"tttd/internal/store"
)

type backupCommand struct {
	dataFlag
	File string `arg:"" help:"The file to make. To restore it, make it the tttd.db of an empty data directory."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	if os.Getenv("TTTD_DATABASE_URL") != "" {
		return errors.New("TTTD_DATABASE_URL is set, so the data is in PostgreSQL; back that up with pg_dump, or unset it to copy a data directory")
	}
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
