package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/store"
)

const maxProblemsListed = 100

// errUnreadable marks a check that found the database sound, but some of its records unreadable.
var errUnreadable = errors.New("a server passes over what it cannot read, and an earlier backup may still have it")

type checkCommand struct {
	dataFlag
	DatabaseURL string `placeholder:"URL" help:"Check a cluster's PostgreSQL instead."`
	File        string `arg:"" optional:"" help:"A backup, or a data directory, to check instead."`
}

func (c *checkCommand) Run(ctx context.Context) error {
	subject, found, err := c.check(ctx)
	if err != nil {
		return fmt.Errorf("%s did not pass: %w", subject, err)
	}
	for _, problem := range found.Unreadable[:min(len(found.Unreadable), maxProblemsListed)] {
		fmt.Println(problem)
	}
	counts := fmt.Sprintf("rooms: %d, ended games: %d, tournaments: %d, evenings: %d", found.Rooms, found.Games, found.Tournaments, found.Evenings)
	if len(found.Unreadable) > 0 {
		return fmt.Errorf("%s did not pass (%s, unreadable: %d); %w", subject, counts, len(found.Unreadable), errUnreadable)
	}
	fmt.Printf("Checked %s, and found it sound (%s).\n", subject, counts)
	return nil
}

// check verifies the database that the flags choose. The subject names that database in messages.
func (c *checkCommand) check(ctx context.Context) (subject string, found store.Findings, err error) {
	if c.File == "" && c.DatabaseURL != "" {
		found, err = app.CheckCluster(ctx, c.DatabaseURL)
		return "the cluster's database", found, err
	}
	path := c.File
	if path == "" {
		dir, err := c.dir()
		if err != nil {
			return "the data directory", found, err
		}
		path = datadir.DatabasePath(dir)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = datadir.DatabasePath(path)
	}
	found, err = app.CheckFile(ctx, path)
	return path, found, err
}
