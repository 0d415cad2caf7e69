package main

import (
	"context"
	"fmt"

	"tttd/internal/storage/datadir"
)

type copyCommand struct {
	dataFlag
	DatabaseURL string `required:"" placeholder:"URL" help:"The cluster's PostgreSQL, which must have no games yet."`
}

func (c *copyCommand) Run(ctx context.Context) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	counts, err := datadir.Copy(ctx, dir, c.DatabaseURL)
	if err != nil {
		return err
	}
	fmt.Printf("Copied %d rooms, %d games, %d ratings and %d tournaments. %s is as it was.\n",
		counts["rooms"], counts["games"], counts["ratings"], counts["tournaments"], dir)
	return nil
}
