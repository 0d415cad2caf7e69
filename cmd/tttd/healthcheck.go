package main

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	"tttd/client"
	"tttd/internal/app"
)

type healthcheckCommand struct {
	Addr string `placeholder:"HOST:PORT" help:"Where the server listens. Default: the port remembered in the data directory, or 8080."`
	dataFlag
}

func (c *healthcheckCommand) Run(ctx context.Context) error {
	if c.Addr == "" {
		dir, _ := c.dir() // with no directory, UsualPort gives the default
		c.Addr = ":" + strconv.Itoa(app.UsualPort(dir))
	}
	host, port, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	server := client.Client{URL: "http://" + net.JoinHostPort(host, port)}
	if err := server.Ready(ctx); err != nil {
		return err
	}
	fmt.Println("ready")
	return nil
}
