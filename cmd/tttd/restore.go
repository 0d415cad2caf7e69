package main

import (
	"context"
	"fmt"

	"tttd/internal/app"
)

type restoreCommand struct {
	dataFlag
	File string `arg:"" type:"existingfile" help:"The backup, which is checked first and left as it is."`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	dir, err := c.dirInUse()
	if err != nil {
		return err
	}
	if err := (&checkCommand{File: c.File}).Run(ctx); err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	aside, err := app.Restore(ctx, c.File, dir)
	if aside != "" {
		fmt.Printf("The old database is in %s. Delete that when you no longer want it.\n", aside)
	}
	if err == nil {
		fmt.Printf("Restored %s as %s\n", c.File, app.DatabasePath(dir))
	}
	return err
}
