package main

import (
	"context"
	"fmt"
	"net"
	"time"

	"tttd/client"
)

type healthcheckCommand struct {
	Addr string `placeholder:"HOST:PORT" help:"Where the server listens. Default: the server that is running on the data directory."`
	dataFlag
}

func (c *healthcheckCommand) Run(ctx context.Context) error {
	url, err := c.url()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if err := (client.Client{URL: url}).Ready(ctx); err != nil {
		return err
	}
	fmt.Println("ready")
	return nil
}

func (c *healthcheckCommand) url() (string, error) {
	if c.Addr == "" {
		server, err := c.findServer("--addr")
		return server.URL, err
	}
	host, port, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return "", fmt.Errorf("--addr: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port), nil
}
