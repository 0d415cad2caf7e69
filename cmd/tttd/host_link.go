package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"tttd/internal/app"
)

type hostLinkCommand struct {
	dataFlag
	DatabaseURL string    `placeholder:"URL" help:"A cluster's database, in place of a data directory."`
	PublicURL   publicURL `placeholder:"URL" help:"A cluster's address."`
	HostToken   string    `placeholder:"TOKEN" help:"A cluster's token, if it was given one."`
}

func (c *hostLinkCommand) Run(ctx context.Context) error {
	link, err := c.link(ctx)
	if err == nil {
		fmt.Println(link)
	}
	return err
}

func (c *hostLinkCommand) link(ctx context.Context) (string, error) {
	if c.DatabaseURL == "" {
		dir, err := c.dir()
		if err != nil {
			return "", err
		}
		return app.HostLink(dir)
	}
	stored, err := app.HostTokenOfCluster(ctx, c.DatabaseURL)
	token := cmp.Or(c.HostToken, stored)
	if token == "" && err != nil {
		return "", err
	}
	if token == "" {
		return "", errors.New("this cluster has made no token; give its --host-token")
	}
	if c.PublicURL.url == nil {
		// A guessed address would hand the token to whatever listens there.
		fmt.Fprintln(os.Stderr, "Put the cluster's address before this, or give --public-url:")
		return "/host#" + token, nil
	}
	return c.PublicURL.url.String() + "host#" + token, nil
}
