package main

import (
	"context"
	"errors"
	"fmt"

	"tttd/internal/storage/datadir"
)

type restoreCommand struct {
	dataFlag
	EvenUnreadable bool   `help:"Take a backup whose file is sound, though some records cannot be read. A server passes over those."`
	File           string `arg:"" type:"existingfile" help:"The backup, which is checked first and left as it is."`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	dir, err := c.dirInUse()
	if err != nil {
		return err
	}
	switch err := (&checkCommand{File: c.File}).Run(ctx); {
	case errors.Is(err, errUnreadable) && !c.EvenUnreadable:
		return fmt.Errorf("nothing was restored; to do without what it cannot read, add --even-unreadable: %w", err)
	case err != nil && !errors.Is(err, errUnreadable):
		return fmt.Errorf("nothing was restored: %w", err)
	}
	aside, err := datadir.Restore(ctx, c.File, dir)
	if aside != "" {
		fmt.Printf("The old database is in %s. Delete that when you no longer want it.\n", aside)
	}
	if err == nil {
		fmt.Printf("Restored %s as %s\n", c.File, datadir.DatabasePath(dir))
	}
	return err
}
